"""Small kernels of plane geometry and easing, shared by everything that moves."""

from typing import Literal, get_args

import numpy as np

from . import checks
from .kernel import inlined, kernel

Curve = Literal["linear", "in", "out", "smooth"]
CURVES: tuple[Curve, ...] = get_args(Curve)
LINEAR, IN, OUT, SMOOTH = range(4)
Segment = tuple[float, float, float, float]
"""The x and y of one end, then of the other."""
Square = tuple[float, float, float]
"""The x and y of its centre, and half its side."""


def curve_id(curve: object) -> int:
    return CURVES.index(checks.choice("curve", curve, CURVES))


@inlined
def eased(curve: int, t: float) -> float:
    """How much of a change is done at time `t`, both from 0 to 1."""
    if curve == IN:
        return t * t
    if curve == OUT:
        return t * (2 - t)
    if curve == SMOOTH:
        return t * t * (3 - 2 * t)
    return t


@inlined
def gap_squared(x0: float, y0: float, x1: float, y1: float, x: float, y: float) -> float:
    """The squared distance from (x, y) to the segment from (x0, y0) to (x1, y1)."""
    along_x, along_y, to_x, to_y = x1 - x0, y1 - y0, x - x0, y - y0
    length = along_x * along_x + along_y * along_y
    t = min(max((to_x * along_x + to_y * along_y) / length, 0.0), 1.0) if length > 0 else 0.0
    to_x, to_y = to_x - t * along_x, to_y - t * along_y
    return to_x * to_x + to_y * to_y


@inlined
def shifted(line: Segment, x: float, y: float) -> Segment:
    return line[0] + x, line[1] + y, line[2] + x, line[3] + y


@kernel
def swept_gap_squared(old: Segment, new: Segment) -> float:
    """The squared distance from the origin to all that a segment covers as it moves."""
    x, y = (old[0], old[2], new[2], new[0]), (old[1], old[3], new[3], new[1])
    least, inside = np.inf, False
    for k in range(4):
        x0, y0, x1, y1 = x[k - 1], y[k - 1], x[k], y[k]
        least = min(least, gap_squared(x0, y0, x1, y1, 0.0, 0.0))
        inside ^= (y0 > 0) != (y1 > 0) and (x0 * y1 > x1 * y0) == (y1 > y0)
    return 0.0 if inside else least


@inlined
def between_squared(one: Segment, other: Segment) -> float:
    """The squared distance between two segments."""
    return swept_gap_squared(shifted(one, -other[0], -other[1]), shifted(one, -other[2], -other[3]))


@inlined
def outside(x: float, y: float, width: float, height: float, margin: float) -> bool:
    """Whether a point is more than `margin` outside the field."""
    return (x < -margin) | (x > width + margin) | (y < -margin) | (y > height + margin)


@inlined
def meets(square: Square, line: Segment, room: float) -> bool:
    """Whether the box round a line, with so much room on each side, overlaps a square."""
    (x, y, half), (x0, y0, x1, y1) = square, line
    across, up = abs(x0 + x1 - 2 * x) - abs(x1 - x0), abs(y0 + y1 - 2 * y) - abs(y1 - y0)
    return max(across, up) <= 2 * (half + room)


@inlined
def leaving(
    x: float, y: float, dx: float, dy: float, width: float, height: float, margin: float
) -> bool:
    """Whether a point is outside by more than `margin`, where (dx, dy) will not bring it back."""
    sideways = (x < -margin and dx <= 0) or (x > width + margin and dx >= 0)
    return sideways or (y < -margin and dy <= 0) or (y > height + margin and dy >= 0)
