"""`beam`, `bolt` and `trail`: from a script's call to new lasers."""

from typing import Any

import numpy as np

from ..actors.enemies import Enemy
from ..bullets import columns as c
from ..bullets.firing import Gun
from ..bullets.layout import lay_out
from ..bullets.volley import MANNERS, Volley
from ..core import anchors, checks
from ..tasks.scripts import check_script_function
from . import laser_pool as la
from .laser_pool import LaserPool
from .lasers import MAX_LENGTH, MAX_WIDTH, OPTIONS, Lasers, Manners, check, write


class LaserGun:
    def __init__(self, pool: LaserPool, gun: Gun) -> None:
        self._pool, self._gun, self._world = pool, gun, gun._context.tasks.world

    def trail(
        self, formation: Any, at: Any, speed: Any, frames: Any, width: Any, options: dict[str, Any]
    ) -> Volley:
        frames = checks.whole("frames", frames, 2, la.MAX_FRAMES)
        width = checks.number("width", width, 1, MAX_WIDTH)
        if (script := options.pop("script")) is not None:
            check_script_function(script)
        pool, bullets = self._pool, self._gun._context.pool
        heads = self._gun.fire(formation, at, speed, **{"delay": 20, "size": width / 16} | options)
        places = heads._slots()
        slots = self._allocate(la.TRAIL, len(places))
        places = places[: slots.stop - slots.start]
        pool.cells[la.NODE : la.NODE + 2, slots] = bullets.cells[c.X : c.Y + 1, places]
        pool.ints[la.ANCHOR, slots] = anchors.of_bullets(bullets.serial[places])
        pool.ints[la.COUNT, slots] = 1
        taken = {name: getattr(heads, name)[: len(places)] for name in ("color", *MANNERS)}
        write(pool, slots, {"length": frames, "width": width, **taken})
        pool.announce(len(places))
        if script is not None:
            heads._launch(script)
        return heads

    def straight(
        self,
        kind: int,
        formation: Any,
        at: Any,
        how: tuple[Any, Any, Any],
        named: dict[str, Any],
        manners: Manners,
    ) -> Lasers:
        """`how` is the options `aim`, `relative` and `follow`."""
        pool, (aim, relative, follow) = self._pool, how
        values = check(named | manners, [*named, *Manners.__annotations__])
        if follow := isinstance(at, Enemy) if follow is None else checks.flag("follow", follow):
            values |= self._anchors(at)
        target = self._gun._context.aimed_at(aim)
        layout = lay_out(formation, at, values, target, checks.flag("relative", relative))
        values = layout.values | {"angle": layout.angle}
        values["delay"] = values["delay"] + pool.arena.frame
        if kind == la.BOLT:
            values["speed"] = OPTIONS["speed"][1]("speed times pace", values["speed"] * layout.pace)
        else:
            values["life"] = values["life"] + values["delay"]
            values["length"] = checks.numbers(
                "length times pace", values["length"] * layout.pace, -MAX_LENGTH, MAX_LENGTH
            )
        values["x"], values["y"] = layout.x - values.get("x", 0), layout.y - values.get("y", 0)
        slots = self._allocate(kind, len(layout.x))
        count = slots.stop - slots.start
        values = {k: v[:count] if np.ndim(v) else v for k, v in values.items()}
        pool.cells[la.X, slots], pool.cells[la.Y, slots] = values.pop("x"), values.pop("y")
        pool.ints[la.ANCHOR, slots] = values.pop("anchor", 0)
        write(pool, slots, values)
        pool.lay_out(np.arange(slots.start, slots.stop))
        pool.announce(count)
        return Lasers(self._world, pool, pool.issued - count, pool.issued, kind)

    def _anchors(self, at: Any) -> dict[str, Any]:
        """What each beam stands on, and where that is now."""
        if isinstance(checks.ours("at", at, self._world), Enemy):
            return {"anchor": float(anchors.of_enemy(at._serial)), "x": at.x, "y": at.y}
        if not (isinstance(at, Volley) and at._pool.hostile):
            raise TypeError("follow=True needs an enemy or a volley of bullets as at")
        if not len(at):
            return {}
        serials = at._pool.serial[at._slots(), None].astype(np.float64)
        return {"anchor": anchors.of_bullets(serials), "x": at.x[:, None], "y": at.y[:, None]}

    def _allocate(self, kind: int, count: int) -> slice:
        slots = self._pool.allocate(count)
        self._pool.ints[la.KIND, slots] = kind
        return slots
