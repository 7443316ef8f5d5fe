"""Kernels for the rarer motions. Each runs before `fly`, and only while a bullet uses it."""

import numpy as np

from . import columns as c
from .arena import HEIGHT, MARGIN, PLAYER_X, PLAYER_Y, WIDTH
from .enemies import X as ENEMY_X
from .enemies import Y as ENEMY_Y
from .flight import ONE, ZERO, rotated
from .geometry import eased, outside
from .kernel import Doubles, Floats, Longs, Mask, inlined, kernel
from .pool import find
from .trig import heading

TINY = np.float32(1e-12)


@kernel
def ramp(cells: Floats, arena: Doubles, top: int, now: int) -> None:
    """Eased changes of speed."""
    ints = cells.view(np.int32)
    for i in range(top):
        if ints[c.RAMP_LEFT, i] and ints[c.WAKES, i] <= now:
            ints[c.RAMP_LEFT, i] -= 1
            done = eased(ints[c.RAMP_CURVE, i], 1 - ints[c.RAMP_LEFT, i] / ints[c.RAMP_SPAN, i])
            cells[c.SPEED, i] = cells[c.RAMP_TO, i] - cells[c.RAMP_BY, i] * (1 - done)


@kernel
def swing(cells: Floats, arena: Doubles, top: int, now: int) -> None:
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


@kernel
def home(cells: Floats, arena: Doubles, top: int, now: int) -> None:
    """Turn towards the player, by no more than the limit."""
    x, y, dx, dy = cells[c.X, :top], cells[c.Y], cells[c.DX], cells[c.DY]
    cos, sin, wakes = cells[c.HOME_COS], cells[c.HOME_SIN], cells[c.WAKES].view(np.int32)
    player_x, player_y = np.float32(arena[PLAYER_X]), np.float32(arena[PLAYER_Y])
    for i in range(len(x)):
        old_x, old_y, to_x, to_y = dx[i], dy[i], player_x - x[i], player_y - y[i]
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


@kernel
def fall(cells: Floats, arena: Doubles, top: int, now: int) -> None:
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


STEERERS = (
    (c.RAMP_LEFT, c.RAMP_LEFT, ramp),
    (c.SWING_LEFT, c.SWING_LEFT, swing),
    (c.HOME_COS, c.HOME_SIN, home),
    (c.PULL_X, c.PULL_Y, fall),
)
"""Each kernel, after the two columns either of which calls for it."""


@inlined
def _let_go(cells: Floats, arena: Doubles, i: int) -> None:
    """End an orbit: the bullet flies straight on, as it was going."""
    ints = cells.view(np.int32)
    vx = np.float64(cells[c.SPEED, i]) * cells[c.DX, i] + cells[c.CARRY_X, i]
    vy = np.float64(cells[c.SPEED, i]) * cells[c.DY, i] + cells[c.CARRY_Y, i]
    cells[c.SPEED, i] = speed = np.sqrt(vx * vx + vy * vy)
    if speed > TINY:
        cells[c.DX, i], cells[c.DY, i] = vx / speed, vy / speed
    for column in (c.ORBIT, c.CARRY_X, c.CARRY_Y, c.TURN_COS, c.TURN_SIN):
        ints[column, i] = 0
    if outside(cells[c.X, i], cells[c.Y, i], arena[WIDTH], arena[HEIGHT], arena[MARGIN]):
        ints[c.FLAGS, i] |= c.SPARED


@kernel
def release(cells: Floats, arena: Doubles, slots: Longs) -> None:
    for i in slots:
        if cells[c.ORBIT].view(np.int32)[i]:
            _let_go(cells, arena, i)


@kernel
def orbit(
    cells: Floats,
    alive: Mask,
    arena: Doubles,
    top: int,
    now: int,
    enemies: Floats,
    enemy_serial: Longs,
    enemy_alive: Mask,
    enemy_top: int,
) -> float:
    """Carry orbiting bullets with their pivot, and round it by their turn.

    Gives a bound on how far any was carried. Those whose enemy is gone are let go.
    """
    ints = cells.view(np.int32)
    anchor, slot, farthest = 0, -1, 0.0
    for i in range(top):
        if not (ints[c.ORBIT, i] and alive[i]):
            continue
        old_x, old_y = np.float64(cells[c.PIVOT_X, i]), np.float64(cells[c.PIVOT_Y, i])
        if ints[c.ORBIT, i] != c.AROUND_POINT:
            if ints[c.ORBIT, i] != anchor:
                anchor = ints[c.ORBIT, i]
                slot = find(enemy_serial, enemy_alive, enemy_top, anchor - 1)
            if slot < 0:
                _let_go(cells, arena, i)
                continue
            cells[c.PIVOT_X, i] = enemies[ENEMY_X, slot]
            cells[c.PIVOT_Y, i] = enemies[ENEMY_Y, slot]
        carry_x, carry_y = cells[c.PIVOT_X, i] - old_x, cells[c.PIVOT_Y, i] - old_y
        if ints[c.WAKES, i] <= now:
            arm_x, arm_y = cells[c.X, i] - old_x, cells[c.Y, i] - old_y
            carry_x += arm_x * cells[c.TURN_COS, i] - arm_y * cells[c.TURN_SIN, i]
            carry_y += arm_y * cells[c.TURN_COS, i] + arm_x * cells[c.TURN_SIN, i]
        cells[c.CARRY_X, i], cells[c.CARRY_Y, i] = carry_x, carry_y
        cells[c.X, i] += carry_x
        cells[c.Y, i] += carry_y
        farthest = max(farthest, abs(carry_x) + abs(carry_y))
    return farthest
