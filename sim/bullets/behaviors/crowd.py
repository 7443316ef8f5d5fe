"""What `b.crowd` tells: sums over a grid, which cost the same however dense the bullets are."""

from typing import Any

import numpy as np

from ...core.kernel import Doubles, Floats, Mask, inlined, kernel
from ...core.pool import fill
from .. import columns as c

SUMS = 5
"""For each cell: the number of bullets, and their total x, y, vx and vy."""
RIM = 2
"""A bullet sees the 13 cells within this many of its own, which are about a disc."""
BEYOND = 64.0
"""How far outside the field the grid reaches. Its outermost cells hold all that is further."""
MOST_CELLS = 512


class Grid:
    def __init__(self, size: tuple[float, float], sight: float) -> None:
        self._side = max(sight / RIM, max(size) / MOST_CELLS)
        columns, lines = (int((side + 2 * BEYOND) / self._side) + 2 * RIM + 2 for side in size)
        self._own: Doubles = np.zeros((lines, columns, SUMS))
        self.seen: Doubles = np.zeros_like(self._own)
        self.frame: Doubles = np.zeros(3)
        """Cells to a pixel, and the cell of the field's corner along x and y."""

    def count(
        self, cells: Floats, alive: Mask, top: int, lowest: int, highest: int, now: int
    ) -> None:
        """Sum the awake bullets whose bindings are in a range."""
        # The grid shifts in each frame, so that a flock does not line up with it.
        corner = RIM + BEYOND / self._side
        self.frame[:] = 1 / self._side, corner + now * 49 % 64 / 64, corner + now * 37 % 64 / 64
        _count(cells, alive, top, lowest, highest, now, self.frame, self._own)
        _spread(self._own.ravel(), self.seen.ravel(), self._own.shape[1] * SUMS)


@inlined
def cell_of(sums: Doubles, frame: Doubles, x: float, y: float) -> tuple[Any, Any]:
    column = min(max(x * frame[0] + frame[1], float(RIM)), sums.shape[1] - RIM - 1.0)
    line = min(max(y * frame[0] + frame[2], float(RIM)), sums.shape[0] - RIM - 1.0)
    return np.uint32(line), np.uint32(column)


@kernel
def _count(
    cells: Floats,
    alive: Mask,
    top: int,
    lowest: int,
    highest: int,
    now: int,
    frame: Doubles,
    sums: Doubles,
) -> None:
    fill(sums.reshape(-1), 0)
    bindings, wakes = cells[c.BINDING].view(np.int32), cells[c.WAKES].view(np.int32)
    for i in range(top):
        if alive[i] & (lowest <= bindings[i]) & (bindings[i] <= highest) & (wakes[i] <= now):
            x, y, speed = cells[c.X, i], cells[c.Y, i], cells[c.SPEED, i]
            vx, vy = speed * cells[c.DX, i], speed * cells[c.DY, i]
            cell = sums[cell_of(sums, frame, x, y)]
            cell[0], cell[1], cell[2] = cell[0] + 1, cell[1] + x, cell[2] + y
            cell[3], cell[4] = cell[3] + vx, cell[4] + vy


@kernel
def _spread(own: Doubles, seen: Doubles, line: int) -> None:
    for start in range(RIM * line, len(own) - RIM * line, line):
        out = seen[start + RIM * SUMS : start + line - RIM * SUMS]
        lower, low, level = own[start - 2 * line :], own[start - line :], own[start:]
        high, higher = own[start + line :], own[start + 2 * line :]
        for k in range(len(out)):
            total = level[k] + level[k + 4 * SUMS] + lower[k + 2 * SUMS] + higher[k + 2 * SUMS]
            for across in (SUMS, 2 * SUMS, 3 * SUMS):
                total += low[k + across] + level[k + across] + high[k + across]
            out[k] = total
