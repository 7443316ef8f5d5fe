"""The options of `fire` and `Volley.set`: how each is checked, and what it writes.

Checking is apart from writing, so that a wrong call leaves the world as it was.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..actors.enemies import Enemy
from ..actors.player import Player
from ..core import checks
from ..core.catalog import colors
from ..core.kernel import Longs
from ..core.trig import headings
from . import columns as c

if TYPE_CHECKING:
    from .bullet_pool import BulletPool

Values = dict[str, Any]
"""Checked options: a float for all bullets, or a float64 array."""
Slots = slice | Longs

MAX_RADIUS = 4096
MAX_SIZE = 64
KEEP_NEEDS_LIFE = "edge='keep' never culls, so it needs a life"
NO_LIMIT = np.inf
POINT = 1e-20
"""Stands for `radius=0`, since a zero in the column means the look's own hitbox."""


def _optional(check: Callable[[str, Any], Any], absent: Any) -> Callable[[str, Any], Any]:
    return lambda name, value: absent if value is None else check(name, value)


def _radius(name: str, value: Any) -> Any:
    return checks.numbers(name, value, 0, MAX_RADIUS) + POINT


def _walls(name: str, value: Any) -> int:
    walls = value.split() if isinstance(value, str) else value
    if not isinstance(walls, list | tuple | set) or not walls:
        raise TypeError(f"{name} must name walls, such as 'left right', not {value!r}")
    return sum({c.WALLS[checks.choice("wall in walls", wall, c.WALLS)] for wall in walls})


def _pivot(name: str, value: Any) -> tuple[int, float, float]:
    if isinstance(value, Player):
        raise TypeError(f"{name} takes an enemy or a point; for a point, write w.player.position")
    anchor = value.serial + 1 if isinstance(value, Enemy) else c.AROUND_POINT
    return anchor, *checks.point(name, value)


CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("x", "y", "angle", "speed", "accel", "turn"), checks.numbers),
    **dict.fromkeys(("gravity", "wind", "spin"), checks.numbers),
    "limit": _optional(checks.numbers, NO_LIMIT),
    "life": _optional(partial(checks.wholes, low=1), 0.0),
    "delay": checks.wholes,
    "homing": partial(checks.numbers, low=0, high=180),
    "orbit": _optional(_pivot, (0, 0.0, 0.0)),
    "edge": lambda name, value: c.EDGES.index(checks.choice(name, value, c.EDGES)),
    "walls": _walls,
    "bounces": _optional(partial(checks.wholes, low=1), 0.0),
    "look": lambda name, value: value,  # the world's table of looks checks it
    "color": colors,
    "radius": _optional(_radius, 0.0),
    "size": partial(checks.numbers, low=1 / MAX_SIZE, high=MAX_SIZE),
    "glow": partial(checks.wholes, high=1),
    "tag": _optional(checks.text, None),
}


def check(pool: BulletPool, options: dict[str, Any]) -> Values:
    values = {}
    for name, value in options.items():
        if name not in CHECKS:
            raise TypeError(f"unknown option {name!r}{checks.hint(name, CHECKS)}")
        values[name] = CHECKS[name](name, value)
    edge = values.get("edge", c.CULL)
    if "walls" in values and edge <= c.KEEP:
        raise ValueError("walls needs edge='bounce', 'wrap' or 'end' in the same call")
    if "bounces" in values and edge not in (c.BOUNCE, c.WRAP):
        raise ValueError("bounces needs edge='bounce' or 'wrap' in the same call")
    if "look" in values:
        pool.world.looks.find(values["look"])
    if "orbit" in values:
        checks.ours("orbit", options["orbit"], pool.world)
    if "homing" in values and pool is pool.world.shot_pool and np.any(values["homing"]):
        raise ValueError("homing turns towards the player, so the player's shots cannot take it")
    return values


def spread(values: Values, shape: tuple[int, ...]) -> Values:
    """Flatten each array to one value a bullet."""
    return {
        name: checks.spread(name, value, shape) if isinstance(value, np.ndarray) else value
        for name, value in values.items()
    }


def write(pool: BulletPool, slots: Slots, values: Values) -> None:
    """Give the bullets in `slots` the checked and spread `values`, and change nothing else."""
    for name, value in values.items():
        if name in _PLAIN:
            table, column = _PLAIN[name]
            getattr(pool, table)[pool.use(column)][slots] = value
        elif name in _WRITERS:
            _WRITERS[name](pool, slots, value, values)
    # These build on the others, whatever order they were named in.
    if "delay" in values:
        _delay(pool, slots, values["delay"])
    if "life" in values:
        _life(pool, slots, values["life"])


def check_change(pool: BulletPool, slots: Longs, values: Values) -> None:
    """Refuse a change that would leave a bullet with `edge="keep"` and no life."""
    if "edge" in values or "life" in values:
        kept = (values["edge"] if "edge" in values else pool.ints[c.EDGE][slots]) == c.KEEP
        life = values["life"] if "life" in values else pool.ints[c.ENDS][slots]
        if np.any(kept & (life == 0)):
            raise ValueError(KEEP_NEEDS_LIFE)


