"""The looks that one world has used, and the numbers that stand for them in pools."""

import hashlib
from typing import Any

import numpy as np

from . import checks
from .kernel import Doubles
from .looks import LOOKS, SHIP_LOOKS, Look

MAX_LOOKS = 128
LOOK_RADIUS, LOOK_STRETCH, LOOK_EXTENT = range(3)
"""The columns of `Looks.table`."""
_LOOK_IDS = {look.name: row for row, look in enumerate(LOOKS)}
_SHAPES = np.zeros((MAX_LOOKS, 3))
_SHAPES[: len(LOOKS)] = [(look.radius, look.stretch, look.width / 2) for look in LOOKS]


def resolve(look: object, name: str = "look") -> Look:
    """A checked Look, for what is only drawn and so needs no row in a world."""
    if isinstance(look, str) and look in SHIP_LOOKS:
        return SHIP_LOOKS[look]
    row = Looks().find(look, name)
    return look if isinstance(look, Look) else LOOKS[row]


class Looks(list[Look]):
    """The built-in looks, then the user's own in the order of first use."""

    def __init__(self) -> None:
        super().__init__(LOOKS)
        self.table: Doubles = _SHAPES.copy()
        """For each look: hit radius, stretch, and half the picture's width."""
        self.ids: dict[Any, int] = {}
        """The looks that bullets have had, by name or by Look."""
        self.reach = self.extent = 0.0
        """No hitbox among `ids` extends further from its centre, and no picture."""
        self._hash()

    def find(self, look: object, name: str = "look") -> int:
        """The row that a look has, or would get. It checks the look, and changes nothing."""
        if not isinstance(look, Look):
            return _LOOK_IDS[checks.choice(name, look, _LOOK_IDS)]
        # A script that makes the same look again and again still has only one.
        for row, known in enumerate(self):
            if known is look or vars(known) == vars(look):
                return row
        if len(self) == MAX_LOOKS:
            raise ValueError(f"look: a world holds at most {MAX_LOOKS - len(LOOKS)} of your own")
        if look.png is None and look.name not in _LOOK_IDS:
            raise ValueError(f"look {look.name!r} has no picture; make it with cf.look")
        return len(self)

    def row(self, look: Any) -> int:
        """The row of a look, which is added if it is new."""
        row = self.find(look)
        if row == len(self):
            self.table[row] = look.radius, look.stretch, look.width / 2
            self.append(look)
            self._hash()
        return row

    def for_bullets(self, look: object) -> int:
        """`row`, for a look that bullets are about to have."""
        if isinstance(look, str | Look) and look in self.ids:
            return self.ids[look]
        row = self.row(look)
        self.ids[look if isinstance(look, str) else self[row]] = row
        self.reach = max(self.reach, self[row].radius + self[row].stretch)
        self.extent = max(self.extent, self[row].width / 2)
        return row

    def _hash(self) -> None:
        own = [(look.width, look.radius, look.stretch) for look in self[len(LOOKS) :]]
        self.digest = hashlib.sha256(repr(own).encode()).digest()
