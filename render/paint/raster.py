"""Paint one band of the picture from its entries: by stamps, or by sampling a sprite afresh."""

import math
from typing import Any

import numpy as np

from curtainfire.sim.core.kernel import Bytes, Doubles, Floats, apart, inlined, kernel

from . import drawlist as d
from . import stamps as s
from .bands import CENTRE, CHUNK, INK, KEY, QUAD, ROWS, SQUARE, Bins, Screen, ink_of, premultiplied
from .drawlist import Pixels, Styles, half_of
from .sampling import Quad, level_for, sample, span
from .stamps import Source, Store, find, to_patches
from .vectors import RUN, blend_faded, blend_glowing, blend_opaque

PAD = RUN
"""Pixels on either side of each row of the frame, into which a patch may run."""
Band = tuple[int, int, int, int, int]
"""Its top and bottom rows, the picture's width, the frame's, and where a spare row begins."""
Ink = tuple[Any, bool]
"""A premultiplied colour, and whether it glows."""
DOT = 4
"""A stamp that is one patch across, and at most so many down, is a dot."""
Sprites = tuple[Floats, Styles, Pixels, Doubles]
"""A draw list's shapes, styles and squares, and a row of stop, origin and unit for each run."""


@inlined
def _blend(pixels: Pixels, upper: int, lower: int, store: Store, patch: int, ink: Ink) -> None:
    color, glows = ink
    if glows:
        blend_glowing(pixels, upper, lower, store[1], store[2], patch, color)
    elif color >> 24 == -1:
        blend_opaque(pixels, upper, lower, store[1], store[2], patch, color)
    else:
        blend_faded(pixels, upper, lower, store[1], store[2], patch, color)


@inlined
def _press(pixels: Pixels, band: Band, store: Store, place: tuple[Any, ...], ink: Ink) -> None:
    """Blend the patches that reach into a band. A row that is outside it goes to the spare one."""
    (top, bottom, width, stride, spare), (start, across, down, x, y) = band, place
    first, last = max(-x, 0) // RUN, min((width - x + RUN - 1) // RUN, across)
    above, below = max(top - y, 0) >> 1, min(bottom - y + 1 >> 1, down) if first < last else 0
    patch, stop = start + above * across + first, start + below * across
    leftmost, rightmost = PAD + x + first * RUN, PAD + x + last * RUN
    line = (y + 2 * above) * stride
    left, highest, lowest = leftmost, top * stride, (bottom - 1) * stride
    while patch < stop:  # one loop, since the end of each is mispredicted
        upper, lower = line if line >= highest else spare, line + stride if line < lowest else spare
        _blend(pixels, upper + left, lower + left, store, patch, ink)
        patch, left = patch + 1, left + RUN
        if left == rightmost:
            patch, left, line = patch + across - (last - first), leftmost, line + 2 * stride


@kernel
def paint_band(
    pixels: Pixels,
    band: Band,
    bins: Bins,
    store: Store,
    source: Source,
    sprites: Sprites,
    screen: Screen,
) -> None:
    """`pixels` is the whole frame, flat."""
    (top, bottom, width, stride, _), (entries, links, cursors), table = band, bins, store[0]
    chunk, end = top // ROWS, cursors[top // ROWS]
    while True:
        last = chunk == end // CHUNK
        for k in range(np.uint32(chunk * CHUNK), np.uint32(end if last else (chunk + 1) * CHUNK)):
            centre, key, packed = entries[k, CENTRE], entries[k, KEY], entries[k, INK]
            if key == QUAD or key == SQUARE:  # noqa: SIM109
                _paint_afresh(pixels, band, store, source, sprites, screen, key, packed)
                continue
            slot, ink = find(store, key, source), (packed, key & d.GLOWS != 0)
            patch, across, down = table[slot, s.START], table[slot, s.ACROSS], table[slot, s.DOWN]
            x, y = np.int16(centre) + table[slot, s.LEFT], (centre >> 16) + table[slot, s.TOP]
            inside = (x >= -PAD) & (x <= width) & (y >= top) & (y + 2 * down <= bottom)
            if inside & (across == 1) & (down <= DOT):
                at = y * stride + PAD + x
                for pair in range(DOT):  # a fixed count, so that it is unrolled
                    if pair == down:
                        break
                    _blend(pixels, at, at + stride, store, patch + pair, ink)
                    at += 2 * stride
            else:
                _press(pixels, band, store, (patch, across, down, x, y), ink)
        if last:
            return
        chunk = links[chunk]


