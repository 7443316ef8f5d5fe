"""The CPU painter's kernels.

A sprite is sampled from the atlas once for each size, heading and sub-pixel offset, and kept as a
stamp. Colour, alpha and glow are applied as a stamp is blended, so they need no stamps of their
own. Large and stretched sprites, and those for which there is no room, are sampled afresh.
"""

import math

import numpy as np

from curtainfire.sim.core.kernel import Floats, Ints, Longs, inlined, kernel

from .atlas import LEVELS, ORIGIN, PAGE, SIDE
from .drawlist import BREADTH, COS, LENGTH, PICTURES, SIN, Pixels, Styles, X, Y
from .vectors import RUN, bilinear, blend_one, blend_run

Quad = tuple[float, float, float, float, float, float, float, float]
"""A sprite in pixels, with y down: x, y, cos, sin, half length, half breadth, and then how the
camera squeezes it along x and y, from 1 to -1."""
Square = tuple[int, int]
"""One size of a picture in the atlas: its first texel, and its side."""

SHARPNESS = 2.4
"""A sprite is sampled from the largest picture with at most this many texels to a pixel."""
LARGEST_STAMP = 100
LARGEST_TURNED_STAMP = 44
STAMP_TEXELS = 1 << 22
STAMP_SLOTS = 1 << 16
KEY, START, WIDTH, HEIGHT, LEFT, TOP, STRIDE, FIELDS = 0, 1, 2, 3, 4, 5, 6, 8
"""The columns of the table of stamps. Its extra last row has the counts below."""
TEXELS, STAMPS, AGE = range(3)
KEPT_FOR = 60
"""Pictures for which a full table is kept. Emptying it sooner would cost more than it saves."""
_MOST_TEXELS = (3 * LARGEST_STAMP) ** 2


@kernel
def paint(
    pixels: Pixels,
    size: tuple[int, int],
    scale: tuple[float, float],
    view: tuple[float, ...],
    shapes: Floats,
    styles: Styles,
    count: int,
    sheets: Longs,
    places: Ints,
    table: Longs,
    stamps: Longs,
    row: Longs,
) -> None:
    """Blend sprites into `pixels`: rows of `size[0]` from the top down, then RUN spare pixels."""
    width, height = size
    _age(table, stamps)
    zoom = max(abs(view[0]), abs(view[1]))
    squeeze_x, squeeze_y = view[0] / zoom, view[1] / zoom
    stamped, grown = abs(view[0]) == abs(view[1]), zoom * scale[0]
    for i in range(count):
        x = (shapes[X, i] * view[0] + view[2]) * scale[0]
        y = height - (shapes[Y, i] * view[1] + view[3]) * scale[1]
        length, breadth = shapes[LENGTH, i] * grown, shapes[BREADTH, i] * grown
        reach = length + breadth
        seen = -reach < x < width + reach and -reach < y < height + reach
        if not (seen and min(length, breadth) > 0.125 and reach < 1e7):
            continue
        cos, sin = shapes[COS, i] * 1.0, shapes[SIN, i] * -1.0
        quad = (x, y, cos, sin, length, breadth, squeeze_x, squeeze_y)
        style = int(np.int64(styles[i]))
        picture = style & PICTURES - 1
        opacity, color = _inks(style)
        largest = LARGEST_TURNED_STAMP if quad[3] else LARGEST_STAMP
        if stamped and length == breadth and length <= largest:
            key, column, line = _key(picture, quad)
            slot = _slot(table, key)
            if table[slot, KEY] != key and not _full(table, stamps):
                _make_stamp(table, slot, stamps, key, sheets, places)
            if table[slot, KEY] == key:
                _press(pixels, size, column, line, table, slot, stamps, opacity, color)
                continue
            quad = _quad(key, column, line)  # just as its stamp would look
        source = _square(places, picture, quad[5])
        _paint_directly(pixels, size, quad, sheets, source, opacity, color, row)


