"""Cues: what happened in a frame, for pictures and sound. They never affect the game."""

from typing import Literal, NamedTuple

from .kernel import Doubles
from .looks import Look

Kind = Literal[
    "graze", "hit", "miss", "bomb", "shot", "damage", "defeat", "cancel", "beam",
    "item", "power", "extend", "card", "capture",
]  # fmt: skip


class Cue(NamedTuple):
    kind: Kind
    x: float
    y: float
    size: float = 0
    """The width of a defeated enemy, or how many there were of something."""
    points: Doubles | None = None
    """For "cancel": rows of x, y and colour, for a sample of the bullets."""
    boss: tuple[Look, int] | None = None
    """For the "defeat" of a boss: its look and colour."""
