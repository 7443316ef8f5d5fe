"""The player: its state, how it moves, and the handle that scripts hold."""

import copy
import math
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from ..core import checks
from ..core.checks import exposed
from ..core.controls import Controls

DIAGONAL = math.sqrt(0.5)
LONGEST_PULL = 16.0
"""A script that shifts the player further than this at once teleports it, past all in between."""
MAX_POWER, POWER_PER_LEVEL = 60, 20
MAX_LIVES = MAX_BOMBS = 8
MAX_SCORE = 2**53
_MOST = {
    "lives": MAX_LIVES, "bombs": MAX_BOMBS, "power": MAX_POWER, "score": MAX_SCORE, "continues": 99,
}  # fmt: skip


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


class PlayerState:
    """What the rules read and write. Scripts go through `Player`, which checks them."""

    margin = 0.0
    """How far it stays from the field's edges."""

    def __init__(self, at: tuple[float, float], field: tuple[float, float], stock: Stock) -> None:
        self.field = field
        self.speed = self.focus_speed = self.radius = 0.0
        self.x, self.y = self.home = at
        self.last_x, self.last_y = at
        """Where its last move began."""
        self.pulled_x = self.pulled_y = 0.0
        """How far scripts have shifted it since hazards last met it."""
        self.focused = False
        self.hits = self.grazes = self.misses = self.bombs_used = 0
        self.lives, self.bombs, self.power = stock.lives, stock.bombs, stock.power
        self.score, self.continues = stock.score, stock.continues
        self.dying = 0
        """Frames left in which a bomb still undoes a hit."""
        self.absent = 0
        """Frames until it respawns."""
        self.shield = self.bombing = self.paused = 0
        """Frames left of each."""

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def level(self) -> int:
        return 1 + self.power // POWER_PER_LEVEL

    @property
    def low(self) -> tuple[float, float]:
        """With `high`, the corners of the part of the field that it can reach."""
        return self.margin, self.margin

    @property
    def high(self) -> tuple[float, float]:
        return self.within(*self.field)

    def fit(self, speed: float, focus_speed: float, radius: float, margin: float) -> None:
        """Take on a ship's measures."""
        self.speed, self.focus_speed, self.radius = speed, focus_speed, radius
        if margin:
            self.margin = min(margin, min(self.field) / 2)
            self.x, self.y = self.last_x, self.last_y = self.home = self.within(*self.home)

    def within(self, x: float, y: float) -> tuple[float, float]:
        """The nearest place that it can reach."""
        (width, height), margin = self.field, self.margin
        if margin < x < width - margin and margin < y < height - margin:  # `min` is slow
            return x, y
        return min(max(x, margin), width - margin), min(max(y, margin), height - margin)

    def move(self, controls: Controls) -> tuple[float, float]:
        self.last_x, self.last_y, self.focused = self.x, self.y, controls.focus
        dx, dy = controls.dx, controls.dy
        if (dx or dy) and not (self.dying or self.absent or self.paused):
            speed = (self.focus_speed if controls.focus else self.speed) * (
                DIAGONAL if dx and dy else 1
            )
            self.x, self.y = self.within(self.x + dx * speed, self.y + dy * speed)
        return self.x, self.y

    def shift(self, x: float, y: float) -> None:
        """Put it somewhere on the field, as a script does. Its last move goes with it."""
        x, y = self.within(x, y)
        by_x, by_y = x - self.x, y - self.y
        self.x, self.y, self.last_x, self.last_y = x, y, self.last_x + by_x, self.last_y + by_y
        self.pulled_x, self.pulled_y = self.pulled_x + by_x, self.pulled_y + by_y

    def count_pull(self) -> None:
        """Make what scripts did to it part of its last move, unless that was a teleport."""
        if abs(self.pulled_x) <= LONGEST_PULL and abs(self.pulled_y) <= LONGEST_PULL:
            self.last_x, self.last_y = self.last_x - self.pulled_x, self.last_y - self.pulled_y
        self.pulled_x = self.pulled_y = 0.0


def _count(name: str, about: str) -> Any:
    return exposed(f"_state.{name}", about, partial(checks.whole, high=_MOST.get(name, MAX_SCORE)))


class Player:
    """The player's ship. A script may set its place and its stock's numbers."""

    if not TYPE_CHECKING:  # mypy would refuse to assign to what follows
        __slots__ = ("_state",)
    lives: int = _count("lives", "Lives, the present one included.")
    bombs: int = _count("bombs", "Bombs in stock.")
    power: int = _count("power", "Power, from 0 to 60.")
    score: int = _count("score", "The score.")
    continues: int = _count("continues", "Continues left.")
    hits: int = _count("hits", "Frames in which a hazard touched it.")
    grazes: int = _count("grazes", "Grazes so far.")
    shield: int = _count("shield", "Frames of invulnerability left.")
    level: Final[int] = exposed("_state.level", "The power level, from 1 to 4.")
    misses: Final[int] = exposed("_state.misses", "Lives lost.")
    bombs_used: Final[int] = exposed("_state.bombs_used", "Bombs set off.")
    focused: Final[bool] = exposed("_state.focused", "Whether Focus is held.")
    speed: Final[float] = exposed("_state.speed", "Its ship's speed in this world.")
    focus_speed: Final[float] = exposed("_state.focus_speed", "Its speed while Focus is held.")
    radius: Final[float] = exposed("_state.radius", "The radius of its hitbox.")

    def __init__(self, state: PlayerState) -> None:
        self._state = state

    def __copy__(self) -> "Player":
        return Player(copy.copy(self._state))

    def __repr__(self) -> str:
        return f"<Player at ({self.x:g}, {self.y:g})>"

    @property
    def x(self) -> float:
        """Its place. Whatever is assigned, it stays on the field."""
        return self._state.x

    @x.setter
    def x(self, x: float) -> None:
        self._state.shift(checks.number("x", x), self._state.y)

    @property
    def y(self) -> float:
        return self._state.y

    @y.setter
    def y(self, y: float) -> None:
        self._state.shift(self._state.x, checks.number("y", y))

    @property
    def position(self) -> tuple[float, float]:
        return self._state.x, self._state.y

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        self._state.shift(*checks.point("position", position))

    @property
    def bombing(self) -> bool:
        """Whether a bomb is going off."""
        return self._state.bombing > 0

    @property
    def stock(self) -> Stock:
        """What to carry to the next stage."""
        return Stock(max(self.lives, 1), self.bombs, self.power, self.score, self.continues)

    def pause(self, frames: int) -> int:
        """Keep it from moving, shooting and bombing for `frames`. It can still be hit."""
        self._state.paused = frames = checks.whole("frames", frames)
        return frames
