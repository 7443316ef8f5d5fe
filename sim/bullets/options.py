"""The options of `fire` and `Volley.set`: one table of how each is checked, written and read.

Checking is apart from writing, so that a wrong call leaves the world as it was.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..actors.enemies import MAX_RADIUS, NO_SERIAL, Enemy
from ..actors.player import Player
from ..core import anchors, checks
from ..core.catalog import LOOK_RADIUS
from ..core.colors import colors
from ..core.kernel import Longs
from ..core.selection import Selection
from ..core.trig import bearings, headings
from . import columns as c
from . import timing
from .behaviors.bullet import MAX_SIZE
from .behaviors.defining import checked_behavior
from .bullet_pool import BulletPool
from .timing import Slots, put, put_int

Values = dict[str, Any]
"""Checked options: a float for all bullets, or a float64 array."""
Check = Callable[[str, Any], Any]

MAX_LAYER = 8
KEEP_NEEDS_LIFE = "edge='keep' never culls, so it needs a life"
NO_LIMIT = np.inf
POINT = 1e-20
"""Stands for `radius=0`, since a zero in the column means the look's own hitbox."""
_ALL_WALLS = sum(c.WALLS.values())
_DATA = "data "
"""Each name in `data=` is checked into a value of its own, with this before it."""


class Option(NamedTuple):
    check: Check
    write: Callable[[BulletPool, Slots, Any, Values], None] | None
    """It is also given the call's other values. Without one, another option's writer sees to it."""
    read: Callable[[BulletPool, Longs], Any]
    usual: Any = 0
    """What it reads as on a bullet that does not use it."""


def check(pool: BulletPool, options: Mapping[str, Any], parents: bool = False) -> Values:
    """With `parents`, a Volley to orbit or home on has a bullet for each parent."""
    values = {}
    for name, value in options.items():
        if name in ("orbit", "target"):
            parts = _anchor(pool, name, value, (-1, 1) if parents else (-1,))
            values[name], values[f"{name} x"], values[f"{name} y"] = parts
        elif name == "data":
            values |= _data(value)
        elif name in OPTIONS:
            values[name] = OPTIONS[name].check(name, value)
        else:
            raise TypeError(f"unknown option {name!r}{checks.hint(name, [*OPTIONS, 'data'])}")
    edge = values.get("edge", c.CULL)
    if "walls" in values and edge <= c.KEEP:
        raise ValueError("walls needs edge='bounce', 'wrap' or 'end' in the same call")
    if "bounces" in values and edge not in (c.BOUNCE, c.WRAP):
        raise ValueError("bounces needs edge='bounce' or 'wrap' in the same call")
    if pool.hostile and ("damage" in values or "pierce" in values):
        raise TypeError("damage and pierce are for the player's shots; use w.shoot")
    if "look" in values:
        pool.arena.looks.find(values["look"])
    if values.get("behavior"):
        values["behavior"] = pool.behaviors.prepare(values["behavior"])
    if "data" in options:  # their columns are made now, so that writing cannot fail
        named = {name: values[_DATA + name] for name in options["data"]}
        pool.data.make_room(named, partial(pool.behaviors.state_in_use, values.get("behavior")))
    return values


def check_change(pool: BulletPool, slots: Longs, values: Values) -> None:
    """Refuse a change that would leave a bullet with `edge="keep"` and no life."""
    if "edge" in values or "life" in values:
        kept = (values["edge"] if "edge" in values else pool.ints[c.EDGE][slots]) == c.KEEP
        life = values["life"] if "life" in values else pool.ints[c.ENDS][slots]
        if np.any(kept & (life == 0)):
            raise ValueError(KEEP_NEEDS_LIFE)


def spread(values: Values, shape: tuple[int, ...]) -> Values:
    """Flatten each array to one value a bullet."""
    return {
        name: checks.spread(name, value, shape) if isinstance(value, np.ndarray) else value
        for name, value in values.items()
    }


def write(pool: BulletPool, slots: Slots, values: Values) -> None:
    """Give the bullets in `slots` the checked and spread `values`, and change nothing else."""
    for name, value in values.items():
        if writer := _WRITERS.get(name):
            writer(pool, slots, value, values)
    # These build on the others, whatever order they were named in.
    if "delay" in values:
        timing.delay(pool, slots, values["delay"])
    if "life" in values:
        timing.life(pool, slots, values["life"])
    if pool.data.whole:
        for name, value in values.items():
            if name.startswith(_DATA):
                pool.data.write(name[len(_DATA) :], slots, value)


