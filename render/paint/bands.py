"""Sort sprites into bands of the picture, each of which fits in a processor's cache.

A band's entries stay in the order of drawing, in a chain of chunks. An entry is three words: the
pixel of its centre, its stamp's key, and its ink. One with no stamp has a key of QUAD or SQUARE,
and its place in the draw list for ink.
"""

from typing import Any

import numpy as np

from curtainfire.sim.core.kernel import Floats, Ints, inlined, kernel

from . import drawlist as d
from .drawlist import Pixels, Styles, angle_of, half_of
from .stamps import LARGEST, LARGEST_TURNED, F, I, key_of

ROWS_SHIFT = 7
ROWS = 1 << ROWS_SHIFT
"""In a band."""
CHUNK = 1024
QUAD, SQUARE = -1, -2
CENTRE, KEY, INK, FIRST, LAST = range(5)
"""The words of an entry, and then in the scratch its bands. LAST is less if it is not seen."""
Bins = tuple[Ints, Ints, Ints]
"""The entries; the chunk after each, and last the number in use; where each band's next goes."""
Screen = tuple[float, float, float, float, float, float, float]
"""Pixels for each unit and the offset, along x and along y; the zoom; the width and the height."""


class Sorter:
    """One thread's bins. They only grow, so steady frames allocate nothing."""

    def __init__(self) -> None:
        self.scratch: Ints = np.empty((LAST + 1, CHUNK), np.int32)
        self.bins: Bins = np.empty((0, 3), np.int32), np.zeros(1, np.int32), np.empty(0, np.int32)

    def begin(self, bands: int, sprites: int) -> None:
        """Make room for as many chunks as were needed last time, or more."""
        entries, links, cursors = self.bins
        chunks = max(int(links[-1]), sprites // CHUNK) + bands + 2
        if chunks >= len(links):
            entries = np.empty(((chunks * 3 // 2) * CHUNK, 3), np.int32)
            links = np.zeros(len(entries) // CHUNK + 1, np.int32)
        if len(cursors) != bands + 1:
            cursors = np.empty(bands + 1, np.int32)
        self.bins, links[-1] = (entries, links, cursors), bands + 1
        cursors[:] = _STARTS[: bands + 1]

    @property
    def overflowed(self) -> bool:
        return bool(self.bins[1][-1] >= len(self.bins[1]) - 1)


_STARTS = CHUNK * np.arange(1024, dtype=np.int32)


@inlined
def _entry(
    screen: Any, look: Any, x: Any, y: Any, half: Any, reach: Any, angle: Any
) -> tuple[Any, Any, Any, Any, Any]:
    """For a sprite in float32 pixels: whether it can be stamped, its centre, key and bands."""
    seen = (x > -reach) & (x < F(screen[5]) + reach) & (y > -reach) & (y < F(screen[6]) + reach)
    stamped = half <= (F(LARGEST) if angle == 0 else F(LARGEST_TURNED))
    key, column, line = key_of(look, x, y, half, angle)
    first = I(I(max(y - reach, F(0))) >> ROWS_SHIFT)
    last = I(I(min(y + reach, F(screen[6] - 1))) >> ROWS_SHIFT)
    seen &= (half > F(0.125)) & (reach < F(1e7))
    centre = I(column & 0xFFFF | line << 16)
    return stamped, centre, key, first if seen else I(0), last if seen else I(-1)


@kernel
def _file(scratch: Ints, count: int, bins: Bins) -> None:
    words, out, (links, cursors) = scratch.reshape(-1), bins[0].reshape(-1), bins[1:]
    for i in range(count):
        band: Any = np.int64(words[FIRST * CHUNK + i])
        while band <= words[LAST * CHUNK + i]:
            at: Any = np.uint32(cursors[np.uint32(band)])
            for word in range(3):
                out[3 * at + word] = words[word * CHUNK + i]
            after = at + 1
            if not after & CHUNK - 1:  # past the last chunk, it is used again and again
                links[at // CHUNK] = chunk = min(links[-1], len(links) - 2)
                links[-1] += 1
                after = chunk * CHUNK
            cursors[np.uint32(band)] = after
            band += 1


@kernel
def sort_squares(
    squares: Pixels, start: int, stop: int, screen: Screen, scratch: Ints, bins: Bins
) -> None:
    scale_x, offset_x, scale_y, offset_y = F(screen[0]), F(screen[1]), F(screen[2]), F(screen[3])
    out, words = scratch.reshape(-1), squares.view(np.int32)
    for first in range(start, stop, CHUNK):
        places = words[d.PLACE, first : min(first + CHUNK, stop)]
        forms, inks = words[d.FORM, first:], words[d.INK, first:]
        for i in range(len(places)):
            place, form, ink = places[i], forms[i], inks[i]
            x = F(I(place & 0xFFFF)) * scale_x + offset_x
            y = F(I(place >> 16 & 0xFFFF)) * scale_y + offset_y
            half = half_of(form) * F(screen[4]) if I(form >> d.SIZE_SHIFT) else F(0)
            angle = I(form >> d.ANGLE_SHIFT & d.TURN - 1)
            reach = half * (F(1) if angle == 0 else F(1.42)) + F(0.5)
            look = I(form & 2 * d.GLOWS - 1)
            stamped, centre, key, top, last = _entry(screen, look, x, y, half, reach, angle)
            out[CENTRE * CHUNK + i], out[KEY * CHUNK + i] = centre, key if stamped else I(SQUARE)
            out[INK * CHUNK + i] = premultiplied(ink) if stamped else I(first + i)
            out[FIRST * CHUNK + i], out[LAST * CHUNK + i] = top, last
        _file(scratch, len(places), bins)


@inlined
def premultiplied(ink: Any) -> Any:
    """An 0xAARRGGBB, as the painter blends it."""
    alpha = I(I(ink >> 24) & 255)
    alpha = I(alpha + I(alpha >> 7))  # 255 counts as 256
    both, green = I(I(ink & 0xFF00FF) * alpha), I(I(ink & 0xFF00) * alpha)
    return I(ink & ~0xFFFFFF | I(both >> 8) & 0xFF00FF | I(green >> 8) & 0xFF00)


@inlined
def ink_of(style: Any) -> Any:
    """A quad's colour and alpha, likewise."""
    return premultiplied(I(style >> 32 | (style >> 16 & 255) << 24))


@kernel
def sort_quads(
    shapes: Floats, styles: Styles, start: int, stop: int, screen: Screen, scratch: Ints, bins: Bins
) -> None:
    for i in range(start, stop):
        x, y = F(shapes[d.X, i] * screen[0] + screen[1]), F(shapes[d.Y, i] * screen[2] + screen[3])
        length, breadth = F(shapes[d.LENGTH, i] * screen[4]), F(shapes[d.BREADTH, i] * screen[4])
        cos, sin, style = shapes[d.COS, i], shapes[d.SIN, i], np.int64(styles[i])
        look = I(style & d.PICTURES - 1 | (style >> 31 & 1) * d.GLOWS)
        angle = I(I(angle_of(cos, sin) + F(0.5)) & d.TURN - 1)
        reach = max(abs(cos), abs(sin)) * length + breadth * F(1.42) + F(2)
        stamped, centre, key, top, last = _entry(
            screen, look, x, y, min(length, breadth), reach, angle
        )
        if length != breadth:  # only the rows that it covers
            rows = abs(sin) * length + abs(cos) * breadth + 1
            top = max(top, int(max(y - rows, 0)) >> ROWS_SHIFT)
            last = min(last, int(min(y + rows, screen[6])) >> ROWS_SHIFT)
        stamped &= length == breadth
        scratch[CENTRE, 0], scratch[KEY, 0] = centre, key if stamped else QUAD
        scratch[INK, 0] = ink_of(style) if stamped else i
        scratch[FIRST, 0], scratch[LAST, 0] = top, last
        _file(scratch, 1, bins)
