"""Controls: the only way that input gets into a world."""

from dataclasses import dataclass

from . import checks


@dataclass(frozen=True, slots=True)
class Controls:
    """What is held during one frame. `dx` and `dy` are -1, 0 or 1, and y is up."""

    dx: int = 0
    dy: int = 0
    focus: bool = False
    shoot: bool = False
    bomb: bool = False
    revive: bool = False
    """Use a continue. It counts only at game over."""

    def __post_init__(self) -> None:
        for axis in ("dx", "dy"):
            object.__setattr__(self, axis, checks.whole(axis, getattr(self, axis), -1, 1))
        for button in ("focus", "shoot", "bomb", "revive"):
            object.__setattr__(self, button, checks.flag(button, getattr(self, button)))


IDLE = Controls()
