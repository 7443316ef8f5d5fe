"""What it costs to be at each place around the player, counting the best way on from there."""

import numpy as np

from ..core.kernel import Floats, inlined, kernel
from .bitmaps import ALL, NONE, ONE, Bits
from .gait import MOST_CELLS

SIDE, MIDDLE = 64, 32
"""The bot looks at a square of places, one word wide, with the player in the middle."""
RIM = MOST_CELLS + 1
"""Cells of infinite cost around that square, so that no move needs a bounds check."""
HIT, UNSAFE = 1000.0, 4000.0
NEAR = (0.0, 12.0, 6.0, 0.0, 3.0, 0.0, 1.5)
"""What it costs to be within so many cells of a hit. They add up."""
SLOW, FAST = np.float32(0.08), np.float32(0.12)
"""Moving costs a little, so that the bot rests when it can."""
DISCOUNT = np.float32(0.95)
"""The further off a frame is, the less sure its forecast."""


def new_costs(frames: int) -> Floats:
    return np.full((frames + 1, SIDE + 2 * RIM, SIDE + 2 * RIM), np.inf, np.float32)


@inlined
def _charge(costs: Floats, places: np.uint64, price: float) -> None:
    if places:
        for half in range(2):
            bits, part = np.uint32(places >> np.uint64(32 * half)), costs[32 * half :]
            for i in range(32):
                part[i] += np.float32(price) if bits & np.uint32(1 << i) else np.float32(0)


@inlined
def _grow(places: Bits, corners: bool) -> None:
    """Widen by one cell. Taking the corners every other time makes it nearly round."""
    below = NONE
    for row in range(SIDE):
        here, above = places[row, 0], places[row + 1, 0] if row + 1 < SIDE else NONE
        wide = below | here | above if corners else here
        places[row, 0], below = below | here | above | wide << ONE | wide >> ONE, here


@inlined
def _best_moves(
    later: Floats, row: int, moves: tuple[int, int], across: Floats, up: float, out: Floats
) -> None:
    short, long = moves
    level, low, lower = later[row, RIM:], later[row - short, RIM:], later[row - long, RIM:]
    high, higher = later[row + short, RIM:], later[row + long, RIM:]
    left, right = later[row, RIM - short :], later[row, RIM + short :]
    far_left, far_right = later[row, RIM - long :], later[row, RIM + long :]
    for i in range(SIDE):
        slow = min(min(left[i], right[i]), min(low[i], high[i])) + SLOW
        fast = min(min(far_left[i], far_right[i]), min(lower[i], higher[i])) + FAST
        out[i] = DISCOUNT * min(level[i], min(slow, fast)) + (across[i] + up)


@kernel
def fill_costs(
    free: Bits, safe: Bits, moves: tuple[int, float], across: Floats, up: Floats, costs: Floats
) -> None:
    """Fill `costs[frame]`, working back from the last frame.

    `free[frame]` is what the forecast leaves, and is overwritten. `safe[frame]` is a guide's.
    `across` and `up` are the costs of each column and row in any frame.
    `moves` are the cells of a slow move and of a fast one. Plans count on whole cells.
    """
    costs[len(free), RIM:-RIM, RIM:-RIM] = 0
    whole = moves[0], int(moves[1])
    for frame in range(len(free) - 1, -1, -1):
        now, danger, reach = costs[frame], free[frame], int(moves[1] * (frame + 1)) + 1
        rows = range(max(MIDDLE - reach, 0), min(MIDDLE + reach + 1, SIDE))
        for row in rows:
            out = now[row + RIM, RIM:]
            _best_moves(costs[frame + 1], row + RIM, whole, across, up[row], out)
            _charge(out, ~free[frame, row, 0], HIT)
            _charge(out, ~safe[frame, row, 0], UNSAFE)
        for row in range(SIDE):
            danger[row, 0] = ALL ^ (free[frame, row, 0] & safe[frame, row, 0])
        for cells in range(1, len(NEAR)):
            _grow(danger, cells % 2 == 0)
            if NEAR[cells]:
                for row in rows:
                    _charge(now[row + RIM, RIM:], danger[row, 0], NEAR[cells])
