"""BulletML's directions, speeds and ramps, and how they become an ordinary bullet's motion.

A steady change of direction or speed is just a bullet's `turn` or `accel`, so the pool's own
kernels carry it out, and the thread sleeps until it ends.
"""

import numpy as np

from curtainfire.sim import columns as c
from curtainfire.sim.kernel import Doubles, Floats, Mask, inlined, kernel
from curtainfire.sim.trig import bearing, heading

from . import bytecode as b
from . import threads as t

SPEED_RAMP_NAP = 32
"""Frames after which a changing speed is set afresh, since float32 sums drift."""


@inlined
def _ramp(value: int) -> int:
    """Where the ramp of one of the body's values lies in a thread."""
    return t.RAMPS + (value - t.DIR) * t.RAMP_SIZE


@inlined
def vector(direction: float) -> tuple[float, float]:
    dy, dx = heading(direction if abs(direction) < 1e9 else np.fmod(direction, 360.0))
    return dx, dy


@kernel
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
    thread[ramp + t.START], thread[ramp + t.SPAN] = thread[t.CLOCK], max(term, 1.0)
    thread[ramp + t.FROM], thread[ramp + t.TO] = start, goal


@inlined
def _rate(thread: Doubles, value: int) -> float:
    ramp = _ramp(value)
    span = thread[ramp + t.SPAN]
    return float((thread[ramp + t.TO] - thread[ramp + t.FROM]) / span) if span else 0.0


@inlined
def apply_ramps(thread: Doubles, body: Doubles, now: int) -> bool:
    """Bring the body up to date, and say whether the thread had any ramp."""
    ramped = False
    for value in range(t.DIR, t.AY + 1):
        ramp = _ramp(value)
        if thread[ramp + t.SPAN]:
            ramped, elapsed = True, now - thread[ramp + t.START]
            if elapsed >= thread[ramp + t.SPAN]:
                body[value], thread[ramp + t.SPAN] = thread[ramp + t.TO], 0
            else:
                body[value] = thread[ramp + t.FROM] + _rate(thread, value) * elapsed
    return ramped


@inlined
def ramping(thread: Doubles) -> bool:
    spans = 0.0
    for value in range(t.DIR, t.AY + 1):
        spans += thread[_ramp(value) + t.SPAN]
    return spans > 0


@inlined
def _optional(cells: Floats, used: Mask, column: int, slot: int, one: float, two: float) -> None:
    """Write a pair of optional columns. Zeros do not wake idle ones."""
    if one or two:
        used[column] = used[column + 1] = True
    if used[column] or used[column + 1]:
        cells[column, slot], cells[column + 1, slot] = one, two


@kernel
def steer(thread: Doubles, cells: Floats, used: Mask, slot: int, now: int, late: bool) -> float:
    """Give a bullet its body's motion. Gives the first frame for which that does not hold.

    `late` says that a ramp has just been set on a clock that is behind, so it starts with a jump.
    """
    until = np.inf
    for value in range(t.DIR, t.AY + 1):
        span = thread[_ramp(value) + t.SPAN]
        if span:
            until = min(until, thread[_ramp(value) + t.START] + span)
    drifts = thread[t.AX] or thread[t.AY] or _rate(thread, t.AX) or _rate(thread, t.AY)
    if until < np.inf and (late or drifts or until <= now + 1):
        until, turn, accel = now + 1, 0.0, 0.0
    else:
        turn, accel = _rate(thread, t.DIR), _rate(thread, t.SPEED)
    # Flight turns and accelerates before it moves, so start one frame back.
    (dx, dy), speed = vector(thread[t.DIR] - turn), thread[t.SPEED] - accel
    if drifts:
        vx, vy = dx * speed + thread[t.AX], dy * speed - thread[t.AY]
        speed = np.sqrt(vx * vx + vy * vy)
        dx, dy = (vx / speed, vy / speed) if speed > 1e-100 else (dx, dy)
    cells[c.DX, slot], cells[c.DY, slot], cells[c.SPEED, slot] = dx, dy, speed
    sin, cos = vector(-turn) if turn else (0.0, 1.0)
    _optional(cells, used, c.TURN_COS, slot, cos - 1, sin)
    _optional(cells, used, c.ACCEL, slot, accel, np.inf if accel else 0.0)
    return min(until, now + SPEED_RAMP_NAP) if accel else until