def _optional(check: Check, absent: Any) -> Check:
    return lambda name, value: absent if value is None else check(name, value)


def _data(given: Any) -> Values:
    if not isinstance(given, Mapping):
        raise TypeError(f"data must be a dict such as {{'heat': 0.0}}, not {given!r}")
    values = {}
    for name, value in given.items():
        checked = checks.numbers(f"data {checks.text('a name in data', name)!r}", value)
        whole = np.asarray(value).dtype.kind != "f"
        values[_DATA + name] = np.int64(checked) if whole else checked
    return values


def _walls(name: str, value: Any) -> int:
    walls = value.split() if isinstance(value, str) else value
    if not isinstance(walls, list | tuple | set) or not walls:
        raise TypeError(f"{name} must name walls, such as 'left right', not {value!r}")
    return sum({c.WALLS[checks.choice("wall in walls", wall, c.WALLS)] for wall in walls})


def _anchor(pool: BulletPool, name: str, value: Any, shape: tuple[int, ...]) -> tuple[Any, ...]:
    """The anchor for a point, an enemy or some bullets, and its x and y."""
    if isinstance(value, Player) and not (name == "target" and pool.hostile):
        raise TypeError(f"{name} takes an enemy or a point; for a point, write w.player.position")
    if isinstance(value, Selection):
        if value._pool is not pool:
            raise ValueError(f"{name} takes only this world's own {pool.name}s")
        if len(slots := value._slots()):
            parts = anchors.of_bullets(pool.serial[slots]), *pool.cells[: c.Y + 1, slots]
            return tuple(part.astype(np.float64).reshape(shape) for part in parts)
        if name == "target":
            return anchors.of_enemy(NO_SERIAL), 0.0, 0.0
    if value is None or isinstance(value, Player | Selection):
        return 0, 0.0, 0.0
    if isinstance(value, Enemy) and value._roster.pool.arena is not pool.arena:
        raise ValueError(f"{name} belongs to another world")
    anchor = anchors.of_enemy(value._serial) if isinstance(value, Enemy) else anchors.POINT
    return anchor, *checks.point(name, value)


def _floats(column: int) -> Callable[[BulletPool, Longs], Any]:
    return lambda pool, slots: pool.cells[column][slots].astype(np.float64)


def _ints(column: int) -> Callable[[BulletPool, Longs], Any]:
    return lambda pool, slots: pool.ints[column][slots].astype(np.int64)


def _plain(column: int, check: Check = checks.numbers) -> Option:
    def write(pool: BulletPool, slots: Slots, value: Any, _: Values) -> None:
        pool.use(column)[slots] = value

    return Option(check, write, _floats(column))


def _measured(column: int, check: Check, usual: float = 0, sign: float = 1) -> Option:
    """One whose column holds how far it is from `usual`, so that an idle column means that."""
    return Option(
        check,
        lambda pool, slots, value, _: put(pool, column, slots, sign * (value - usual) + 0.0),
        lambda pool, slots: usual + sign * pool.cells[column][slots].astype(np.float64),
        usual,
    )


def _flag(bit: int) -> Option:
    def write(pool: BulletPool, slots: Slots, value: Any, _: Values) -> None:
        flags = pool.ints[c.FLAGS]
        flags[slots] = flags[slots] & ~bit | np.int32(value * bit)

    return Option(checks.flags, write, lambda pool, slots: pool.ints[c.FLAGS][slots] & bit != 0)


def _put_rotation(pool: BulletPool, column: int, slots: Slots, degrees: Any) -> None:
    cos, sin = headings(degrees)
    put(pool, column, slots, cos - 1)
    put(pool, column + 1, slots, sin)


def _rotation(column: int, pool: BulletPool, slots: Longs) -> Any:
    return bearings(1.0 + _floats(column)(pool, slots), pool.cells[column + 1][slots])


def _angle(pool: BulletPool, slots: Slots, angle: Any, _: Values) -> None:
    pool.cells[c.DX][slots], pool.cells[c.DY][slots] = headings(angle)
    put_int(pool, c.SWING_LEFT, slots, 0)


def _speed(pool: BulletPool, slots: Slots, speed: Any, _: Values) -> None:
    pool.cells[c.SPEED][slots] = speed
    put_int(pool, c.RAMP_LEFT, slots, 0)


