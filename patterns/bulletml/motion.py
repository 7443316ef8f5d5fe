"""BulletML's directions, speeds and ramps, and how they become an ordinary bullet's motion.

A steady change of direction or speed is just a bullet's `turn` or `accel`, so the pool's own
kernels carry it out, and the thread sleeps until it ends. With an `<accel>` the velocity is a sum
of two, which changes steadily unless the bullet turns: `drift` sees to those, and they sleep too.
"""

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.core.kernel import Doubles, Floats, Longs, Mask, apart, inlined
from curtainfire.sim.core.pool import follow
from curtainfire.sim.core.trig import bearing, heading

from . import bytecode as b
from . import memory as m

SPEED_REFRESH = 32
"""Frames after which a changing speed is set afresh, since float32 sums stray."""

# A row of `drifts`: a bullet's serial and last known slot, and its velocity between two ages.
BULLET, SLOT, SINCE, UNTIL, VX, VY, GAIN_X, GAIN_Y, DRIFT_WIDTH = range(9)


@inlined
def _ramp(value: int) -> int:
    """Where the ramp of one of the body's values lies in a thread."""
    return m.RAMPS + (value - m.DIR) * m.RAMP_SIZE


@inlined
def vector(direction: float) -> tuple[float, float]:
    dy, dx = heading(direction if abs(direction) < 1e9 else np.fmod(direction, 360.0))
    return dx, dy


@inlined
def aim(to_x: float, to_y: float) -> float:
    return bearing(to_y, to_x)


@inlined
def direction_of(
    kind: int, value: float, own: float, last: float, to_x: float, to_y: float
) -> float:
    """What a `<direction>` means, from 0 to 360, for a body that is (to_x, to_y) off target."""
    if kind == b.RELATIVE:
        value += own
    elif kind == b.SEQUENCE:
        value = aim(to_x, to_y) if np.isnan(last) else value + last
    elif kind == b.AIM:
        value += aim(to_x, to_y)
    if abs(value) > 720:
        value = np.fmod(value, 360.0) + (360 if value > 0 else 0)
    while value < 0:
        value += 360
    return value - 360 if value > 360 else value


@inlined
def speed_of(kind: int, value: float, own: float, last: float) -> float:
    if kind == b.SEQUENCE:
        return 1.0 if np.isnan(last) else value + last
    return value + own if kind == b.RELATIVE else value


@inlined
def short_way(start: float, goal: float) -> float:
    """Where a turn to `goal` ends. It takes off at most one full turn, as libbulletml does."""
    direct = goal - start
    other = direct - 360 if direct > 0 else direct + 360
    return start + (direct if abs(direct) < abs(other) else other)


@inlined
def set_ramp(thread: Doubles, value: int, term: float, start: float, goal: float) -> None:
    ramp = _ramp(value)
    thread[ramp + m.START], thread[ramp + m.SPAN] = thread[m.CLOCK], max(term, 1.0)
    thread[ramp + m.FROM], thread[ramp + m.TO] = start, goal


@inlined
def _rate(thread: Doubles, value: int) -> float:
    ramp = _ramp(value)
    span = thread[ramp + m.SPAN]
    return float((thread[ramp + m.TO] - thread[ramp + m.FROM]) / span) if span else 0.0


@inlined
def apply_ramps(thread: Doubles, body: Doubles, now: int) -> bool:
    """Bring the body up to date, and say whether the thread had any ramp."""
    ramped = False
    for value in range(m.DIR, m.AY + 1):
        ramp = _ramp(value)
        if thread[ramp + m.SPAN]:
            ramped, elapsed = True, now - thread[ramp + m.START]
            if elapsed >= thread[ramp + m.SPAN]:
                body[value], thread[ramp + m.SPAN] = thread[ramp + m.TO], 0
            else:
                body[value] = thread[ramp + m.FROM] + _rate(thread, value) * elapsed
    return ramped


@inlined
def postpone(thread: Doubles) -> None:
    """By one frame."""
    thread[m.BORN] += 1
    thread[m.CLOCK] += 1
    for value in range(m.DIR, m.AY + 1):
        thread[_ramp(value) + m.START] += 1


