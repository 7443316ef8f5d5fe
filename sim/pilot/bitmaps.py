"""Sets of places where the player might be, with one bit for each point of a square lattice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.kernel import Doubles, inlined, kernel
from ..hazards import RADIUS, X0, X1, Y0, Y1
from .gait import Gait

Bits = NDArray[np.uint64]
"""Rows, from the bottom, of words of 64 places, each from its lowest bit."""
Point = tuple[float, float]
NONE, ONE, ALL = np.uint64(0), np.uint64(1), ~np.uint64(0)
_ROUNDING = 1e-4


class Lattice(NamedTuple):
    left: float
    bottom: float
    columns: int
    rows: int
    step: float

    @staticmethod
    def through(point: Point, low: Point, high: Point, step: float) -> "Lattice":
        """The places between two corners that are whole steps from `point`."""
        left, bottom = low[0] + (point[0] - low[0]) % step, low[1] + (point[1] - low[1]) % step
        columns, rows = int((high[0] - left) // step) + 1, int((high[1] - bottom) // step) + 1
        return Lattice(left, bottom, max(columns, 1), max(rows, 1), step)

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of the nearest place."""
        column, row = round((x - self.left) / self.step), round((y - self.bottom) / self.step)
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)

    def empty(self) -> Bits:
        return np.zeros((self.rows, -(-self.columns // 64)), np.uint64)

    def square(self, x: float, y: float, reach: float) -> Bits:
        """The places that are no further than `reach` from a point along either axis."""
        bits = self.empty()
        _fill(bits, *self.cell(x - reach, y - reach), *self.cell(x + reach, y + reach))
        return bits

    def holds(self, bits: Bits, x: float, y: float) -> bool:
        column, row = self.cell(x, y)
        return bool(bits.item(row, column // 64) >> column % 64 & 1)

    def erase(
        self, bits: Bits, capsules: Doubles, gait: Gait, clearance: float, slack: float = 0.0
    ) -> None:
        """Take out the places with less room than `clearance`, and perhaps `slack` px more.

        A hit follows the ship's move too, so a thin hazard is widened until no move can jump it,
        and no move of one cell can clip it.
        """
        ship = gait.radius, clearance, gait.fast * gait.cell / 2
        _erase(bits, capsules, self.left, self.bottom, self.step, ship, slack)


def population(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())


@inlined
def _span(word: int, first: int, last: int) -> np.uint64:
    """The bits of a word that stand for the columns from `first` to `last`."""
    low, high = max(first - 64 * word, 0), min(last - 64 * word, 63)
    return (ALL << np.uint64(low)) & (ALL >> np.uint64(63 - high))


@kernel
def _fill(bits: Bits, left: int, bottom: int, right: int, top: int) -> None:
    for row in range(bottom, top + 1):
        for word in range(left >> 6, (right >> 6) + 1):
            bits[row, word] = _span(word, left, right)


@inlined
def _chord(x: float, above: float, radius: float) -> tuple[float, float]:
    """Where a row enters and leaves a circle whose centre is `above` it."""
    square = radius * radius - above * above
    half = np.sqrt(square) if square >= 0 else -np.inf
    return x - half, x + half


@kernel
def _erase(
    bits: Bits,
    capsules: Doubles,
    left: float,
    bottom: float,
    step: float,
    ship: tuple[float, float, float],
    slack: float,
) -> None:
    rows, columns, scale = bits.shape[0], 64 * bits.shape[1], 1 / step
    own, room, half = ship
    for i in range(len(capsules)):
        x0, x1 = (capsules[i, X0] - left) * scale, (capsules[i, X1] - left) * scale
        y0, y1 = (capsules[i, Y0] - bottom) * scale, (capsules[i, Y1] - bottom) * scale
        touch = capsules[i, RADIUS] + own
        unclipped = np.sqrt(touch * touch + step * step / 4)
        radius = (max(touch + room, unclipped, half) + _ROUNDING) * scale
        length = np.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
        round_ = length <= 2 * slack * scale
        if round_:  # the circle around a short one is quicker
            x0, y0, radius = (x0 + x1) / 2, (y0 + y1) / 2, radius + length / 2
            y1 = y0
        side_x, side_y = (y1 - y0) * radius / length, (x0 - x1) * radius / length
        lowest, highest = max(min(y0, y1) - radius, 0.0), min(max(y0, y1) + radius, rows - 1.0)
        leftmost = int(min(max(min(x0, x1) - radius, 0.0), columns - 1.0))
        rightmost = int(min(max(max(x0, x1) + radius, 0.0), columns - 1.0))
        near, far = np.uint32(leftmost >> 6), np.uint32(rightmost >> 6)
        near_mask = _span(leftmost >> 6, leftmost, rightmost)
        far_mask = _span(rightmost >> 6, leftmost, rightmost)
        for row in range(int(np.ceil(min(lowest, rows))), int(np.floor(max(highest, -1.0))) + 1):
            line = np.uint32(row)
            if not bits[line, near] & near_mask | bits[line, far] & far_mask and far <= near + 1:
                continue  # in a crowd, others have taken out all of this already
            low, high = _chord(x0, y0 - row, radius)
            if not round_:  # it is convex, so a row meets it between its ends and its sides
                other_low, other_high = _chord(x1, y1 - row, radius)
                low, high = min(low, other_low), max(high, other_high)
                for sign in (-1.0, 1.0):
                    along = (row - y0 - sign * side_y) / (y1 - y0)
                    if 0 <= along <= 1:
                        x = x0 + sign * side_x + along * (x1 - x0)
                        low, high = min(low, x), max(high, x)
            low, high = np.ceil(max(low, 0.0)), np.floor(min(high, columns - 1.0))
            if low <= high:
                first, last = int(low), int(high)
                for word in range(first >> 6, (last >> 6) + 1):
                    bits[row, word] &= ~_span(word, first, last)


@kernel
def spread(places: Bits, free: Bits, slow: int, fast: int, out: Bits) -> bool:
    """Set `out` to the `free` places within one move of `places`, and say if there are any."""
    rows, words = places.shape
    found = NONE
    for row in range(rows):
        for word in range(words):
            near = NONE
            if free[row, word]:
                near = here = places[row, word]
                before = places[row, word - 1] if word else NONE
                after = places[row, word + 1] if word + 1 < words else NONE
                for move in (max(slow, 1), fast):
                    cells, rest = np.uint64(move), np.uint64(64 - move)
                    near |= here << cells | before >> rest | here >> cells | after << rest
                    near |= places[row - move, word] if row >= move else NONE
                    near |= places[row + move, word] if row + move < rows else NONE
            out[row, word] = near & free[row, word]
            found |= out[row, word]
    return bool(found)


@kernel
def crop(bits: Bits, column: int, row: int, out: Bits) -> None:
    """Copy a part of `bits` one word wide, from that corner. Whatever lies outside is empty."""
    word, shift = column >> 6, np.uint64(column & 63)
    for k in range(len(out)):
        low = high = NONE
        if 0 <= row + k < len(bits):
            low = bits[row + k, word] if 0 <= word < bits.shape[1] else NONE
            high = bits[row + k, word + 1] if 0 <= word + 1 < bits.shape[1] else NONE
        out[k, 0] = low >> shift | high << ONE << (np.uint64(63) - shift)