def _accel(pool: BulletPool, slots: Slots, accel: Any, values: Values) -> None:
    put(pool, c.ACCEL, slots, accel)
    put_int(pool, c.RAMP_LEFT, slots, 0)
    if "limit" not in values:
        put(pool, c.LIMIT, slots, NO_LIMIT if isinstance(accel, np.ndarray) or accel else 0)


def _read_limit(pool: BulletPool, slots: Longs) -> Any:
    limit = _floats(c.LIMIT)(pool, slots)
    return np.where((limit != 0) | (pool.cells[c.ACCEL][slots] != 0), limit, NO_LIMIT)


def _turn(pool: BulletPool, slots: Slots, degrees: Any, _: Values) -> None:
    _put_rotation(pool, c.TURN_COS, slots, degrees)
    put_int(pool, c.SWING_LEFT, slots, 0)


def _homing(pool: BulletPool, slots: Slots, degrees: Any, values: Values) -> None:
    _put_rotation(pool, c.HOME_COS, slots, degrees)
    if not pool.hostile and "target" not in values and np.any(degrees):
        targets = pool.ints[c.TARGET][slots]
        put_int(pool, c.TARGET, slots, np.where(targets, targets, anchors.NEAREST))


def _target(pool: BulletPool, slots: Slots, anchor: Any, values: Values) -> None:
    put_int(pool, c.TARGET, slots, anchor if pool.hostile or np.any(anchor) else anchors.NEAREST)
    put(pool, c.TARGET_X, slots, values["target x"])
    put(pool, c.TARGET_Y, slots, values["target y"])


def _orbit(pool: BulletPool, slots: Slots, anchor: Any, values: Values) -> None:
    put_int(pool, c.ORBIT, slots, anchor)
    parts = values["orbit x"], values["orbit y"], 0, 0
    for column, value in zip((c.PIVOT_X, c.PIVOT_Y, c.CARRY_X, c.CARRY_Y), parts, strict=True):
        put(pool, column, slots, value)


def _read_anchor(column: int, pool: BulletPool, slots: Longs) -> Any:
    """Rows of x and y, which are NaN for a bullet that has none."""
    places = pool.cells[column + 1 : column + 3, slots].T.astype(np.float64)
    return np.where(pool.ints[column][slots, None] != 0, places, np.nan)


def _edge(pool: BulletPool, slots: Slots, edge: int, values: Values) -> None:
    put_int(pool, c.EDGE, slots, edge | (values.get("walls", _ALL_WALLS) if edge > c.KEEP else 0))
    put_int(pool, c.BOUNCES, slots, values.get("bounces", 0))