def ease(pool: BulletPool, slots: Longs, frames: int, curve: int, speed: Any, by: Any) -> None:
    """Start an eased change to `speed`, and one of the heading `by` some degrees, where given."""
    timers = []
    if speed is not None:
        write(pool, slots, {"accel": 0.0})
        put(pool, c.RAMP_BY, slots, speed - pool.cells[c.SPEED][slots])
        put(pool, c.RAMP_TO, slots, speed)
        timers.append((c.RAMP_LEFT, c.RAMP_SPAN, c.RAMP_CURVE))
    if by is not None:
        write(pool, slots, {"turn": 0.0})
        put(pool, c.SWING_BY, slots, by)
        timers.append((c.SWING_LEFT, c.SWING_SPAN, c.SWING_CURVE))
    for timer in timers:
        for column, value in zip(timer, (frames, frames, curve), strict=True):
            put_int(pool, column, slots, value)


def put(pool: BulletPool, column: int, slots: Slots, value: Any) -> None:
    """Write to an optional float column; a plain zero does not wake an idle one."""
    if isinstance(value, np.ndarray) or value or pool.used[column]:
        # Adding 0 turns -0.0 into 0.0, which is what an idle column would have held.
        pool.cells[pool.use(column)][slots] = value if type(value) is np.ndarray else value + 0.0


def put_int(pool: BulletPool, column: int, slots: Slots, value: Any) -> None:
    if isinstance(value, np.ndarray) or value or pool.used[column]:
        pool.ints[pool.use(column)][slots] = value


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


def _rotation(column: int, pool: BulletPool, slots: Slots, degrees: Any, _: Values) -> None:
    cos, sin = headings(degrees)
    put(pool, column, slots, cos - 1)
    put(pool, column + 1, slots, sin)


def _turn(pool: BulletPool, slots: Slots, degrees: Any, values: Values) -> None:
    _rotation(c.TURN_COS, pool, slots, degrees, values)
    put_int(pool, c.SWING_LEFT, slots, 0)


def _orbit(pool: BulletPool, slots: Slots, pivot: tuple[int, float, float], _: Values) -> None:
    put_int(pool, c.ORBIT, slots, pivot[0])
    for column, value in ((c.PIVOT_X, pivot[1]), (c.PIVOT_Y, pivot[2])):
        put(pool, column, slots, value)
    for column in (c.CARRY_X, c.CARRY_Y):
        put(pool, column, slots, 0)


def _edge(pool: BulletPool, slots: Slots, edge: int, values: Values) -> None:
    walls = values.get("walls", sum(c.WALLS.values())) if edge > c.KEEP else 0
    put_int(pool, c.EDGE, slots, edge | walls)
    put_int(pool, c.BOUNCES, slots, values.get("bounces", 0))


def _hit_radius(pool: BulletPool, slots: Slots, radius: Any, _: Values) -> None:
    put(pool, c.RADIUS, slots, radius)
    pool.widest = _largest(pool.widest, radius)


def _size(pool: BulletPool, slots: Slots, size: Any, _: Values) -> None:
    put(pool, c.SWELL, slots, size - 1)
    pool.largest = _largest(pool.largest, size)


def _largest(bound: float, value: Any) -> float:
    return max(bound, value) if isinstance(value, float) else float(value.max(initial=bound))


def _glow(pool: BulletPool, slots: Slots, glow: Any, _: Values) -> None:
    flags = pool.ints[c.FLAGS]
    flags[slots] = flags[slots] & ~c.GLOW | np.int32(glow * c.GLOW)


def _look(pool: BulletPool, slots: Slots, look: object, _: Values) -> None:
    pool.ints[c.LOOK][slots] = pool.world.looks.for_bullets(look)


def _tag(pool: BulletPool, slots: Slots, tag: str | None, _: Values) -> None:
    tags = pool.world.tags
    put_int(pool, c.TAG, slots, 0 if tag is None else tags.setdefault(tag, len(tags) + 1))


def next_move(pool: BulletPool, slots: Slots) -> Any:
    now = pool.world.frame
    return np.maximum(pool.ints[c.WAKES][slots], now) if pool.used[c.WAKES] else now


def _delay(pool: BulletPool, slots: Slots, delay: Any) -> None:
    wakes = pool.world.frame + np.int32(delay)
    shift = wakes - next_move(pool, slots)  # time stands still for a delayed bullet
    pool.ints[c.BORN][slots] += shift
    pool.ints[c.ENDS][slots] += shift * (pool.ints[c.ENDS][slots] != 0)
    put_int(pool, c.WAKES, slots, wakes * (delay > 0))


def _life(pool: BulletPool, slots: Slots, life: Any) -> None:
    pool.ints[c.ENDS][slots] = (next_move(pool, slots) + life) * (life > 0)


_PLAIN = {
    "x": ("cells", c.X),
    "y": ("cells", c.Y),
    "limit": ("cells", c.LIMIT),
    "wind": ("cells", c.PULL_X),
    "spin": ("cells", c.SPIN),
    "color": ("ints", c.COLOR),
}
_WRITERS: dict[str, Callable[[BulletPool, Slots, Any, Values], None]] = {
    "angle": _angle,
    "speed": _speed,
    "accel": _accel,
    "turn": _turn,
    "homing": partial(_rotation, c.HOME_COS),
    "gravity": lambda pool, slots, gravity, _: put(pool, c.PULL_Y, slots, 0.0 - gravity),
    "orbit": _orbit,
    "edge": _edge,
    "radius": _hit_radius,
    "size": _size,
    "glow": _glow,
    "tag": _tag,
    "look": _look,
}