@inlined
def ramping(thread: Doubles) -> bool:
    spans = 0.0
    for value in range(m.DIR, m.AY + 1):
        spans += thread[_ramp(value) + m.SPAN]
    return spans > 0


@inlined
def _optional(cells: Floats, used: Mask, column: int, slot: int, one: float, two: float) -> None:
    """Write a pair of optional columns. Zeros do not wake idle ones."""
    if one or two:
        used[column] = used[column + 1] = True
    if used[column] or used[column + 1]:
        cells[column, slot], cells[column + 1, slot] = one, two


@inlined
def _set_velocity(cells: Floats, slot: int, vx: float, vy: float) -> None:
    cells[c.SPEED, slot] = speed = np.sqrt(vx * vx + vy * vy)
    if speed > 1e-100:
        cells[c.DX, slot], cells[c.DY, slot] = vx / speed, vy / speed


@inlined
def steer(
    thread: Doubles,
    drifts: Doubles,
    counters: Longs,
    cells: Floats,
    used: Mask,
    bullet: int,
    now: int,
    wake: float,
    late: bool,
) -> float:
    """Give a bullet its body's motion. Gives the frame in which its thread must wake.

    `late` says that a ramp has just been set on a clock that is behind, so it starts with a jump.
    """
    slot = int(thread[m.SLOT])
    for value in range(m.DIR, m.AY + 1):
        span = thread[_ramp(value) + m.SPAN]
        if span:
            wake = min(wake, now + 1 if late else thread[_ramp(value) + m.START] + span)
    turn = accel = pull_x = pull_y = 0.0
    if wake > now + 1:
        turn, accel = _rate(thread, m.DIR), _rate(thread, m.SPEED)
        pull_x, pull_y = _rate(thread, m.AX), _rate(thread, m.AY)
    combined = thread[m.AX] != 0 or thread[m.AY] != 0 or pull_x != 0 or pull_y != 0
    # Flight turns and accelerates before it moves, so those start one frame back.
    (dx, dy), speed = vector(thread[m.DIR] - (0.0 if combined else turn)), thread[m.SPEED]
    cells[c.DX, slot], cells[c.DY, slot], cells[c.SPEED, slot] = dx, dy, speed - accel
    if combined:
        vx, vy = dx * speed + thread[m.AX], dy * speed - thread[m.AY]
        _set_velocity(cells, slot, vx, vy)
        if turn:
            wake = now + 1
        elif accel or pull_x or pull_y:
            row = drifts[counters[m.DRIFTING]]
            counters[m.DRIFTING] += 1
            row[BULLET], row[SLOT] = bullet, slot
            row[SINCE], row[UNTIL] = now - thread[m.BORN], wake - thread[m.BORN]
            row[VX], row[VY] = vx, vy
            row[GAIN_X], row[GAIN_Y] = dx * accel + pull_x, dy * accel - pull_y
        turn = accel = 0.0
    sin, cos = vector(-turn) if turn else (0.0, 1.0)
    _optional(cells, used, c.TURN_COS, slot, cos - 1, sin)
    _optional(cells, used, c.ACCEL, slot, accel, np.inf if accel else 0.0)
    return min(wake, now + SPEED_REFRESH) if accel else wake


@apart
def drift(
    drifts: Doubles, count: int, cells: Floats, serial: Longs, alive: Mask, top: int, now: int
) -> int:
    """Set the velocity of each drifting bullet. Gives how many of them are left."""
    kept, ints = 0, cells.view(np.int32)
    for place in range(count):
        row = drifts[place]
        slot = follow(serial, alive, top, int(row[BULLET]), int(row[SLOT]))
        age = max(now, ints[c.WAKES, slot]) - ints[c.BORN, slot]
        if slot >= 0 and age < row[UNTIL]:
            elapsed = age - row[SINCE]
            vx, vy = row[VX] + row[GAIN_X] * elapsed, row[VY] + row[GAIN_Y] * elapsed
            if ints[c.WAKES, slot] <= now:
                _set_velocity(cells, slot, vx, vy)
            for column in range(DRIFT_WIDTH):
                drifts[kept, column] = row[column]
            drifts[kept, SLOT] = slot
            kept += 1
    return kept
