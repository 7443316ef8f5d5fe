"""What happens to one flagged bullet: it hits or grazes, meets a wall, ends, or is culled."""

from typing import Any

import numpy as np

from ..core import arena as a
from ..core.catalog import LOOK_EXTENT, LOOK_RADIUS, LOOK_STRETCH
from ..core.geometry import Segment, gap_squared, leaving, outside, shifted, swept_gap_squared
from ..core.kernel import Doubles, Floats, Ints, Mask, apart, inlined
from . import columns as c

SPARED_FRAMES = 600
ROUNDING = 0.01
"""More than the error in a position that is worked back from the bullet's last move."""


@inlined
def optional(table: Any, used: Mask, column: int, slot: int) -> Any:
    """A cell of an optional column. An idle one is all zeros, and its first cell is in cache."""
    return table[column, slot if used[column] else 0]


@inlined
def delay_left(ints: Ints, used: Mask, slot: int, now: int) -> int:
    """Frames from `now` until a delayed bullet can hit. One that is only paused can at once."""
    wakes = optional(ints, used, c.WAKES, slot)
    return max(wakes - now, 0) if wakes > optional(ints, used, c.RESUMES, slot) else 0


@inlined
def last_move(cells: Floats, used: Mask, slot: int) -> tuple[float, float]:
    """How far a bullet that was awake went in the last frame."""
    speed = np.float64(cells[c.SPEED, slot])
    x = speed * cells[c.DX, slot] + optional(cells, used, c.CARRY_X, slot)
    y = speed * cells[c.DY, slot] + optional(cells, used, c.CARRY_Y, slot)
    return x + optional(cells, used, c.SHIFT_X, slot), y + optional(cells, used, c.SHIFT_Y, slot)


@inlined
def hitbox(cells: Floats, ints: Ints, used: Mask, looks: Doubles, slot: int) -> tuple[float, float]:
    """A bullet's hit radius, and how far the hitbox's centre line reaches ahead and behind."""
    radius = optional(cells, used, c.RADIUS, slot)
    if radius:
        return np.float64(radius), 0.0
    look, size = ints[c.LOOK, slot], 1.0 + optional(cells, used, c.SWELL, slot)
    stretch = 0.0 if optional(cells, used, c.SPIN, slot) else looks[look, LOOK_STRETCH]
    return looks[look, LOOK_RADIUS] * size, stretch * size


@inlined
def centre_line(cells: Floats, slot: int, stretch: float) -> Segment:
    """From the tail of a bullet's hitbox to its nose."""
    x, y = np.float64(cells[c.X, slot]), np.float64(cells[c.Y, slot])
    ahead_x, ahead_y = stretch * cells[c.DX, slot], stretch * cells[c.DY, slot]
    return x - ahead_x, y - ahead_y, x + ahead_x, y + ahead_y


@inlined
def path(line: Segment, went_x: float, went_y: float) -> Segment:
    """From where the trailing end of a centre line was before a move, to its leading end."""
    x0, y0, x1, y1 = line
    if (x1 - x0) * went_x + (y1 - y0) * went_y < 0:
        return x1 - went_x, y1 - went_y, x0, y0
    return x0 - went_x, y0 - went_y, x1, y1


@inlined
def _near(cells: Floats, arena: Doubles, slot: int, reach: float) -> bool:
    x, y = cells[c.X, slot] - arena[a.PLAYER_X], cells[c.Y, slot] - arena[a.PLAYER_Y]
    reach += abs(cells[c.SPEED, slot])
    return bool(x * x + y * y <= reach * reach)


@inlined
def _touch(
    cells: Floats, ints: Ints, used: Mask, looks: Doubles, arena: Doubles, slot: int, awake: bool
) -> int:
    """HIT and GRAZE bits. A graze follows the bullet's last move, and a hit the player's too."""
    if ints[c.FLAGS, slot] & c.HARMLESS:
        return 0
    radius, stretch = hitbox(cells, ints, used, looks, slot)
    line = shifted(centre_line(cells, slot, stretch), -arena[a.PLAYER_X], -arena[a.PLAYER_Y])
    went_x, went_y = last_move(cells, used, slot) if awake else (0.0, 0.0)
    touch, gap = 0, gap_squared(*line, 0.0, 0.0)
    if not ints[c.FLAGS, slot] & c.GRAZED:
        passed = min(gap, gap_squared(*path(line, went_x, went_y), 0.0, 0.0))
        if passed <= (radius + a.GRAZE_RADIUS) * (radius + a.GRAZE_RADIUS):
            touch = c.GRAZE
            ints[c.FLAGS, slot] |= c.GRAZED
    went_x, went_y = went_x - arena[a.MOVED_X], went_y - arena[a.MOVED_Y]
    reach = radius + arena[a.PLAYER_RADIUS]
    farthest = reach + abs(went_x) + abs(went_y)
    if reach * reach < gap <= farthest * farthest:  # only then can the way here matter
        if stretch and arena[a.SWEPT]:  # it may be going sideways
            gap = swept_gap_squared(shifted(line, -went_x, -went_y), line)
        else:
            gap = gap_squared(*path(line, went_x, went_y), 0.0, 0.0)
    return touch | c.HIT if gap <= reach * reach else touch


