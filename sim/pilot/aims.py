"""Where a player would like to be if nothing were in the way."""

import numpy as np

from ..actors import enemy_pool as e
from ..actors import items
from ..rules.weapons import SHOT_SPEED
from ..world import World

WAITING_HEIGHT = 0.16
"""How far up the field to wait, as a share of its height."""
FETCHING_HEIGHT = 0.45
"""How far up to go for an item."""


def aim(w: World) -> tuple[float, float]:
    """At an item that is within reach, or else under an enemy, or else in the middle."""
    return _item(w) or (_target(w), WAITING_HEIGHT * w.height)


def _item(w: World) -> tuple[float, float] | None:
    pool, player = w.engine.items, w.player
    if not pool.live:
        return None
    slots = pool.live_slots()
    x, y = pool.cells[: items.Y + 1, slots].astype(np.float64)
    away = abs(x - player.x)
    catchable = (y < FETCHING_HEIGHT * w.height) & (away < y + items.ATTRACT)
    catchable &= pool.ints[items.DRAWN, slots] == 0
    if not catchable.any():
        return None
    best = np.where(catchable, away + abs(y - player.y), np.inf).argmin()
    return x[best], max(y[best] - items.ATTRACT, WAITING_HEIGHT * w.height / 2)


def _target(w: World) -> float:
    """Where shots would meet the nearest enemy that they can hurt."""
    pool, player = w.engine.enemies, w.player
    if not pool.live:
        return w.width / 2
    columns = np.array([[e.X], [e.Y], [e.LAST_X], [e.HP]])
    x, y, last_x, hp = pool.cells[columns, pool.live_slots()].astype(float)
    x += (x - last_x) * (y - player.y) / SHOT_SPEED
    hittable = (hp < np.inf) & (y > player.y) & (y < w.height) & (x > 0) & (x < w.width)
    x = x[hittable]
    return float(x[abs(x - player.x).argmin()]) if len(x) else w.width / 2
