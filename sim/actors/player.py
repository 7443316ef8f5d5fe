"""The player's ship: where it is, how it moves, and what it has."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..core import checks
from ..core.controls import Controls

SPEED, FOCUSED_SPEED = 4.0, 2.0
DIAGONAL = math.sqrt(0.5)
MAX_POWER, POWER_PER_LEVEL = 60, 20
MAX_LIVES = MAX_BOMBS = 8
MAX_SCORE = 2**53
_MOST = {
    "lives": MAX_LIVES, "bombs": MAX_BOMBS, "power": MAX_POWER, "score": MAX_SCORE, "continues": 99,
}  # fmt: skip
_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("x", "y"), checks.number),
    **dict.fromkeys(("hits", "grazes", "shield"), partial(checks.whole, high=MAX_SCORE)),
    **{name: partial(checks.whole, high=most) for name, most in _MOST.items()},
}
"""What a script may set on the player."""


@dataclass(frozen=True)
class Stock:
    """What a player starts a stage with, and carries to the next."""

    lives: int = 3
    bombs: int = 3
    power: int = 0
    score: int = 0
    continues: int = 0
    """How many are left."""

    def __post_init__(self) -> None:
        for name, most in _MOST.items():
            least = int(name == "lives")
            object.__setattr__(self, name, checks.whole(name, getattr(self, name), least, most))


class Player:
    def __init__(self, at: tuple[float, float], stock: Stock) -> None:
        object.__setattr__(self, "__dict__", {})  # quicker to use than one that shares its keys
        self.x, self.y = self.home = at
        self.last_x, self.last_y = at
        """Where it was a frame ago."""
        self.focused = False
        self.hits = 0
        """Frames in which a hazard touched it."""
        self.grazes = 0
        self.misses = 0
        """Lives lost."""
        self.bombs_used = 0
        self.lives, self.bombs, self.power = stock.lives, stock.bombs, stock.power
        self.score, self.continues = stock.score, stock.continues
        self.dying = 0
        """Frames left in which a bomb still undoes a hit."""
        self.absent = 0
        """Frames until it respawns."""
        self.shield = 0
        """Frames of invulnerability left."""
        self.bombing = 0
        """Frames of the bomb left. It is set last: after it, no attribute can be added."""

    def __setattr__(self, name: str, value: Any) -> None:
        state = self.__dict__
        if name not in state and "bombing" in state:
            raise AttributeError(f"cannot set the player's {name}{checks.hint(name, _CHECKS)}")
        state[name] = _CHECKS[name](name, value) if name in _CHECKS else value

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def level(self) -> int:
        """The power level, from 1 to 4."""
        return 1 + self.power // POWER_PER_LEVEL

    @property
    def stock(self) -> Stock:
        """What to carry to the next stage."""
        return Stock(max(self.lives, 1), self.bombs, self.power, self.score, self.continues)

    def move(self, controls: Controls, field: tuple[float, float]) -> None:
        state = self.__dict__  # this runs in every frame, and needs no checks
        state["last_x"], state["last_y"], state["focused"] = self.x, self.y, controls.focus
        dx, dy = controls.dx, controls.dy
        if (dx or dy) and not (self.dying or self.absent):
            speed = (FOCUSED_SPEED if controls.focus else SPEED) * (DIAGONAL if dx and dy else 1)
            state["x"] = min(max(self.x + dx * speed, 0.0), field[0])
            state["y"] = min(max(self.y + dy * speed, 0.0), field[1])
