"""`fire`: from a script's call to new bullets in a pool."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core import checks
from ..core.catalog import COLOR_IDS
from ..core.checks import LARGEST
from ..core.looks import Look
from ..tasks.scheduler import Script, check_script_function
from . import columns as c
from . import options
from .formation import Formation
from .layout import lay_out
from .options import MAX_RADIUS, NO_LIMIT
from .spawn import QUEUE_ROWS, ROW, spare
from .volley import Volley

if TYPE_CHECKING:
    from ..world import World
    from .bullet_pool import BulletPool

Each = Any
"""A number, or an array or list with one for each bullet. For angles, a Formation too."""
Muzzle = Any
"""`(x, y)`, an enemy, a Volley, or a volley's `ended`."""
_pack, _ROW_BYTES = ROW.pack_into, ROW.size


class Gun:
    """Fires into one pool. `w.fire` and `w.shoot` are the `fire` of two of these."""

    def __init__(self, world: World, pool: BulletPool) -> None:
        self._world, self._pool = world, pool
        self._queue = pool.queue.data

    def fire(
        self,
        formation: Each,
        at: Muzzle,
        speed: Each,
        *,
        aim: bool = False,
        accel: Each = 0,
        limit: Each = None,
        turn: Each = 0,
        life: Each = None,
        delay: Each = 0,
        look: str | Look = "ball",
        color: Each = "red",
        radius: Each = None,
        script: Callable[[Volley], Script] | None = None,
        **more: Any,
    ) -> Volley:
        """Fire `formation` from a point, an enemy, or each bullet of a volley.

        Any number may be an array with one value a bullet. The further options are `angle`,
        `relative`, `gravity`, `wind`, `homing`, `orbit`, `edge`, `walls`, `bounces`, `size`,
        `spin`, `glow` and `tag`. A wrong argument raises an error, and fires nothing.
        """
        world, pool = self._world, self._pool
        if script is not None:
            check_script_function(script)
        if more and limit is not None:
            _check_limit(accel, more)
        # Plain numbers take a short cut. This only asks whether they are plain:
        # anything else, right or wrong, goes the long way and is judged there.
        try:
            if type(formation) is Formation:
                count, angle, step = formation.count, formation.first, formation.step
            else:
                count, angle, step = 1, formation, 0.0
            x, y = at if type(at) is tuple else at.position
            look_id, color_id = world.looks.ids[look], COLOR_IDS[color]
            plain = (
                step is not None
                and hypot(x, y, angle, speed, accel, turn, 0 if limit is None else limit) < LARGEST
                and (life is None or (type(life) is int and 0 < life <= LARGEST))
                and type(delay) is int
                and 0 <= delay <= LARGEST
                and (radius is None or 1e-6 < hypot(radius) == radius <= MAX_RADIUS)
                and (aim is False or aim is True)
            )
        except (TypeError, ValueError, KeyError, AttributeError, OverflowError):
            plain = False
        extras = _plain_extras(pool, more, life) if plain and more else more
        if plain and extras is not None:
            if pool.queued == QUEUE_ROWS:
                pool.flush()
            count = pool.reserve(count)
            player = world.player
            _pack(
                self._queue, pool.queued * _ROW_BYTES,
                count, x, y, angle, step, aim, player.x, player.y,
                speed, accel, NO_LIMIT if limit is None else limit, turn,
                world.frame + delay, life or 0, look_id, color_id, radius or 0,
            )  # fmt: skip
            pool.queued += 1
            if radius is not None and radius > pool.widest:
                pool.widest = float(radius)
            if extras:
                pool.flush()
                options.write(pool, slice(pool.top - count, pool.top), extras)
        else:
            named = {"speed": speed, "look": look, "color": color, **more}
            for name, value, default in (
                ("accel", accel, 0), ("limit", limit, None), ("turn", turn, 0),
                ("life", life, None), ("delay", delay, 0), ("radius", radius, None),
            ):  # fmt: skip
                if value is not default:
                    named[name] = value
            count = self._fire_arrays(formation, at, aim, named)
        volley = Volley(pool, pool.issued - count, pool.issued)
        if world.on_fire is not None:
            world.on_fire(volley)
        if script is not None:
            volley.launch(script)
        return volley

    def _fire_arrays(self, formation: Any, at: Any, aim: Any, named: dict[str, Any]) -> int:
        pool = self._pool
        relative = checks.flag("relative", named.pop("relative", False))
        target = self._world.player.position if checks.flag("aim", aim) else None
        layout = lay_out(formation, at, _check(pool, named, named.get("life")), target, relative)
        values = layout.values
        for name in ("speed", "accel", "limit"):
            if name in values and values[name] is not NO_LIMIT:
                values[name] = values[name] * layout.pace
        values.update(x=layout.x, y=layout.y, angle=layout.angle)
        slots = pool.allocate(len(layout.x))
        count: int = slots.stop - slots.start
        if count < len(layout.x):
            values = {k: v[:count] if isinstance(v, np.ndarray) else v for k, v in values.items()}
        pool.ints[c.BORN, slots] = self._world.frame
        options.write(pool, slots, values)
        spare(pool.cells, pool.arena, slots.start, slots.stop)
        return count


def _check(pool: BulletPool, named: dict[str, Any], life: Any) -> options.Values:
    if "x" in named or "y" in named:
        raise TypeError("fire takes x and y as at=(x, y)")
    values = options.check(pool, named)
    if values.get("edge") == c.KEEP and life is None:
        raise ValueError(options.KEEP_NEEDS_LIFE)
    return values


def _check_limit(accel: Any, more: dict[str, Any]) -> None:
    if ("gravity" in more or "wind" in more) and not np.any(checks.numbers("accel", accel)):
        raise ValueError(
            "limit stops only accel, and there is none; gravity and wind have no limit"
        )


def _plain_extras(pool: BulletPool, more: dict[str, Any], life: Any) -> options.Values | None:
    """The further options, checked, if they leave the layout of the formation alone."""
    if "angle" in more or "relative" in more:
        return None
    values = _check(pool, more, life)
    return None if any(isinstance(value, np.ndarray) for value in values.values()) else values
