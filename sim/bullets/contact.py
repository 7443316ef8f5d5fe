"""What happens to one flagged bullet: it hits or grazes, meets a wall, ends, or is culled."""

from typing import Any

import numpy as np

from ..core.arena import GRAZE_RADIUS, HEIGHT, HIT_RADIUS, MARGIN, PLAYER_X, PLAYER_Y, WIDTH
from ..core.geometry import gap_squared, leaving, outside
from ..core.kernel import Doubles, Floats, Ints, Mask, inlined
from . import columns as c

GRAZE, HIT = 1, 2
SPARED_FRAMES = 600
ROUNDING = 0.01
"""More than the error in a position that is worked back from the bullet's last move."""


@inlined
def optional(table: Any, used: Mask, column: int, slot: int) -> Any:
    """A cell of an optional column. An idle one is all zeros, and its first cell is in cache."""
    return table[column, slot if used[column] else 0]


@inlined
def last_move(cells: Floats, used: Mask, slot: int) -> tuple[float, float]:
    """How far a bullet that is not delayed went in the last frame."""
    speed = np.float64(cells[c.SPEED, slot])
    return (
        speed * cells[c.DX, slot] + optional(cells, used, c.CARRY_X, slot),
        speed * cells[c.DY, slot] + optional(cells, used, c.CARRY_Y, slot),
    )


@inlined
def hitbox(cells: Floats, ints: Ints, used: Mask, looks: Doubles, slot: int) -> tuple[float, float]:
    """A bullet's hit radius, and how far the hitbox's centre line reaches ahead and behind."""
    radius = optional(cells, used, c.RADIUS, slot)
    if radius:
        return np.float64(radius), 0.0
    look, size = ints[c.LOOK, slot], 1.0 + optional(cells, used, c.SWELL, slot)
    stretch = 0.0 if optional(cells, used, c.SPIN, slot) else looks[look, c.LOOK_STRETCH]
    return looks[look, c.LOOK_RADIUS] * size, stretch * size


@inlined
def nose(
    cells: Floats, slot: int, stretch: float, went_x: float, went_y: float
) -> tuple[float, float]:
    """From a bullet's centre to the end of its hitbox's centre line that led the last move."""
    x, y = stretch * cells[c.DX, slot], stretch * cells[c.DY, slot]
    return (-x, -y) if x * went_x + y * went_y < 0 else (x, y)


@inlined
def _near(cells: Floats, arena: Doubles, slot: int, reach: float) -> bool:
    x, y = cells[c.X, slot] - arena[PLAYER_X], cells[c.Y, slot] - arena[PLAYER_Y]
    reach += abs(cells[c.SPEED, slot])
    return bool(x * x + y * y <= reach * reach)


@inlined
def _touch(cells: Floats, ints: Ints, used: Mask, looks: Doubles, arena: Doubles, slot: int) -> int:
    """HIT and GRAZE bits, for the hitbox swept along the bullet's last move."""
    radius, stretch = hitbox(cells, ints, used, looks, slot)
    x, y = cells[c.X, slot] - arena[PLAYER_X], cells[c.Y, slot] - arena[PLAYER_Y]
    went_x, went_y = last_move(cells, used, slot)
    nose_x, nose_y = nose(cells, slot, stretch, went_x, went_y)
    gap = gap_squared(x - went_x - nose_x, y - went_y - nose_y, x + nose_x, y + nose_y, 0.0, 0.0)
    if stretch and optional(ints, used, c.ORBIT, slot):  # it may be going sideways
        gap = min(gap, gap_squared(x - nose_x, y - nose_y, x + nose_x, y + nose_y, 0.0, 0.0))
    if gap > (radius + GRAZE_RADIUS) * (radius + GRAZE_RADIUS):
        return 0
    touch = 0 if ints[c.FLAGS, slot] & c.GRAZED else GRAZE
    ints[c.FLAGS, slot] |= c.GRAZED
    return touch | HIT if gap <= (radius + HIT_RADIUS) * (radius + HIT_RADIUS) else touch


@inlined
def _cross_wall(cells: Floats, slot: int, axis: int, size: float, edge: int) -> bool:
    """Apply `edge` along one axis (0 is x, 1 is y); say whether the bullet met a wall there."""
    at = np.float64(cells[c.X + axis, slot])
    went = cells[c.SPEED, slot] * cells[c.DX + axis, slot]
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
    width, height, margin = arena[WIDTH], arena[HEIGHT], arena[MARGIN]
    if not outside(x, y, width, height, margin):
        return False
    went_x, went_y = last_move(cells, used, slot)
    was_in = not outside(x - went_x, y - went_y, width, height, margin)
    spared = not was_in and ints[c.FLAGS, slot] & c.SPARED != 0
    if spared and (ints[c.ENDS, slot] or now + 1 - ints[c.BORN, slot] <= SPARED_FRAMES):
        return False
    if extent > margin:
        size = 1.0 + optional(cells, used, c.SWELL, slot)
        seen = looks[ints[c.LOOK, slot], c.LOOK_EXTENT] * size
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
) -> tuple[int, int, bool]:
    """Gives the HIT and GRAZE bits, the bullet's news, and whether it lives on."""
    if optional(ints, used, c.WAKES, slot) > now:
        return 0, c.UNEVENTFUL, True
    touch, news = 0, c.UNEVENTFUL
    if _near(cells, arena, slot, reach):
        touch = _touch(cells, ints, used, looks, arena, slot)
    edge = c.KEEP if optional(ints, used, c.ORBIT, slot) else optional(ints, used, c.EDGE, slot)
    if edge > c.KEEP and (
        _cross_wall(cells, slot, 0, arena[WIDTH], edge)
        | _cross_wall(cells, slot, 1, arena[HEIGHT], edge)
    ):
        if edge & c.EDGE_MODE == c.END:
            return touch, c.ENDED, False
        news = c.BOUNCED
        if _near(cells, arena, slot, reach):
            touch |= _touch(cells, ints, used, looks, arena, slot)
        if ints[c.BOUNCES, slot]:
            ints[c.BOUNCES, slot] -= 1
            ints[c.EDGE, slot] = edge if ints[c.BOUNCES, slot] else c.CULL
    if ints[c.ENDS, slot] == now + 1:
        return touch, c.ENDED, False
    if edge != c.KEEP and _culled(cells, ints, used, looks, arena, slot, extent, now):
        return touch, c.CULLED, False
    return touch, news, True
