"""Items: they pop up, fall, and fly to a player who is close or above the collection line."""

from collections.abc import Mapping

import numpy as np

from ..core.arena import HEIGHT, PLAYER_X, PLAYER_Y, WIDTH
from ..core.kernel import Doubles, Floats, Longs, Mask, kernel
from ..core.looks import ITEMS
from ..core.pool import Pool
from ..core.trig import heading

X, Y, VX, VY, KIND, DRAWN, COLUMNS = range(7)
"""KIND is an int, a place in ITEMS. DRAWN is an int: 1 once it is flying to the player."""
CAPACITY = 4096
COLLECTION_LINE = 0.7
"""As a share of the field's height."""
PICK_UP, ATTRACT = 20.0, 90.0
FALL, GRAVITY, FLIGHT = 2.0, 0.05, 12.0
GOLDEN_ANGLE = 137.50776


class ItemPool(Pool):
    def __init__(self) -> None:
        super().__init__("item", CAPACITY, COLUMNS)
        self._taken: Longs = np.zeros(len(ITEMS), np.int64)

    def drop(self, x: float, y: float, drops: Mapping[str, int]) -> None:
        placed = 0
        for kind, count in drops.items():
            slots = self.allocate(count)
            _scatter(self.cells, slots.start, slots.stop, x, y, ITEMS.index(kind), placed)
            placed += count

    def gather(self) -> None:
        """Send every item flying to the player."""
        self.ints[DRAWN, : self.top] = 1

    def move(self, arena: Doubles, draw_all: bool) -> dict[str, int]:
        """Move every item, and count those that the player took."""
        self.tidy()
        gone = _move(self.cells, self.alive, self.top, arena, draw_all, self._taken)
        if not gone:
            return {}
        self.buried(gone)
        return {kind: n for kind, n in zip(ITEMS, self._taken.tolist(), strict=True) if n}


@kernel
def _scatter(
    cells: Floats, start: int, stop: int, x: float, y: float, kind: int, placed: int
) -> None:
    """A sunflower's spiral spreads them evenly, and leaves the stage's random stream alone."""
    for i in range(start, stop):
        k = placed + i - start
        dx, dy = heading(k * GOLDEN_ANGLE)
        burst = 0.6 * np.sqrt(k)
        cells[X, i], cells[Y, i], cells[VX, i], cells[VY, i] = x, y, dx * burst, 2 + dy * burst / 2
        cells[KIND].view(np.int32)[i] = kind


@kernel
def _move(
    cells: Floats, alive: Mask, top: int, arena: Doubles, draw_all: bool, taken: Longs
) -> int:
    ints = cells.view(np.int32)
    taken[:] = 0
    gone = 0
    present = arena[PLAYER_X] < np.inf
    draw_all |= arena[PLAYER_Y] >= arena[HEIGHT] * COLLECTION_LINE
    for i in range(top):
        if not alive[i]:
            continue
        to_x, to_y = arena[PLAYER_X] - cells[X, i], arena[PLAYER_Y] - cells[Y, i]
        distance = np.sqrt(to_x * to_x + to_y * to_y)
        if distance <= PICK_UP or cells[Y, i] < -PICK_UP:
            taken[ints[KIND, i]] += distance <= PICK_UP
            alive[i] = False
            gone += 1
            continue
        ints[DRAWN, i] = present and (draw_all or distance <= ATTRACT or ints[DRAWN, i] == 1)
        if ints[DRAWN, i]:
            cells[VX, i], cells[VY, i] = to_x * FLIGHT / distance, to_y * FLIGHT / distance
        else:
            cells[VX, i] *= 0.95
            cells[VY, i] = max(min(cells[VY, i], 2 * FALL) - GRAVITY, -FALL)
        cells[X, i] = min(max(cells[X, i] + cells[VX, i], 8.0), arena[WIDTH] - 8)
        cells[Y, i] += cells[VY, i]
    return gone
