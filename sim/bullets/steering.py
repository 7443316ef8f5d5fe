"""Kernels for the rarer motions. Each runs before `fly`, and only while a bullet uses it."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..actors import enemy_pool as e
from ..core.anchors import NEAREST, POINT, locate
from ..core.arena import PLAYER_X, PLAYER_Y
from ..core.geometry import eased
from ..core.kernel import Doubles, Floats, Mask, direct, inlined
from ..core.pool import View
from ..core.trig import heading
from . import columns as c
from .flight import ONE, ZERO, rotated

TINY = np.float32(1e-12)


@direct
def ramp(cells: Floats, used: Mask, arena: Doubles, top: int, now: int) -> None:
    """Eased changes of speed."""
    ints = cells.view(np.int32)
    speed, by, goal, wakes = cells[c.SPEED, :top], cells[c.RAMP_BY], cells[c.RAMP_TO], ints[c.WAKES]
    lefts, span, curve = ints[c.RAMP_LEFT], ints[c.RAMP_SPAN], ints[c.RAMP_CURVE]
    for i in range(len(speed)):
        old, left = speed[i], lefts[i]
        new = np.float32(goal[i] - by[i] * (1 - eased(curve[i], 1 - (left - 1) / span[i])))
        active = (left > 0) & (wakes[i] <= now)
        speed[i], lefts[i] = (new if active else old), left - active


@direct
def swing(cells: Floats, used: Mask, arena: Doubles, top: int, now: int) -> None:
    """Eased changes of heading."""
    ints = cells.view(np.int32)
    dx, dy, by, wakes = cells[c.DX, :top], cells[c.DY], cells[c.SWING_BY], ints[c.WAKES]
    lefts, span, curve = ints[c.SWING_LEFT], ints[c.SWING_SPAN], ints[c.SWING_CURVE]
    for i in range(len(dx)):
        old_x, old_y, left, each = dx[i], dy[i], lefts[i], 1 / max(span[i], 1)
        share = eased(curve[i], 1 - (left - 1) * each) - eased(curve[i], 1 - left * each)
        cos, sin = heading(by[i] * share)
        x, y = rotated(old_x, old_y, np.float32(cos - 1), np.float32(sin))
        active = (left > 0) & (wakes[i] <= now)
        dx[i], dy[i], lefts[i] = (x if active else old_x), (y if active else old_y), left - active


@direct
def home(cells: Floats, used: Mask, arena: Doubles, top: int, now: int) -> None:
    """Turn towards the target or the player, by no more than the limit."""
    # Two loops, since even a masked load is very slow on an idle column, which has no memory yet.
    if used[c.TARGET]:
        _home(cells, arena, top, now, True)
    else:
        _home(cells, arena, top, now, False)


@inlined
def _home(cells: Floats, arena: Doubles, top: int, now: int, targeted: bool) -> None:
    x, y, dx, dy = cells[c.X, :top], cells[c.Y], cells[c.DX], cells[c.DY]
    cos, sin, wakes = cells[c.HOME_COS], cells[c.HOME_SIN], cells[c.WAKES].view(np.int32)
    player_x, player_y = np.float32(arena[PLAYER_X]), np.float32(arena[PLAYER_Y])
    target = cells[c.TARGET].view(np.int32)
    target_x, target_y = cells[c.TARGET_X], cells[c.TARGET_Y]
    for i in range(len(x)):
        to_x, to_y = player_x, player_y
        if targeted and target[i]:
            to_x, to_y = target_x[i], target_y[i]
        old_x, old_y, to_x, to_y = dx[i], dy[i], to_x - x[i], to_y - y[i]
        distance = np.sqrt(to_x * to_x + to_y * to_y)
        to_x, to_y = to_x / distance, to_y / distance
        side = sin[i] if old_x * to_y >= old_y * to_x else -sin[i]
        new_x, new_y = rotated(old_x, old_y, cos[i], side)
        # Compare chords, not cosines, which round to 1 for small angles.
        chord = (to_x - old_x) * (to_x - old_x) + (to_y - old_y) * (to_y - old_y)
        close = chord <= -(cos[i] + cos[i])
        active = (cos[i] != ZERO) & (wakes[i] <= now) & (distance > TINY) & (distance < np.inf)
        dx[i] = (to_x if close else new_x) if active else old_x
        dy[i] = (to_y if close else new_y) if active else old_y


@direct
def fall(cells: Floats, used: Mask, arena: Doubles, top: int, now: int) -> None:
    """Add gravity and wind to the velocity, and turn that back into heading and speed."""
    speed, dx, dy = cells[c.SPEED, :top], cells[c.DX], cells[c.DY]
    pull_x, pull_y, wakes = cells[c.PULL_X], cells[c.PULL_Y], cells[c.WAKES].view(np.int32)
    for i in range(len(speed)):
        old, old_x, old_y = speed[i], dx[i], dy[i]
        vx, vy = old * old_x + pull_x[i], old * old_y + pull_y[i]
        new = np.sqrt(vx * vx + vy * vy) * (-ONE if old < ZERO else ONE)
        active = ((pull_x[i] != ZERO) | (pull_y[i] != ZERO)) & (wakes[i] <= now)
        moving = active & (abs(new) > TINY)
        speed[i] = new if active else old
        dx[i], dy[i] = (vx / new if moving else old_x), (vy / new if moving else old_y)


@direct
def drag(cells: Floats, used: Mask, arena: Doubles, top: int, now: int) -> None:
    speed, share, wakes = cells[c.SPEED, :top], cells[c.DRAG], cells[c.WAKES].view(np.int32)
    for i in range(len(speed)):
        old, active = speed[i], (share[i] != ZERO) & (wakes[i] <= now)
        slower = old * (ONE - share[i])
        # It comes to rest, since the tiniest floats are very slow to work with.
        speed[i] = (slower if abs(slower) > TINY else ZERO) if active else old


@lru_cache
def steerers(used: bytes) -> list[Callable[[Floats, Mask, Doubles, int, int], None]]:
    """The kernels, in order, that a pool needs while it uses those columns."""
    needed = {
        ramp: used[c.RAMP_LEFT],
        swing: used[c.SWING_LEFT],
        home: used[c.HOME_COS] or used[c.HOME_SIN],
        fall: used[c.PULL_X] or used[c.PULL_Y],
        drag: used[c.DRAG],
    }
    return [steer for steer in needed if needed[steer]]


@inlined
def _nearest(enemies: View, x: float, y: float) -> tuple[float, float]:
    cells, _, alive, top, _ = enemies
    least, best = np.inf, (np.inf, np.inf)
    for i in range(top):
        off_x, off_y = np.float64(cells[e.X, i]) - x, np.float64(cells[e.Y, i]) - y
        if alive[i] and cells[e.HP, i] < np.inf and off_x * off_x + off_y * off_y < least:
            least, best = off_x * off_x + off_y * off_y, (x + off_x, y + off_y)
    return best


@direct
def find_targets(bullets: View, enemies: View) -> None:
    """Note where each homing bullet's target is. One that is gone is infinitely far away."""
    cells, _, alive, top, _ = bullets
    targets, last, x, y = cells[c.TARGET].view(np.int32), 0, 0.0, 0.0
    for i in range(top):
        if alive[i] and targets[i] and targets[i] != POINT:
            if targets[i] == NEAREST:
                x, y = _nearest(enemies, cells[c.X, i], cells[c.Y, i])
            elif targets[i] != last:
                slot, x, y = locate(targets[i], enemies, bullets)
                x = x if slot >= 0 else np.inf
            cells[c.TARGET_X, i], cells[c.TARGET_Y, i], last = x, y if x < np.inf else 0, targets[i]