@apart
def _cross_wall(cells: Floats, used: Mask, slot: int, axis: int, size: float, edge: int) -> bool:
    """Apply `edge` along one axis (0 is x, 1 is y); say whether the bullet met a wall there."""
    at = np.float64(cells[c.X + axis, slot])
    went = cells[c.SPEED, slot] * cells[c.DX + axis, slot]
    went += optional(cells, used, c.SHIFT_X + axis, slot)
    if at < 0 and went < 0 and at - went >= -ROUNDING and edge & (c.LEFT << 2 * axis):
        wall = 0.0
    elif at > size and went > 0 and at - went <= size + ROUNDING and edge & (c.RIGHT << 2 * axis):
        wall = size
    else:
        return False
    if edge & c.EDGE_MODE == c.BOUNCE:
        at = 2 * wall - at
        cells[c.DX + axis, slot] = -cells[c.DX + axis, slot]
    elif edge & c.EDGE_MODE == c.WRAP:
        at += size - 2 * wall
    cells[c.X + axis, slot] = min(max(at, 0.0), size)
    return True


@inlined
def _culled(
    cells: Floats,
    ints: Ints,
    used: Mask,
    looks: Doubles,
    arena: Doubles,
    slot: int,
    extent: float,
    now: int,
) -> bool:
    x, y = cells[c.X, slot], cells[c.Y, slot]
    width, height, margin = arena[a.WIDTH], arena[a.HEIGHT], arena[a.MARGIN]
    if not outside(x, y, width, height, margin):
        return False
    if ints[c.FLAGS, slot] & c.SPARED:
        went_x, went_y = last_move(cells, used, slot)
        young = now + 1 - ints[c.BORN, slot] <= SPARED_FRAMES
        if outside(x - went_x, y - went_y, width, height, margin) and (young or ints[c.ENDS, slot]):
            return False
    if extent > margin:
        size = 1.0 + optional(cells, used, c.SWELL, slot)
        seen = looks[ints[c.LOOK, slot], LOOK_EXTENT] * size
        margin = max(margin, seen, optional(cells, used, c.RADIUS, slot))
    pull_x, pull_y = optional(cells, used, c.PULL_X, slot), optional(cells, used, c.PULL_Y, slot)
    if leaving(x, y, pull_x, pull_y, width, height, margin):
        return True
    ints[c.FLAGS, slot] &= ~c.SPARED  # it has been in
    return False


@inlined
def attend(
    cells: Floats,
    ints: Ints,
    used: Mask,
    looks: Doubles,
    arena: Doubles,
    slot: int,
    reach: float,
    extent: float,
    now: int,
) -> int:
    """Gives the bits of what happened. The bullet lives on unless they say ENDED or CULLED."""
    awake = optional(ints, used, c.WAKES, slot) <= now
    if not awake and delay_left(ints, used, slot, now):
        return 0
    news = 0
    edge = c.KEEP if optional(ints, used, c.ORBIT, slot) else optional(ints, used, c.EDGE, slot)
    for bounced in range(2):  # what is left of a move after a wall can hit too
        if _near(cells, arena, slot, reach):
            news |= _touch(cells, ints, used, looks, arena, slot, awake)
        if not awake:
            return news
        if bounced or edge <= c.KEEP:
            break
        across = _cross_wall(cells, used, slot, 0, arena[a.WIDTH], edge)
        if not _cross_wall(cells, used, slot, 1, arena[a.HEIGHT], edge) | across:
            break
        if edge & c.EDGE_MODE == c.END:
            return news | c.ENDED
        news |= c.BOUNCED
        if ints[c.BOUNCES, slot]:
            ints[c.BOUNCES, slot] -= 1
            ints[c.EDGE, slot] = edge if ints[c.BOUNCES, slot] else c.CULL
    if ints[c.ENDS, slot] == now + 1:
        return news | c.ENDED
    if edge != c.KEEP and _culled(cells, ints, used, looks, arena, slot, extent, now):
        return news | c.CULLED
    return news
