"""Kernels for the rarer motions. Each runs before `fly`, and only while a bullet uses it."""

import numpy as np

from ..actors.enemies import X as ENEMY_X
from ..actors.enemies import Y as ENEMY_Y
from ..core.arena import HEIGHT, MARGIN, PLAYER_X, PLAYER_Y, WIDTH
from ..core.geometry import eased, outside
from ..core.kernel import Doubles, Floats, Longs, Mask, inlined, kernel
from ..core.pool import find
from ..core.trig import heading
from . import columns as c
from .flight import ONE, ZERO, rotated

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
def _carry(
    cells: Floats, alive: Mask, start: int, follows: bool, pivot: tuple[float, float], now: int
) -> int:
    """Carry a run of bullets round their pivot, which `follows` to a new one or else stays."""
    x, y, wakes = cells[c.X, start:], cells[c.Y, start:], cells[c.WAKES, start:].view(np.int32)
    pivot_x, pivot_y = cells[c.PIVOT_X, start:], cells[c.PIVOT_Y, start:]
    carried_x, carried_y = cells[c.CARRY_X, start:], cells[c.CARRY_Y, start:]
    cos, sin, farthest = cells[c.TURN_COS, start:], cells[c.TURN_SIN, start:], 0
    for i in range(len(alive)):
        old_x, old_y = np.float64(pivot_x[i]), np.float64(pivot_y[i])
        new_x, new_y = (pivot[0] if follows else old_x), (pivot[1] if follows else old_y)
        arm_x, arm_y, awake = x[i] - old_x, y[i] - old_y, wakes[i] <= now
        round_x, round_y = arm_x * cos[i] - arm_y * sin[i], arm_y * cos[i] + arm_x * sin[i]
        carry_x = new_x - old_x + (round_x if awake else 0.0)
        carry_y = new_y - old_y + (round_y if awake else 0.0)
        pivot_x[i], pivot_y[i], carried_x[i], carried_y[i] = new_x, new_y, carry_x, carry_y
        x[i], y[i] = x[i] + carry_x, y[i] + carry_y
        # A whole number, since LLVM will not vectorise a maximum of floats.
        farthest = max(farthest, int(abs(carry_x) + abs(carry_y) + 1) * alive[i])
    return farthest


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
    orbits = cells[c.ORBIT].view(np.int32)
    start, farthest = 0, 0
    while start < top:
        # A volley's bullets are side by side, and share an anchor.
        anchor, stop = orbits[start], start + 1
        while stop < top and orbits[stop] == anchor:
            stop += 1
        slot = find(enemy_serial, enemy_alive, enemy_top, anchor - 1) if anchor > 0 else -1
        if slot >= 0 or anchor == c.AROUND_POINT:
            pivot = enemies[ENEMY_X, max(slot, 0)], enemies[ENEMY_Y, max(slot, 0)]
            farthest = max(farthest, _carry(cells, alive[start:stop], start, slot >= 0, pivot, now))
        elif anchor:
            for i in range(start, stop):
                _let_go(cells, arena, i)
        start = stop
    return float(farthest)