@inlined
def _look_up(sprites: Sprites, kind: int, i: int) -> tuple[tuple[float, ...], int, Ink]:
    """A sprite's shape in the field, its picture and its ink."""
    shapes, styles, squares, runs = sprites
    if kind == QUAD:
        style = int(np.int64(styles[i]))
        x, y, cos, sin = shapes[d.X, i], shapes[d.Y, i], shapes[d.COS, i], shapes[d.SIN, i]
        length, breadth = shapes[d.LENGTH, i] * 1.0, shapes[d.BREADTH, i] * 1.0
        shape = x * 1.0, y * 1.0, cos * 1.0, sin * 1.0, length, breadth
        return shape, style & d.PICTURES - 1, (ink_of(style), style >> 31 & 1 != 0)
    run = 0
    while i >= runs[run, 0]:
        run += 1
    place, form = np.int64(squares[d.PLACE, i]), np.int64(squares[d.FORM, i])
    origin, unit = runs[run, 1], runs[run, 2]
    x, y = origin + (place & 0xFFFF) * unit, origin + (place >> 16) * unit
    angle, half = (form >> d.ANGLE_SHIFT & d.TURN - 1) * (math.tau / d.TURN), half_of(form) * 1.0
    ink = premultiplied(np.int32(squares[d.INK, i])), form & d.GLOWS != 0
    return (x, y, math.cos(angle), math.sin(angle), half, half), int(form & d.PICTURES - 1), ink


@apart
def _paint_afresh(
    pixels: Pixels,
    band: Band,
    store: Store,
    source: Source,
    sprites: Sprites,
    screen: Screen,
    kind: int,
    i: int,
) -> None:
    """Large and stretched sprites are sampled and blended two rows at a time."""
    shape, picture, ink = _look_up(sprites, kind, i)
    x, y = shape[0] * screen[0] + screen[1], shape[1] * screen[2] + screen[3]
    cos, sin, length, breadth = shape[2], -shape[3], shape[4] * screen[4], shape[5] * screen[4]
    quad: Quad = x, y, cos, sin, length, breadth, source[2], source[3]
    level = level_for(source[1], picture, breadth)
    reach = (abs(sin) * length + abs(cos) * breadth) * abs(source[3])
    for line in range(max(int(y - reach), band[0]), min(int(y + reach) + 1, band[1]), 2):
        (left, right), (low, high) = span(quad, line, 0, band[2]), span(quad, line + 1, 0, band[2])
        left = low if left == right else left if low == high else min(left, low)
        width = max(right, high) - left
        for k in range(2 if width > 0 else 0):
            sample(store[3], k * width, quad, source[0], level, line + k, left, left + width)
        across, down = to_patches(store, 0, 0, width, width, 2)
        _press(pixels, band, store, (0, across, down, left, line), ink)


@kernel
def to_rgb(frame: Pixels, top: int, bottom: int, rgb: Bytes) -> None:
    """Copy some rows to `rgb`, whose rows are flat."""
    for y in range(top, bottom):
        source, out = frame[y, PAD:], rgb[y]
        for x in range(len(out) // 3):
            pixel = source[x]
            out[3 * x], out[3 * x + 1], out[3 * x + 2] = pixel >> 16, pixel >> 8, pixel
