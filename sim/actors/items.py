"""Items: they pop up, fall, and fly to a player who is close or above the collection line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..core import checks, colors
from ..core.arena import HEIGHT, PLAYER_X, PLAYER_Y, WIDTH
from ..core.catalog import resolve
from ..core.colors import Color
from ..core.kernel import Doubles, Floats, Longs, Mask, kernel
from ..core.looks import ITEMS, Look, LookName
from ..core.pool import Pool, fill
from ..core.trig import heading

X, Y, VX, VY, KIND, DRAWN, COLUMNS = range(7)
"""KIND is an int, a place in ITEMS and then in `own`. DRAWN is 1 once it flies to the player."""
CAPACITY, MAX_KINDS = 4096, 64
COLLECTION_LINE = 0.7
"""As a share of the field's height."""
PICK_UP, ATTRACT = 20.0, 90.0
FALL, GRAVITY, FLIGHT = 2.0, 0.05, 12.0
GOLDEN_ANGLE = 137.50776


@dataclass(frozen=True)
class Item:
    """A kind of item of your own. A scoring, or a listener, says what taking one does."""

    name: str
    """What tells it from other kinds."""
    look: LookName | Look = "star"
    color: Color = "white"

    def __post_init__(self) -> None:
        if checks.text("name", self.name) in ITEMS:
            raise ValueError(f"{self.name!r} is a built-in item; give yours another name")
        resolve(self.look)
        object.__setattr__(self, "color", colors.color("color", self.color))


Drops: TypeAlias = Mapping[Any, int]
"""How many of each kind, by its name or its Item, such as `{"power": 2, "point": 5}`."""


def checked_drops(drops: Any) -> dict[str | Item, int]:
    if drops is None:
        return {}
    if not isinstance(drops, Mapping):
        raise TypeError(f"drops must be a dict such as {{'power': 2}}, not {drops!r}")
    return {
        kind if isinstance(kind, Item) else checks.choice("item in drops", kind, ITEMS):
        checks.whole("drops", count, 0, 1000)
        for kind, count in drops.items()
    }  # fmt: skip


class ItemPool(Pool):
    def __init__(self) -> None:
        super().__init__("item", CAPACITY, COLUMNS)
        self._names = list[str](ITEMS)
        self.own: list[tuple[Look, int]] = []
        """The look and colour of each kind that follows the built-in ones."""
        self._taken: Longs = np.zeros(MAX_KINDS, np.int64)

    def drop(self, x: float, y: float, drops: Mapping[Any, int]) -> None:
        placed = 0
        for kind, count in drops.items():
            number, slots = self._number(kind), self.allocate(count)
            _scatter(self.cells, slots.start, slots.stop, x, y, number, placed)
            placed += count

    def _number(self, kind: str | Item) -> int:
        if isinstance(kind, str):
            return self._names.index(kind)
        if kind.name not in self._names:
            if len(self._names) == MAX_KINDS:
                raise ValueError(f"a world holds at most {MAX_KINDS} kinds of item")
            self._names.append(kind.name)
            self.own.append((resolve(kind.look), colors.color("color", kind.color)))
        return self._names.index(kind.name)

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
        return {kind: n for kind, n in zip(self._names, self._taken.tolist(), strict=False) if n}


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
    fill(taken, 0)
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
