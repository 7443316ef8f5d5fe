"""`fire`: from a script's call to new bullets in a pool."""

from collections.abc import Mapping
from math import hypot
from typing import Any, Unpack

import numpy as np

from ..actors.enemies import MAX_RADIUS
from ..core import checks
from ..core.checks import LARGEST, Each, Point
from ..core.colors import BLACK, NAMED, WHITE, Colors
from ..core.looks import Look, LookName
from ..tasks.scripts import check_script_function
from . import columns as c
from . import options
from .bullet_pool import BulletPool
from .formation import Formation
from .keywords import Rarer
from .layout import Muzzle, Shape, lay_out
from .options import NO_LIMIT
from .spawn import FIELDS, QUEUE_ROWS, ROW, place
from .volley import Context, Volley, VolleyScript

_NO_EXTRAS: options.Values = {}
_pack, _ROW_BYTES = ROW.pack_into, ROW.size


class Gun:
    """Fires into one pool. A World is the gun of its bullets, and has another for shots."""

    __slots__ = ("_context", "_queue")

    def __init__(self, context: Context) -> None:
        self._context, self._queue = context, context.pool.queue.data

    def fire(
        self,
        formation: Shape,
        at: Muzzle,
        speed: Each,
        *,
        aim: bool | Point = False,
        accel: Each = 0.0,
        limit: Each | None = None,
        turn: Each = 0.0,
        life: Each | None = None,
        delay: Each = 0,
        look: LookName | Look = "ball",
        color: Colors = "red",
        radius: Each | None = None,
        script: VolleyScript | None = None,
        **more: Unpack[Rarer],
    ) -> Volley:
        """Fire a formation, an angle or some angles from a point, an enemy, or each of a volley.

        Any number may be an array with one value a bullet. A wrong argument fires nothing.

        aim: angle 0 points at the player, or at this point or enemy.
        angle, relative: turn the formation by some degrees, and by the parent's heading.
        accel, limit: added to the speed in each frame, up to the limit.
        turn: added to the heading in each frame.
        gravity, wind, drag: pull down; pull right; lose this share of the speed in each frame.
        homing, target: turn by at most so many degrees towards the player, or the target.
        orbit: follow a point, an enemy or a volley's bullets, and go round by `turn`.
        behavior: a `cf.behavior` with its arguments, which runs for each bullet in each frame.
        life, delay: moves until it ends; frames as a harmless flash before the first.
        edge, walls, bounces: "cull", "keep", "bounce", "wrap" or "end"; where; how many times.
        look, color, size, spin, glow, alpha, layer: how it is drawn. `size` scales the hitbox too.
        radius, harmless, bombproof: a round hitbox; none at all; it outlasts bombs and misses.
        tag, data: a name to select it by; named numbers that stay with it.
        script: `function(volley)`, run as a task for as long as the volley has bullets.
        """
        context = self._context
        pool = context.pool
        arena = pool.arena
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
                count, angle, step = 1, formation, 0.0  # type: ignore[assignment]
            x, y = at if type(at) is tuple else at.position  # type: ignore[union-attr]
            look_id = arena.looks.ids[look]
            packed = color if type(color) is int and BLACK <= color <= WHITE else NAMED[color]
            plain = (
                step is not None
                and hypot(x, y, angle, speed, accel, turn, 0 if limit is None else limit) < LARGEST  # type: ignore[arg-type]
                and (life is None or (type(life) is int and 0 < life <= LARGEST))
                and type(delay) is int
                and 0 <= delay <= LARGEST
                and (radius is None or 1e-6 < hypot(radius) == radius <= MAX_RADIUS)
                and (aim is False or aim is True)
            )
        except (TypeError, ValueError, KeyError, AttributeError, OverflowError):
            plain = False
        extras = _plain_extras(pool, more, life) if more and plain else _NO_EXTRAS
        if plain and extras is not None:
            if pool.queued == QUEUE_ROWS:
                pool.fill()
            count, player = pool.reserve(count), context.player
            _pack(
                self._queue, pool.queued * _ROW_BYTES,
                count, x, y, angle, step, aim, player.x, player.y,
                speed, accel, NO_LIMIT if limit is None else limit, turn,
                arena.frame + delay, life or 0.0, look_id, packed, radius or 0.0,  # type: ignore[operator]
            )  # fmt: skip
            pool.queued += 1
            if radius is not None and radius > pool.widest:  # type: ignore[operator]
                pool.widest = float(radius)  # type: ignore[arg-type]
            if extras:
                options.write(pool, slice(pool.top - count, pool.top), extras)
        else:
            named = {"speed": speed, "look": look, "color": color, **more}
            for name, value, default in (
                ("accel", accel, 0.0), ("limit", limit, None), ("turn", turn, 0.0),
                ("life", life, None), ("delay", delay, 0), ("radius", radius, None),
            ):  # fmt: skip
                if value is not default:
                    named[name] = value
            count = self._fire_arrays(formation, at, aim, named)
        stop = pool.issued
        volley = Volley(context, stop - count, stop)
        if pool.on_fire:
            pool.announce(count)
        if script is not None:
            volley._launch(script)
        return volley

    def _fire_arrays(self, formation: Any, at: Any, aim: Any, named: dict[str, Any]) -> int:
        pool, target = self._context.pool, self._context.aimed_at(aim)
        relative = "relative" in named and checks.flag("relative", named.pop("relative"))
        layout = lay_out(formation, at, _check(pool, named, named.get("life")), target, relative)
        values = layout.values
        for name in ("speed", "accel", "limit"):
            if name in values and values[name] is not NO_LIMIT:
                values[name] = values[name] * layout.pace
        if pool.queued == QUEUE_ROWS:
            pool.fill()
        count = pool.reserve(len(layout.x))
        blank = count, *(0,) * (FIELDS - 6), pool.arena.frame, 0, 0, 0, 0
        _pack(self._queue, pool.queued * _ROW_BYTES, *blank)
        pool.queued += 1
        if count < len(layout.x):
            values = {k: v[:count] if isinstance(v, np.ndarray) else v for k, v in values.items()}
        start = pool.top - count
        place(pool.cells, pool.numbers, start, pool.top, layout.x, layout.y, layout.angle)
        options.write(pool, slice(start, pool.top), values)
        return count


def _check(pool: BulletPool, named: Mapping[str, Any], life: Any) -> options.Values:
    if "x" in named or "y" in named:
        raise TypeError("fire takes x and y as at=(x, y)")
    values = options.check(pool, named, parents=True)
    if values.get("edge") == c.KEEP and life is None:
        raise ValueError(options.KEEP_NEEDS_LIFE)
    return values


def _plain_extras(pool: BulletPool, more: Mapping[str, Any], life: Any) -> options.Values | None:
    """The further options, checked, if they leave the layout of the formation alone."""
    if "angle" in more or "relative" in more:
        return None
    values = _check(pool, more, life)
    return None if np.ndarray in map(type, values.values()) else values


def _check_limit(accel: Any, more: Mapping[str, Any]) -> None:
    if ("gravity" in more or "wind" in more) and not np.any(checks.numbers("accel", accel)):
        raise ValueError(
            "limit stops only accel, and there is none; gravity and wind have no limit"
        )
