"""`fire`: from a script's call to new bullets in a pool."""

from collections.abc import Mapping
from math import hypot
from typing import Any

import numpy as np

from ..actors.enemies import MAX_RADIUS
from ..core import checks
from ..core.checks import LARGEST
from ..core.colors import BLACK, NAMED, WHITE
from ..tasks.scripts import check_script_function
from . import columns as c
from . import options
from .formation import Formation
from .layout import lay_out
from .options import NO_LIMIT
from .spawn import FIELDS, QUEUE_ROWS, ROW, spare
from .volley import Context, Volley

COMMON = {
    "aim": False, "accel": 0, "limit": None, "turn": 0, "life": None, "delay": 0, "look": "ball",
    "color": "red", "radius": None, "script": None,
}  # fmt: skip
"""The options that `Gun.fire` takes by position, with their defaults."""
_NO_EXTRAS: options.Values = {}
_pack, _ROW_BYTES = ROW.pack_into, ROW.size


class Gun:
    """Fires into one pool. `w.fire` and `w.shoot` each use one."""

    def __init__(self, context: Context) -> None:
        self.context, self._pool, self._arena = context, context.pool, context.pool.arena
        self._player, self._queue = context.player, context.pool.queue.data

    def fire_with(self, formation: Any, at: Any, speed: Any, named: Mapping[str, Any]) -> Volley:
        given = [named.get(name, default) for name, default in COMMON.items()]
        more = {name: value for name, value in named.items() if name not in COMMON}
        return self.fire(formation, at, speed, *given, more)  # type: ignore[call-arg]

    def fire(
        self, formation: Any, at: Any, speed: Any, aim: Any, accel: Any, limit: Any, turn: Any,
        life: Any, delay: Any, look: Any, color: Any, radius: Any, script: Any,
        more: Mapping[str, Any],
    ) -> Volley:  # fmt: skip
        pool, arena = self._pool, self._arena
        if script is not None:
            check_script_function(script)
        if more and limit is not None:
            _check_limit(accel, more)
        # Plain numbers take a short cut. This only asks whether they are plain:
        # anything else, right or wrong, goes the long way and is judged there.
        try:
            if type(formation) is Formation:
                count, angle, step = formation._count, formation._first, formation._step
            else:
                count, angle, step = 1, formation, 0.0
            x, y = at if type(at) is tuple else at.position
            look_id = arena.looks.ids[look]
            packed = color if type(color) is int and BLACK <= color <= WHITE else NAMED[color]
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
        extras = self._plain_extras(more, life) if more and plain else _NO_EXTRAS
        if plain and extras is not None:
            if pool.queued == QUEUE_ROWS:
                pool.fill()
            count, player = pool.reserve(count), self._player
            _pack(
                self._queue, pool.queued * _ROW_BYTES,
                count, x, y, angle, step, aim, player.x, player.y,
                speed, accel, NO_LIMIT if limit is None else limit, turn,
                arena.frame + delay, life or 0, look_id, packed, radius or 0,
            )  # fmt: skip
            pool.queued += 1
            if radius is not None and radius > pool.widest:
                pool.widest = float(radius)
            if extras:
                options.write(pool, slice(pool.top - count, pool.top), extras)
        else:
            named = {"speed": speed, "look": look, "color": color, **more}
            for name, value in (
                ("accel", accel), ("limit", limit), ("turn", turn),
                ("life", life), ("delay", delay), ("radius", radius),
            ):  # fmt: skip
                if value is not COMMON[name]:
                    named[name] = value
            count = self._fire_arrays(formation, at, aim, named)
        stop = pool.issued
        volley = Volley(self.context, stop - count, stop)
        for listener in pool.on_fire:
            listener(stop - count, stop, None)
        if script is not None:
            volley._launch(script)
        return volley

    def _fire_arrays(self, formation: Any, at: Any, aim: Any, named: dict[str, Any]) -> int:
        pool, target = self._pool, self.context.aimed_at(aim)
        relative = checks.flag("relative", named.pop("relative", False))
        layout = lay_out(formation, at, self._check(named, named.get("life")), target, relative)
        values = layout.values
        for name in ("speed", "accel", "limit"):
            if name in values and values[name] is not NO_LIMIT:
                values[name] = values[name] * layout.pace
        values.update(x=layout.x, y=layout.y, angle=layout.angle)
        if pool.queued == QUEUE_ROWS:
            pool.fill()
        count = pool.reserve(len(layout.x))
        blank = count, *(0,) * (FIELDS - 6), self._arena.frame, 0, 0, 0, 0
        _pack(self._queue, pool.queued * _ROW_BYTES, *blank)
        pool.queued += 1
        if count < len(layout.x):
            values = {k: v[:count] if isinstance(v, np.ndarray) else v for k, v in values.items()}
        options.write(pool, slice(pool.top - count, pool.top), values)
        spare(pool.cells, pool.numbers, pool.top - count, pool.top)
        return count

    def _check(self, named: Mapping[str, Any], life: Any) -> options.Values:
        if "x" in named or "y" in named:
            raise TypeError("fire takes x and y as at=(x, y)")
        values = options.check(self._pool, named, parents=True)
        if values.get("edge") == c.KEEP and life is None:
            raise ValueError(options.KEEP_NEEDS_LIFE)
        return values

    def _plain_extras(self, more: Mapping[str, Any], life: Any) -> options.Values | None:
        """The further options, checked, if they leave the layout of the formation alone."""
        if "angle" in more or "relative" in more:
            return None
        values = self._check(more, life)
        return None if any(isinstance(value, np.ndarray) for value in values.values()) else values


def _check_limit(accel: Any, more: Mapping[str, Any]) -> None:
    if ("gravity" in more or "wind" in more) and not np.any(checks.numbers("accel", accel)):
        raise ValueError(
            "limit stops only accel, and there is none; gravity and wind have no limit"
        )
