"""Orbits: bullets that are carried along with a point, an enemy or a bullet, and round it."""

import numpy as np

from ..core.anchors import POINT, locate
from ..core.arena import HEIGHT, MARGIN, WIDTH
from ..core.geometry import outside
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, direct, inlined, kernel
from ..core.pool import View
from . import columns as c
from .flight import accelerated, rotated
from .steering import TINY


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
    cells: Floats,
    alive: Mask,
    start: int,
    follows: bool,
    pivot: tuple[float, float],
    now: int,
) -> int:
    """Carry a run of bullets round their pivot, which `follows` to a new one or else stays."""
    x, y, wakes = cells[c.X, start:], cells[c.Y, start:], cells[c.WAKES, start:].view(np.int32)
    pivot_x, pivot_y = cells[c.PIVOT_X, start:], cells[c.PIVOT_Y, start:]
    carried_x, carried_y = cells[c.CARRY_X, start:], cells[c.CARRY_Y, start:]
    cos, sin, farthest = cells[c.TURN_COS, start:], cells[c.TURN_SIN, start:], 0
    resumes = cells[c.RESUMES, start:].view(np.int32)
    for i in range(len(alive)):
        old_x, old_y = np.float64(pivot_x[i]), np.float64(pivot_y[i])
        new_x, new_y = (pivot[0] if follows else old_x), (pivot[1] if follows else old_y)
        arm_x, arm_y, awake = x[i] - old_x, y[i] - old_y, wakes[i] <= now
        round_x, round_y = arm_x * cos[i] - arm_y * sin[i], arm_y * cos[i] + arm_x * sin[i]
        carry_x = new_x - old_x + (round_x if awake else 0.0)
        carry_y = new_y - old_y + (round_y if awake else 0.0)
        pivot_x[i], pivot_y[i] = new_x, new_y
        held, at_x, at_y = resumes[i] > now, x[i], y[i]
        last_x, last_y = carried_x[i], carried_y[i]
        carried_x[i], carried_y[i] = (last_x if held else carry_x), (last_y if held else carry_y)
        x[i], y[i] = (at_x if held else at_x + carry_x), (at_y if held else at_y + carry_y)
        # A whole number, since LLVM will not vectorise a maximum of floats.
        farthest = max(farthest, int(abs(carry_x) + abs(carry_y) + 1) * alive[i])
    return farthest


@inlined
def _after_flight(cells: Floats, i: int, now: int) -> tuple[float, float]:
    """Where this frame's flight will take a bullet, so that its moons do not lag behind."""
    if cells[c.WAKES].view(np.int32)[i] > now:
        return cells[c.X, i], cells[c.Y, i]
    speed, _ = accelerated(cells[c.SPEED, i], cells[c.ACCEL, i], cells[c.LIMIT, i])
    dx, dy = rotated(cells[c.DX, i], cells[c.DY, i], cells[c.TURN_COS, i], cells[c.TURN_SIN, i])
    return cells[c.X, i] + speed * dx, cells[c.Y, i] + speed * dy


@inlined
def _run_length(values: Ints) -> int:
    """How many in a row are the same as the first. Whole blocks are compared at once."""
    count, differ = 1, np.int32(0)
    while count + 16 <= len(values) and not differ:
        block = values[count:]
        for i in range(16):
            differ = np.int32(differ | block[i] ^ values[0])
        count += 0 if differ else 16
    while count < len(values) and values[count] == values[0]:
        count += 1
    return count


@direct
def orbit(bullets: View, enemies: View, arena: Doubles, now: int) -> float:
    """Carry orbiting bullets with their pivot, and round it by their turn.

    Gives a bound on how far any was carried. Those whose enemy or bullet is gone are let go.
    """
    cells, _, alive, top, _ = bullets
    orbits = cells[c.ORBIT].view(np.int32)
    start, farthest = 0, 0
    while start < top:
        # A volley's bullets are side by side, and share an anchor.
        anchor, stop = orbits[start], start + _run_length(orbits[start:top])
        slot, x, y = locate(anchor, enemies, bullets) if anchor else (-1, cells[0, 0], cells[1, 0])
        follows = slot >= 0 and anchor != POINT
        if follows or anchor == POINT:
            pivot = _after_flight(cells, slot, now) if follows and anchor < 0 else (x, y)
            carried = _carry(cells, alive[start:stop], start, follows, pivot, now)
            farthest = max(farthest, carried)
        elif anchor:
            for i in range(start, stop):
                _let_go(cells, arena, i)
        start = stop
    return float(farthest)