def _read_walls(pool: BulletPool, slots: Longs) -> Any:
    sets = range(0, _ALL_WALLS + 1, c.LEFT)
    names = [" ".join(wall for wall, bit in c.WALLS.items() if bits & bit) for bits in sets]
    return np.array(names)[pool.ints[c.EDGE][slots] // c.LEFT]


def _unless_zero(count: Any, zeros: Any) -> Any:
    return np.where(zeros == 0, np.inf, count)


def _read_life(pool: BulletPool, slots: Longs) -> Any:
    ends = pool.ints[c.ENDS][slots]
    return _unless_zero(ends - timing.next_move(pool, slots), ends)


def _read_delay(pool: BulletPool, slots: Longs) -> Any:
    left = timing.next_move(pool, slots) - timing.not_before_now(pool, c.RESUMES, slots)
    return np.zeros(len(slots), np.int64) + left


def _radius(pool: BulletPool, slots: Slots, radius: Any, _: Values) -> None:
    put(pool, c.RADIUS, slots, radius)
    pool.widest = _largest(pool.widest, radius)


def _read_radius(pool: BulletPool, slots: Longs) -> Any:
    own, radii = _floats(c.RADIUS)(pool, slots), pool.arena.looks.table[:, LOOK_RADIUS]
    usual = radii[pool.ints[c.LOOK][slots]] * (1.0 + pool.cells[c.SWELL][slots])
    return np.where(own == 0, usual, own * (own > 2 * POINT))


def _size(pool: BulletPool, slots: Slots, size: Any, _: Values) -> None:
    put(pool, c.SWELL, slots, size - 1)
    pool.largest = _largest(pool.largest, size)


def _largest(bound: float, value: Any) -> float:
    return max(bound, value) if isinstance(value, float) else float(value.max(initial=bound))


def _layer(pool: BulletPool, slots: Slots, layer: Any, _: Values) -> None:
    put_int(pool, c.LAYER, slots, layer)
    pool.layers |= set(map(int, np.unique(layer)))


def _color(pool: BulletPool, slots: Slots, color: Any, _: Values) -> None:
    pool.ints[c.COLOR][slots] = color


def _look(pool: BulletPool, slots: Slots, look: object, _: Values) -> None:
    pool.ints[c.LOOK][slots] = pool.arena.looks.for_bullets(look)


def _tag(pool: BulletPool, slots: Slots, tag: str | None, _: Values) -> None:
    put_int(pool, c.TAG, slots, 0 if tag is None else pool.tags.setdefault(tag, len(pool.tags) + 1))


def _named(column: int, names: Callable[[BulletPool], list[str]], bits: int = -1) -> Any:
    return lambda pool, slots: np.array(names(pool))[pool.ints[column][slots] & bits]


_COUNT = _optional(partial(checks.wholes, low=1), 0.0)
_SHARE = partial(checks.numbers, low=0, high=1)
_ELSEWHERE: Check = lambda name, value: value  # noqa: E731 (`check` sees to these)

OPTIONS = {
    "x": _plain(c.X),
    "y": _plain(c.Y),
    "angle": Option(checks.numbers, _angle, BulletPool.angles),
    "speed": Option(checks.numbers, _speed, _floats(c.SPEED)),
    "accel": Option(checks.numbers, _accel, _floats(c.ACCEL)),
    "limit": _plain(c.LIMIT, _optional(checks.numbers, NO_LIMIT))._replace(
        read=_read_limit, usual=NO_LIMIT
    ),
    "turn": Option(checks.numbers, _turn, partial(_rotation, c.TURN_COS)),
    "gravity": _measured(c.PULL_Y, checks.numbers, sign=-1),
    "wind": _measured(c.PULL_X, checks.numbers),
    "drag": _measured(c.DRAG, _SHARE),
    "homing": Option(
        partial(checks.numbers, low=0, high=180), _homing, partial(_rotation, c.HOME_COS)
    ),
    "target": Option(_ELSEWHERE, _target, partial(_read_anchor, c.TARGET), np.nan),
    "orbit": Option(_ELSEWHERE, _orbit, partial(_read_anchor, c.ORBIT), np.nan),
    "behavior": Option(
        _optional(checked_behavior, None),
        lambda pool, slots, given, values: pool.behaviors.give(slots, given, values.get("index")),
        lambda pool, slots: pool.behaviors.of(pool.ints[c.BINDING][slots]),
        None,
    ),
    "life": Option(_COUNT, None, _read_life, np.inf),
    "delay": Option(checks.wholes, None, _read_delay),
    "edge": Option(
        lambda name, value: c.EDGES.index(checks.choice(name, value, c.EDGES)),
        _edge,
        _named(c.EDGE, lambda _: list(c.EDGES), c.EDGE_MODE),
        "cull",
    ),
    "walls": Option(_walls, None, _read_walls, ""),
    "bounces": Option(
        _COUNT, None, lambda pool, slots: _unless_zero(*[pool.ints[c.BOUNCES][slots]] * 2), np.inf
    ),
    "look": Option(
        _ELSEWHERE, _look, _named(c.LOOK, lambda pool: [it.name for it in pool.arena.looks]), ""
    ),
    "color": Option(colors, _color, _ints(c.COLOR)),
    "radius": Option(
        _optional(lambda name, value: checks.numbers(name, value, 0, MAX_RADIUS) + POINT, 0.0),
        _radius,
        _read_radius,
    ),
    "size": _measured(
        c.SWELL, partial(checks.numbers, low=1 / MAX_SIZE, high=MAX_SIZE), usual=1
    )._replace(write=_size),
    "spin": _measured(c.SPIN, checks.numbers),
    "alpha": _measured(c.FADE, _SHARE, usual=1, sign=-1),
    "layer": Option(partial(checks.wholes, low=-MAX_LAYER, high=MAX_LAYER), _layer, _ints(c.LAYER)),
    "glow": _flag(c.GLOW),
    "harmless": _flag(c.HARMLESS),
    "bombproof": _flag(c.BOMBPROOF),
    "damage": _measured(c.DAMAGE, partial(checks.numbers, low=0), usual=1),
    "pierce": _flag(c.PIERCES),
    "tag": Option(
        _optional(checks.text, None), _tag, _named(c.TAG, lambda pool: ["", *pool.tags]), ""
    ),
}
_WRITERS = {name: option.write for name, option in OPTIONS.items()}
