"""Stamps: a square sprite sampled once for each size, heading and sub-pixel offset, and kept.

Colour, alpha and glow are applied as a stamp is blended, so they need no stamps of their own.
"""

import math
from typing import Any

import numpy as np

from curtainfire.sim.core.kernel import Bytes, Ints, Longs, apart, inlined
from curtainfire.sim.core.pool import untouched

from .drawlist import GLOWS, PICTURES, TURN, Pixels
from .sampling import Quad, level_for, sample
from .vectors import PATCH, RUN

LARGEST, LARGEST_TURNED = 100, 44
"""Half the side, in pixels."""
SUB_X, SUB_Y, HEADING, SIZE = 11, 13, 15, 23
"""Where each part of a key begins, after the picture and GLOWS. Offsets are in quarters of a
pixel, headings in 256ths of a turn, and sizes in eighths up to FINE and in halves beyond."""
FINE = 12
SLOTS, PATCHES = 1 << 16, 1 << 20
KEY, START, ACROSS, DOWN, LEFT, TOP, FIELDS = 0, 1, 2, 3, 4, 5, 8
"""The columns of the table. ACROSS and DOWN count patches. Its extra last row has these counts."""
PATCHES_USED, STAMPS = range(2)
SPARE = (3 * LARGEST) ** 2 // PATCH
"""Patches at the start, for a sprite that has no stamp."""
KEPT_FOR = 60
"""Pictures for which a full store is kept. Emptying it sooner would cost more than it saves."""
Store = tuple[Ints, Pixels, Bytes, Longs]
"""The table, the patches' bases and tints, and room for a sprite's samples."""
Source = tuple[Longs, Ints, float, float]
"""The atlas's texels and places, and how the camera squeezes x and y."""
F, I = np.float32, np.int32  # noqa: E741
"""numba widens all else to 64 bits, which halves the lanes of a vector."""


class Stamps:
    """One thread's. The system gives memory only to the part that is used."""

    def __init__(self) -> None:
        self._table: Ints = untouched((SLOTS + 1, FIELDS), np.int32)
        bases, tints = (untouched((PATCHES * PATCH,), kind) for kind in (np.uint32, np.uint8))
        self.store: Store = self._table, bases, tints, untouched((SPARE * PATCH,), np.int64)
        self._age = 0
        self._made_of: object = None

    def begin(self, made_of: object) -> None:
        """Start a picture. All is forgotten when what stamps are `made_of` changes."""
        self._age += 1
        if made_of != self._made_of or (self._age > KEPT_FOR and _full.py_func(self._table)):  # type: ignore[attr-defined]
            if self._made_of is not None:
                self._table[:] = 0
            self._table[SLOTS, PATCHES_USED], self._made_of, self._age = SPARE, made_of, 0


@inlined
def key_of(look: Any, x: Any, y: Any, half: Any, angle: Any) -> tuple[Any, Any, Any]:
    """Round a square, in float32 pixels, to a stamp's key and the pixel that its centre is in."""
    fine = (half < F(6)) | ((angle == 0) & (half < F(FINE)))
    nearest, grid = (F(0.5), I(-1)) if fine else (F(1), I(-2))
    column = I(I(np.floor(x * F(4) + nearest)) & grid)
    line = I(I(np.floor(y * F(4) + nearest)) & grid)
    eighths = I(half * F(8) + F(0.5)) if fine else I(I(half * F(2) + F(0.5)) << 2)
    size = eighths if eighths <= 8 * FINE else I((eighths >> 2) + 6 * FINE)
    step = I(16) if half < F(9) else I(8) if half < F(18) else I(4)
    heading = I(angle + I(step >> 1) & -step & TURN - 1) >> 2
    key = look | (column & 3) << SUB_X | (line & 3) << SUB_Y | heading << HEADING | size << SIZE
    return I(key), I(column >> 2), I(line >> 2)


@inlined
def _full(table: Ints) -> bool:
    return bool(table[SLOTS, PATCHES_USED] > PATCHES - SPARE or table[SLOTS, STAMPS] > SLOTS // 2)


@inlined
def find(store: Store, key: Any, source: Source) -> Any:
    """The row of the table for a key. A stamp for which there is no room lasts until the next."""
    table, key = store[0], np.int32(key & ~GLOWS)
    slot: Any = np.uint32(np.uint32(key) * np.uint32(0x9E3779B1)) >> np.uint32(16)
    while table[slot, KEY] != key:
        if not table[slot, KEY]:
            _make(store, slot, key, source)
            break
        slot = np.uint32(slot + 1 & SLOTS - 1)
    return slot


@apart
def _make(store: Store, slot: int, key: int, source: Source) -> None:
    (table, _, _, texels), size = store, key >> SIZE & 0x1FF
    half = size / 8 if size <= 8 * FINE else (size - 6 * FINE) / 2
    angle = (key >> HEADING & 255) * (math.tau / 256)
    cos, sin = math.cos(angle), -math.sin(angle)
    reach = int(half * (abs(cos) + abs(sin))) + 2
    x, y, side = reach + (key >> SUB_X & 3) / 4, reach + (key >> SUB_Y & 3) / 4, 2 * reach
    quad: Quad = x, y, cos, sin, half, half, source[2], source[3]
    level = level_for(source[1], key & PICTURES - 1, half)
    left, top, right, bottom = side, side, 0, 0
    for line in range(side):
        sample(texels, line * side, quad, source[0], level, line, 0, side)
        for column in range(side):
            if texels[line * side + column] & ~0x0303030303:
                left, right = min(left, column), max(right, column + 1)
                top, bottom = min(top, line), line + 1
    kept = not _full(table)
    start = table[SLOTS, PATCHES_USED] if kept else 0
    width, height = max(right - left, 0), max(bottom - top, 0)
    across, down = to_patches(store, start, top * side + left, side, width, height)
    row = table[slot]
    row[KEY], row[START], row[ACROSS], row[DOWN] = key * kept, start, across, down
    row[LEFT], row[TOP] = left - reach, top - reach
    table[SLOTS, PATCHES_USED] += across * down * kept
    table[SLOTS, STAMPS] += kept


@apart
def to_patches(
    store: Store, start: int, first: int, stride: int, width: int, height: int
) -> tuple[int, int]:
    """Lay a rectangle of the samples out as patches, row by row. Gives how many across and down."""
    _, bases, tints, texels = store
    across, down = (width + RUN - 1) // RUN, (height + 1) // 2
    for line in range(2 * down):
        row = (start + (line >> 1) * across) * PATCH + (line & 1) * RUN
        for column in range(across * RUN):
            texel = (
                texels[first + line * stride + column] if column < width and line < height else 0
            )
            at = np.uint32(row + (column >> 3) * PATCH + (column & RUN - 1))
            bases[at], tints[at] = texel, texel >> 32
    return across, down
