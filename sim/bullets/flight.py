"""The hot path: one frame of flight for a whole pool of bullets.

Branch-free loops, which LLVM vectorises, accelerate, turn and move a block of bullets, and flag
the few that are near the player, outside or out of time. Only those go on to `attend`.
"""

from typing import Any

import numpy as np

from ..core import arena as a
from ..core.kernel import Bytes, Doubles, Floats, Ints, Mask, direct, inlined
from . import columns as c
from .contact import ROUNDING, attend

SWEEP = 4096
"""Slots between rounds of `attend`."""
DUE, OUTSIDE = 1, 2
"""The flags: near the player or out of time; or else beyond a wall or the margin."""
MANY = SWEEP // 32
"""So many flagged in one sweep suggests that bullets with `edge="keep"` are outside."""
CACHED = 300_000
"""About how many bullets fit in the last-level cache."""
STRIDE, SHORT_STRIDE = 1024, 128
"""Slots that the loops share in the first-level cache. In a pool too large for any cache, short
strides keep all the columns streaming from memory at once, which is twice as fast."""
ZERO, HALF, ONE = np.float32(0), np.float32(0.5), np.float32(1)


@inlined
def rotated(dx: Any, dy: Any, cos_less_1: Any, sin: Any) -> tuple[Any, Any]:
    """A turned heading. One Newton step holds its length at 1."""
    x = dx + (dx * cos_less_1 - dy * sin)
    y = dy + (dy * cos_less_1 + dx * sin)
    scale = ONE + HALF * (ONE - (x * x + y * y))
    return x * scale, y * scale


@inlined
def accelerated(speed: Any, accel: Any, limit: Any) -> tuple[Any, Any]:
    """The next speed, and whether that is the limit."""
    reached = (accel != ZERO) & ((speed - limit) * (speed + accel - limit) <= ZERO)
    return (limit if reached else speed + accel), reached


@inlined
def accelerate(cells: Floats, wakes: Ints, start: int, stop: int, now: int) -> None:
    speed, accel = cells[c.SPEED, start:stop], cells[c.ACCEL, start:stop]
    limit = cells[c.LIMIT, start:stop]
    for i in range(len(speed)):
        old, change, awake = speed[i], accel[i], wakes[i] <= np.int32(now)
        new, reached = accelerated(old, change, limit[i])
        speed[i] = new if awake & (change != ZERO) else old
        accel[i] = ZERO if awake & reached else change


@inlined
def turn(cells: Floats, wakes: Ints, start: int, stop: int, now: int) -> None:
    dx, dy = cells[c.DX, start:stop], cells[c.DY, start:stop]
    cos, sin = cells[c.TURN_COS, start:stop], cells[c.TURN_SIN, start:stop]
    for i in range(len(dx)):
        old_x, old_y = dx[i], dy[i]
        x, y = rotated(old_x, old_y, cos[i], sin[i])
        active = ((sin[i] != ZERO) | (cos[i] != ZERO)) & (wakes[i] <= np.int32(now))
        dx[i], dy[i] = (x if active else old_x), (y if active else old_y)


@inlined
def move(
    cells: Floats,
    wakes: Ints,
    alive: Bytes,
    news: Bytes,
    start: int,
    arena: Doubles,
    margin: float,
    reach: float,
    now: int,
) -> None:
    """Move, and flag every live bullet that may need `attend`; a few too many does no harm."""
    xs, ys = cells[c.X, start:], cells[c.Y, start:]
    dx, dy = cells[c.DX, start:], cells[c.DY, start:]
    speeds, ends = cells[c.SPEED, start:], cells[c.ENDS, start:].view(np.int32)
    mid_x, mid_y = np.float32(arena[a.WIDTH] / 2), np.float32(arena[a.HEIGHT] / 2)
    half_x, half_y = mid_x + np.float32(margin - 0.1), mid_y + np.float32(margin - 0.1)
    player_x, player_y = np.float32(arena[a.PLAYER_X]), np.float32(arena[a.PLAYER_Y])
    for i in range(len(news)):
        speed = speeds[i]
        step = speed if wakes[i] <= np.int32(now) else ZERO
        xs[i], ys[i] = x, y = xs[i] + step * dx[i], ys[i] + step * dy[i]
        out = (abs(x - mid_x) > half_x) | (abs(y - mid_y) > half_y)
        off_x, off_y, within = x - player_x, y - player_y, np.float32(reach) + abs(speed)
        due = (off_x * off_x + off_y * off_y <= within * within) | (ends[i] == np.int32(now + 1))
        news[i] = alive[i] * np.uint8(DUE if due else OUTSIDE if out else 0)


