"""Sample a sprite from the atlas, a row of pixels at a time."""

import math

import numpy as np

from curtainfire.sim.core.kernel import Ints, Longs, apart, inlined

from .atlas import LEVELS, ORIGIN, PAGE, SIDE
from .vectors import bilinear

Quad = tuple[float, float, float, float, float, float, float, float]
"""A sprite in pixels, with y down: x, y, cos, sin, half length, half breadth, and then how the
camera squeezes it along x and y, from 1 to -1."""
Level = tuple[int, int]
"""One size of a picture in the atlas: its first texel, and its side."""

SHARPNESS = 2.4
"""A sprite is sampled from the largest picture with at most this many texels to a pixel."""


@inlined
def level_for(places: Ints, picture: int, breadth: float) -> Level:
    level = 0
    while level < LEVELS - 1 and places[picture, 0, SIDE] > 2 * SHARPNESS * breadth * (1 << level):
        level += 1
    return int(np.int64(places[picture, level, ORIGIN])), max(places[picture, level, SIDE], 2)


@inlined
def span(quad: Quad, line: int, left: int, right: int) -> tuple[int, int]:
    """The pixels from `left` to `right` in a row whose centres are inside the sprite."""
    x, y, cos, sin, length, breadth, squeeze_x, squeeze_y = quad
    dy = (line + 0.5 - y) / squeeze_y
    low, high = left - 0.0, right - 0.0
    for slope, offset, half in ((cos, dy * sin, length), (-sin, dy * cos, breadth)):
        if abs(slope) > 1e-9:
            middle, spread = x - 0.5 - offset * squeeze_x / slope, half * abs(squeeze_x / slope)
            low, high = max(low, middle - spread), min(high, middle + spread)
        elif not -half <= offset < half:
            return 0, 0
    return (math.ceil(low), math.ceil(high)) if low < high else (0, 0)


@apart
def sample(
    out: Longs, at: int, quad: Quad, sheets: Longs, source: Level, line: int, left: int, right: int
) -> None:
    """Write the sprite's texels for the pixels from `left` to `right` in a row, at `out[at]`."""
    x, y, cos, sin, length, breadth, squeeze_x, squeeze_y = quad
    origin, side = source
    first, last = span(quad, line, left, right)
    # Texel coordinates, in 65536ths.
    along, across, middle = side * 32768 / length, side * 32768 / breadth, (side - 1) * 32768
    dx, dy = (left + 0.5 - x) / squeeze_x, (line + 0.5 - y) / squeeze_y
    u, du = int((dx * cos + dy * sin) * along) + middle, int(cos * along / squeeze_x)
    v, dv = int((dy * cos - dx * sin) * across) + middle, int(-sin * across / squeeze_x)
    for k in range(right - left):
        texel = 0
        if first <= left + k < last:
            s, t = min(max(u + k * du, 0), 2 * middle - 1), min(max(v + k * dv, 0), 2 * middle - 1)
            above = origin + (t >> 16) * PAGE + (s >> 16)
            texel = bilinear(sheets, above, above + PAGE, s >> 8 & 255, t >> 8 & 255)
        out[at + k] = texel
