"""Writing the columns that count frames: delays, pauses, lives and eased changes."""

from typing import Any

import numpy as np

from ..core.kernel import Longs
from . import columns as c
from .bullet_pool import BulletPool

Slots = slice | Longs


def put(pool: BulletPool, column: int, slots: Slots, value: Any) -> None:
    """Write to an optional float column; a plain zero does not wake an idle one."""
    if type(value) is np.ndarray:
        pool.use(column)[slots] = value
    elif value or pool.used[column]:
        pool.use(column)[slots] = value + 0.0  # -0.0 becomes what an idle column would have held


def put_int(pool: BulletPool, column: int, slots: Slots, value: Any) -> None:
    if type(value) is np.ndarray or value or pool.used[column]:
        pool.use(column, True)[slots] = value


def not_before_now(pool: BulletPool, column: int, slots: Slots) -> Any:
    now = pool.arena.frame
    return np.maximum(pool.ints[column][slots], now) if pool.used[column] else now


def next_move(pool: BulletPool, slots: Slots) -> Any:
    return not_before_now(pool, c.WAKES, slots)


def delay(pool: BulletPool, slots: Slots, frames: Any) -> None:
    _sleep(pool, slots, not_before_now(pool, c.RESUMES, slots) + np.int32(frames))


def pause(pool: BulletPool, slots: Slots, frames: Any) -> None:
    """Hold bullets for `frames` from now. What is left of a delay comes after that."""
    resumes = pool.arena.frame + np.int32(frames)
    _sleep(pool, slots, resumes + (next_move(pool, slots) - not_before_now(pool, c.RESUMES, slots)))
    put_int(pool, c.RESUMES, slots, resumes)


def life(pool: BulletPool, slots: Slots, moves: Any) -> None:
    pool.ints[c.ENDS][slots] = (next_move(pool, slots) + moves) * (moves > 0)


def _sleep(pool: BulletPool, slots: Slots, wakes: Any) -> None:
    shift, ints = wakes - next_move(pool, slots), pool.ints  # time stands still for a sleeper
    ints[c.BORN][slots] += shift
    ints[c.ENDS][slots] += shift * (ints[c.ENDS][slots] != 0)
    put_int(pool, c.WAKES, slots, wakes * (wakes > pool.arena.frame))


def ease(pool: BulletPool, slots: Longs, frames: int, curve: int, speed: Any, by: Any) -> None:
    """Start an eased change to `speed`, and one of the heading `by` some degrees, where given."""
    timers = []
    if speed is not None:
        put(pool, c.RAMP_BY, slots, speed - pool.cells[c.SPEED][slots])
        put(pool, c.RAMP_TO, slots, speed)
        timers.append((c.RAMP_LEFT, c.RAMP_SPAN, c.RAMP_CURVE, c.ACCEL, c.LIMIT))
    if by is not None:
        put(pool, c.SWING_BY, slots, by)
        timers.append((c.SWING_LEFT, c.SWING_SPAN, c.SWING_CURVE, c.TURN_COS, c.TURN_SIN))
    for timer in timers:  # it takes the place of the last two columns' motion
        for column, value in zip(timer, (frames, frames, curve, 0, 0), strict=True):
            put_int(pool, column, slots, value)