@inlined
def _pass_over_kept(edges: Ints, news: Bytes) -> None:
    for i in range(len(news)):
        news[i] &= DUE if edges[i] == c.KEEP else DUE | OUTSIDE


@inlined
def advance(
    cells: Floats,
    used: Mask,
    alive: Mask,
    news: Bytes,
    arena: Doubles,
    start: int,
    stop: int,
    reach: float,
    now: int,
) -> None:
    # An idle column is all zeros, so its first slots, which are in cache, stand for all.
    wakes = cells[c.WAKES, start if used[c.WAKES] else 0 :].view(np.int32)
    if used[c.ACCEL]:
        accelerate(cells, wakes, start, stop, now)
    if used[c.TURN_SIN] or used[c.TURN_COS]:
        turn(cells, wakes, start, stop, now)
    living, margin = alive[start:].view(np.uint8), 0.0 if used[c.EDGE] else arena[a.MARGIN]
    move(cells, wakes, living, news[start:stop], start, arena, margin, reach, now)


@inlined
def list_flagged(ints: Ints, news: Bytes, start: int, stop: int, flagged: Ints) -> int:
    """Fill the rows of `flagged` with slots and their FLAGS, with no branch to mispredict."""
    words, slots, busy = news[start:stop].view(np.uint64), flagged[0], flagged[1]
    found = count = np.uint32(0)
    for word in range(len(words)):  # eight flags at a time, since nearly all are clear
        busy[found] = start + 8 * word
        found += np.uint32(words[word] != 0)
    for k in range(found):
        for place in range(8):
            slots[count] = slot = np.uint32(busy[k] + place)
            count += np.uint32(news[slot] != 0)
    for k in range(count):  # read here, their cache misses overlap
        flagged[1, k] = ints[c.FLAGS, np.uint32(slots[k])]
    return int(count)


@direct
def fly(
    cells: Floats,
    used: Mask,
    alive: Mask,
    news: Bytes,
    flagged: Ints,
    looks: Doubles,
    arena: Doubles,
    first: int,
    top: int,
    reach: float,
    extent: float,
    now: int,
) -> tuple[int, int, int]:
    """Move, collide and cull the slots from `first` up to `top`, and leave what happened in `news`.

    `reach` bounds how far a hitbox's path extends from a bullet, apart from its speed, and
    `extent` how far a picture does, so most flagged bullets need not read their own sizes.
    Gives the number that died, the new grazes, and the slot of a bullet that hit, or -1.
    """
    ints, stride = cells.view(np.int32), STRIDE if top < CACHED else SHORT_STRIDE
    top = (top + 15) & -16  # whole cache lines: the slots above are dead, and no end is ragged
    died, grazes, culprit, kept = 0, 0, -1, False
    hit_range = arena[a.PLAYER_RADIUS] + abs(arena[a.MOVED_X]) + abs(arena[a.MOVED_Y])
    graze_range = reach + ROUNDING + max(hit_range, a.GRAZE_RADIUS)
    hit_range += reach + ROUNDING
    for start in range(first, top, SWEEP):
        stop = min(start + SWEEP, top)
        for low in range(start, stop, stride):
            high = min(low + stride, stop)
            advance(cells, used, alive, news, arena, low, high, graze_range, now)
        if kept:
            _pass_over_kept(ints[c.EDGE, start:], news[start:stop])
        count = list_flagged(ints, news, start, stop, flagged)
        kept |= used[c.EDGE] and count > MANY
        for k in range(count):
            slot: Any = np.uint32(flagged[0, k])  # unsigned, so that indexing need not wrap round
            near = hit_range if flagged[1, k] & c.GRAZED else graze_range
            news[slot] = what = attend(cells, ints, used, looks, arena, slot, near, extent, now)
            alive[slot] = lives = not what & (c.ENDED | c.CULLED)
            died += not lives
            grazes += what & c.GRAZE
            culprit = max(culprit, flagged[0, k]) if what & c.HIT else culprit
    return died, grazes, culprit