@inlined
def _full(table: Longs, stamps: Longs) -> bool:
    room = len(stamps) - 2 * _MOST_TEXELS
    return bool(table[-1, TEXELS] > room or table[-1, STAMPS] > STAMP_SLOTS // 2)


@kernel
def _age(table: Longs, stamps: Longs) -> None:
    table[-1, AGE] += 1
    if table[-1, AGE] > KEPT_FOR and _full(table, stamps):
        for slot in range(STAMP_SLOTS):
            table[slot, KEY] = 0
        table[-1, TEXELS] = table[-1, STAMPS] = table[-1, AGE] = 0


@inlined
def _inks(style: int) -> tuple[int, int]:
    """What the base and the tint are multiplied by, as four 16-bit lanes each."""
    alpha, glow = style >> 16 & 255, style >> 24 & 255
    alpha += alpha >> 7
    cover = alpha * (256 - glow - (glow >> 7)) >> 8
    lanes = style >> 32 & 255 | (style >> 40 & 255) << 16 | (style >> 48 & 255) << 32
    color = lanes * alpha >> 8 & 0xFF00FF00FF
    return alpha * 0x100010001 | cover << 48, color


@inlined
def _key(picture: int, quad: Quad) -> tuple[int, int, int]:
    """Round a square sprite to a stamp's key, and the pixel that its centre is in."""
    x, y, cos, sin, half, _, squeeze_x, squeeze_y = quad
    step = 1 if half < 6 or (sin == 0 and half < 12) else 2  # in quarters of a pixel
    column = math.floor(x * 4 + step / 2) & -step
    line = math.floor(y * 4 + step / 2) & -step
    grain = min(max(half, 8.0), 24.0)
    heading = int(cos * grain + 32.5) & 63 | (int(sin * grain + 32.5) & 63) << 6
    eighths = int(half * 8 + 0.5) if step == 1 else 4 * int(half * 2 + 0.5)
    flips = int(squeeze_x < 0) | int(squeeze_y < 0) << 1
    key = picture | (column & 3) << 10 | (line & 3) << 12 | heading << 14 | flips << 26
    key |= eighths << 28
    return key, column >> 2, line >> 2


@kernel
def _quad(key: int, column: int, line: int) -> Quad:
    """The sprite that a key stands for, with its centre in that pixel."""
    cos, sin, half = (key >> 14 & 63) - 32, (key >> 20 & 63) - 32, (key >> 28) / 8
    norm = max(math.sqrt(cos * cos + sin * sin), 1.0)
    x, y = column + (key >> 10 & 3) / 4, line + (key >> 12 & 3) / 4
    return x, y, cos / norm, sin / norm, half, half, 1.0 - (key >> 25 & 2), 1.0 - (key >> 26 & 2)


@inlined
def _square(places: Ints, picture: int, breadth: float) -> Square:
    level = 0
    while level < LEVELS - 1 and places[picture, 0, SIDE] > 2 * SHARPNESS * breadth * (1 << level):
        level += 1
    return int(np.int64(places[picture, level, ORIGIN])), max(places[picture, level, SIDE], 2)


@inlined
def _slot(table: Longs, key: int) -> int:
    """The row of the table that holds `key`, or the empty one that should."""
    slot = key * 0x2545F4914F6CDD1D >> 40 & STAMP_SLOTS - 1
    while table[slot, KEY] != key and table[slot, KEY] != 0:
        slot = slot + 1 & STAMP_SLOTS - 1
    return slot


@kernel
def _make_stamp(
    table: Longs, slot: int, stamps: Longs, key: int, sheets: Longs, places: Ints
) -> None:
    cos, sin, half = _quad(key, 0, 0)[2:5]
    source = _square(places, key & PICTURES - 1, half)
    reach = int(half * (abs(cos) + abs(sin))) + 2
    side, start, quad = 2 * reach, table[-1, TEXELS], _quad(key, reach, reach)
    square = stamps[-_MOST_TEXELS:]
    for line in range(side):
        _sample(square, line * side, quad, sheets, source, line, 0, side)
    left, top, width, height, stride = _trim(square, side, stamps[start:])
    table[slot, KEY], table[slot, START], table[slot, STRIDE] = key, start, stride
    table[slot, WIDTH], table[slot, HEIGHT] = width, height
    table[slot, LEFT], table[slot, TOP] = left - reach, top - reach
    table[-1, TEXELS] += stride * height
    table[-1, STAMPS] += 1


@kernel
def _trim(square: Longs, side: int, stamp: Longs) -> tuple[int, int, int, int, int]:
    """Copy the visible part of a square to `stamp`, in rows padded to whole runs."""
    left, top, right, bottom = side, side, 0, 0
    for line in range(side):
        for column in range(side):
            if square[line * side + column] & ~0x0303030303030303:
                left, right = min(left, column), max(right, column + 1)
                top, bottom = min(top, line), line + 1
    width, height = max(right - left, 0), max(bottom - top, 0)
    stride = width + RUN - 1 & -RUN
    for line in range(height):
        for column in range(stride):
            source = (top + line) * side + left + column
            stamp[line * stride + column] = square[source] if column < width else 0
    return left, top, width, height, stride


@inlined
def _press(
    pixels: Pixels,
    size: tuple[int, int],
    x: int,
    y: int,
    table: Longs,
    slot: int,
    stamps: Longs,
    opacity: int,
    color: int,
) -> None:
    """Blend a stamp. Its padding is clear, so it may run on into the next row of pixels."""
    width, height = size
    left, top, stride = x + table[slot, LEFT], y + table[slot, TOP], table[slot, STRIDE]
    first, last = max(-top, 0), min(table[slot, HEIGHT], height - top)
    at, source = (top + first) * width + left, table[slot, START] + first * stride
    if left >= 0 and left + table[slot, WIDTH] <= width:
        for column in range(0, stride, RUN):
            for line in range(last - first):
                texel = source + line * stride + column
                blend_run(pixels, at + line * width + column, stamps, texel, opacity, color)
        return
    for line in range(last - first):
        for column in range(max(-left, 0), min(table[slot, WIDTH], width - left)):
            texel = source + line * stride + column
            blend_one(pixels, at + line * width + column, stamps, texel, opacity, color)


@kernel
def _paint_directly(
    pixels: Pixels,
    size: tuple[int, int],
    quad: Quad,
    sheets: Longs,
    source: Square,
    opacity: int,
    color: int,
    row: Longs,
) -> None:
    width, height = size
    _, y, cos, sin, length, breadth, _, squeeze_y = quad
    reach = (abs(sin) * length + abs(cos) * breadth) * abs(squeeze_y)
    for line in range(max(int(y - reach), 0), min(int(y + reach) + 1, height)):
        left, right = _span(quad, line, 0, width)
        if left < right:
            _sample(row, 0, quad, sheets, source, line, left, right)
            for column in range(RUN):
                row[right - left + column] = 0
            for column in range(0, right - left, RUN):
                blend_run(pixels, line * width + left + column, row, column, opacity, color)


@inlined
def _span(quad: Quad, line: int, left: int, right: int) -> tuple[int, int]:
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


@inlined
def _sample(
    out: Longs, at: int, quad: Quad, sheets: Longs, source: Square, line: int, left: int, right: int
) -> None:
    """Write the sprite's texels for the pixels from `left` to `right` in a row, at `out[at]`."""
    x, y, cos, sin, length, breadth, squeeze_x, squeeze_y = quad
    origin, side = source
    first, last = _span(quad, line, left, right)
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
