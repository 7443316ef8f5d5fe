"""Scoring: what each thing that happens is worth."""

import difflib
from typing import Any

from .happenings import KINDS, Happening


class Scoring:
    """The default scoring. Subclass it, and replace the methods that you want changed.

    Each world makes one of its own, so its attributes may keep state. A method is called as its
    kind of thing happens, and gives the points.
    """

    life_every: int | None = 2_500_000
    """The points that earn an extra life, again and again. With None, no score does."""

    def __init__(self, w: Any) -> None:
        self.w = w
        """Its World."""

    def __init_subclass__(cls) -> None:
        for name in vars(cls).keys() - vars(Scoring).keys():
            meant = difflib.get_close_matches(name.removeprefix("on_"), KINDS, 1, 0.85)
            if meant and meant[0] not in vars(cls) and callable(getattr(cls, name)):
                raise TypeError(f"nothing would call {name}; did you mean {meant[0]}?")

    def graze(self, it: Happening) -> int:
        return 20 * it.number

    def damage(self, it: Happening) -> int:
        return 10 * it.number

    def defeat(self, it: Happening) -> int:
        return 1_000

    def cancel(self, it: Happening) -> int:
        return 10 * it.number

    def item(self, it: Happening) -> int:
        return 5_000 * (it.number if it.item == "point" else it.spare)

    def capture(self, it: Happening) -> int:
        return it.bonus

    def bonus(self, full: int, spent: float, survival: bool) -> int:
        """What a clean card is worth when the share `spent` of its time is gone.

        The panel asks this too, so it must change nothing.
        """
        return int(full * (1 - spent / 2)) // 10 * 10

    def miss(self, it: Happening) -> int:
        return 0

    def bomb(self, it: Happening) -> int:
        return 0

    def clear(self, it: Happening) -> int:
        """The stage is over, and the player is alive."""
        return 0

    def revive(self, it: Happening) -> int:
        """A continue, which has just set the score to 0."""
        return 0


def check_scoring(scoring: Any) -> type[Scoring]:
    if isinstance(scoring, Scoring):
        raise TypeError(f"scoring takes the class itself; write scoring={type(scoring).__name__}")
    if not (isinstance(scoring, type) and issubclass(scoring, Scoring)):
        raise TypeError(f"scoring must be a subclass of cf.Scoring, not {scoring!r}")
    return scoring
