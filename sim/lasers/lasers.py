"""`beam`, `bolt` and `trail`: from a script's call to new lasers, and the handle on them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..actors.enemies import Enemy
from ..bullets import columns as c
from ..bullets.firing import Each, Muzzle
from ..bullets.layout import lay_out
from ..bullets.options import Values, spread
from ..bullets.volley import Volley
from ..core import checks
from ..core.catalog import colors
from ..core.kernel import Doubles, Longs
from ..tasks.scheduler import Script, check_script_function
from . import laser_pool as la

if TYPE_CHECKING:
    from ..world import World

MAX_WIDTH, MAX_LENGTH = 512, 100_000
_CHECKS: dict[str, tuple[int, Callable[[str, Any], Any]]] = {
    "angle": (la.ANGLE, checks.numbers),
    "turn": (la.TURN, checks.numbers),
    "speed": (la.SPEED, lambda name, value: checks.numbers(name, value, 0.01, MAX_LENGTH)),
    "length": (la.LENGTH, lambda name, value: checks.numbers(name, value, 1, MAX_LENGTH)),
    "width": (la.FULL_WIDTH, lambda name, value: checks.numbers(name, value, 1, MAX_WIDTH)),
    "color": (la.COLOR, colors),
    "delay": (la.WAKES, checks.wholes),
    "life": (la.ENDS, lambda name, value: checks.wholes(name, value, 1)),
}


def _checked(named: dict[str, Any]) -> Values:
    return {name: _CHECKS[name][1](name, value) for name, value in named.items()}


class Lasers:
    """The beams or bolts of one command, or every laser."""

    __slots__ = ("_kind", "first", "pool", "stop_serial")

    def __init__(self, pool: la.LaserPool, first: int, stop: int, kind: int | None = None) -> None:
        self.pool, self.first, self.stop_serial, self._kind = pool, first, stop, kind

    def slots(self) -> Longs:
        return self.pool.live_slots(self.first, self.stop_serial)

    def __len__(self) -> int:
        return len(self.slots())

    def __repr__(self) -> str:
        return f"<Lasers, {len(self)}>"

    @property
    def angle(self) -> Doubles:
        return np.array(self.pool.cells[la.ANGLE][self.slots()], np.float64)

    def set(self, **named: Each) -> None:
        """Change `width` or `color`; and for beams, `angle`, `turn` or `length`."""
        allowed = ["width", "color", *(("angle", "turn", "length") * (self._kind == la.BEAM))]
        for name in named.keys() - allowed:
            raise TypeError(f"these lasers have no option {name!r}{checks.hint(name, allowed)}")
        values, slots = _checked(named), self.slots()
        if len(slots):
            _write(self.pool, slots, spread(values, slots.shape))
            if "angle" in values:
                self.pool.cells[la.GIRTH][slots] = 0  # a jump is not a sweep

    def cancel(self) -> None:
        self.pool.kill(self.slots())


def _write(pool: la.LaserPool, slots: slice | Longs, values: Values) -> None:
    for name, value in values.items():
        column = _CHECKS[name][0]
        table = pool.ints if column >= la.KIND else pool.cells
        table[column][slots] = value % 360 if name == "angle" else value


class Optics:
    """Fires lasers. `w.beam`, `w.bolt` and `w.trail` are its methods."""

    def __init__(self, world: World) -> None:
        self._world, self._pool = world, world.laser_pool

    def beam(
        self,
        formation: Each,
        at: Muzzle,
        *,
        length: Each = 2000,
        width: Each = 16,
        turn: Each = 0,
        delay: Each = 45,
        life: Each = 120,
        color: Each = "red",
        aim: bool = False,
        relative: bool = False,
    ) -> Lasers:
        """Straight beams: a harmless line for `delay` frames, then `life` frames of laser.

        They sweep by `turn` degrees a frame. On an enemy they follow it, and go when it does.
        """
        named = {"length": length, "width": width, "turn": turn, "delay": delay, "life": life}
        return self._straight(la.BEAM, formation, at, aim, relative, named | {"color": color})

    def bolt(
        self,
        formation: Each,
        at: Muzzle,
        speed: Each,
        *,
        length: Each = 120,
        width: Each = 10,
        delay: Each = 30,
        color: Each = "red",
        aim: bool = False,
        relative: bool = False,
    ) -> Lasers:
        """Straight lasers that fly, after a line has shown their way for `delay` frames."""
        named = {"speed": speed, "length": length, "width": width, "delay": delay, "color": color}
        return self._straight(la.BOLT, formation, at, aim, relative, named)

    def trail(
        self,
        formation: Each,
        at: Muzzle,
        speed: Each,
        *,
        frames: int = 40,
        width: float = 10,
        delay: Each = 20,
        script: Callable[[Volley], Script] | None = None,
        **more: Any,
    ) -> Volley:
        """Curvy lasers: bullets, with any of `fire`'s options, that draw their last `frames`.

        Gives the heads. Steer them, and the lasers follow.
        """
        frames = checks.whole("frames", frames, 2, la.MAX_NODES - 1)
        width = checks.number("width", width, 1, MAX_WIDTH)
        if isinstance(more.get("edge"), str) and more["edge"] == "wrap":
            raise ValueError("a trail cannot take edge='wrap': it would be drawn across the field")
        if script is not None:
            check_script_function(script)
        world, pool = self._world, self._pool
        more.setdefault("size", width / 16)
        heads = world.fire(formation, at, speed, delay=delay, **more)
        bullets, places = world.bullet_pool, heads.slots()
        slots = self._allocate(la.TRAIL, len(places))
        places = places[: slots.stop - slots.start]
        pool.cells[la.NODE : la.NODE + 2, slots] = bullets.cells[c.X : c.Y + 1, places]
        pool.ints[la.HEAD_HIGH, slots], pool.ints[la.HEAD_LOW, slots] = np.divmod(
            bullets.serial[places], 1 << 30
        )
        pool.ints[la.COUNT, slots] = 1
        color = bullets.ints[c.COLOR][places]
        _write(pool, slots, {"length": frames, "width": width, "color": color})
        self._announce(la.TRAIL, len(places))
        if script is not None:
            heads.launch(script)
        return heads

    def _straight(
        self, kind: int, formation: Any, at: Any, aim: bool, relative: bool, named: dict[str, Any]
    ) -> Lasers:
        world, pool = self._world, self._pool
        target = world.player.position if checks.flag("aim", aim) else None
        layout = lay_out(formation, at, _checked(named), target, checks.flag("relative", relative))
        values = layout.values | {"angle": layout.angle}
        values["delay"] = values["delay"] + world.frame
        x, y, anchor = layout.x, layout.y, 0
        if kind == la.BOLT:
            values["speed"] = _CHECKS["speed"][1]("speed times pace", values["speed"] * layout.pace)
        else:
            values["life"] = values["life"] + values["delay"]
            values["length"] = checks.numbers(
                "length times pace", values["length"] * layout.pace, -MAX_LENGTH, MAX_LENGTH
            )
            if isinstance(at, Enemy):
                checks.ours("at", at, world)
                x, y, anchor = x - at.x, y - at.y, at.serial + 1
        slots = self._allocate(kind, len(x))
        count = slots.stop - slots.start
        _write(pool, slots, {k: v[:count] if np.ndim(v) else v for k, v in values.items()})
        pool.cells[la.X, slots], pool.cells[la.Y, slots] = x[:count], y[:count]
        pool.ints[la.ANCHOR, slots] = anchor
        world.cue("beam", size=count)
        return self._announce(kind, count)

    def _allocate(self, kind: int, count: int) -> slice:
        slots = self._pool.allocate(count)
        self._pool.ints[la.KIND, slots] = kind
        return slots

    def _announce(self, kind: int, count: int) -> Lasers:
        lasers = Lasers(self._pool, self._pool.issued - count, self._pool.issued, kind)
        if self._world.on_fire is not None:
            self._world.on_fire(lasers)
        return lasers
