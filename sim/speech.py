"""Speech: lines of dialogue, one at a time. A line ends on a press of Shoot, or after a time."""

import os
from collections.abc import Callable
from types import FrameType
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from .actors.enemies import Enemy
from .core import checks, media
from .core.arena import Arena
from .core.catalog import resolve
from .core.colors import WHITE
from .core.controls import Controls
from .core.looks import Look
from .core.media import MediaFile
from .tasks.scripts import Script

Side = Literal["left", "right"]
MAX_LETTERS = 400
DEAF_FRAMES = 15
"""A line ignores Shoot for so long, so that a player who was tapping it sees the line."""


class Line(NamedTuple):
    text: str
    name: str
    portrait: Look | MediaFile | None
    color: int
    """Of a portrait that takes one."""
    side: Side
    starts: int = 0


class Speech:
    def __init__(self, arena: Arena, controls: Callable[[], Controls]) -> None:
        self._arena, self._controls = arena, controls
        self._lines: list[Line] = []

    @property
    def line(self) -> Line | None:
        """What is being said. If two tasks speak at once, it is the later."""
        return self._lines[-1] if self._lines else None

    def say(
        self, text: Any, who: Any, portrait: Any, side: Any, seconds: Any, caller: FrameType
    ) -> Script:
        """Check the arguments now, and give the script that says the line."""
        if len(checks.text("text", text)) > MAX_LETTERS:
            raise ValueError(f"text has more than {MAX_LETTERS} letters; say it in several lines")
        if isinstance(who, Enemy):
            line = Line(text, who.name, who.look, who.color, "right")
        else:
            line = Line(text, "" if who is None else checks.text("name", who), None, WHITE, "left")
        if portrait is not None:
            line = line._replace(portrait=self._portrait(portrait, caller))
        if side is not None:
            line = line._replace(side=checks.choice("side", side, ("left", "right")))
        if seconds is None:  # a kanji takes longer to read than a letter
            return self._say(line, 120 + sum(8 if east_asian_width(c) == "W" else 3 for c in text))
        return self._say(line, round(60 * checks.number("seconds", seconds, 1 / 60, 1e6)))

    def _say(self, line: Line, frames: int) -> Script:
        self._lines.append(line := line._replace(starts=self._arena.frame))
        try:
            for age in range(frames):
                held = self._controls().shoot
                yield 1
                if age >= DEAF_FRAMES and self._controls().shoot and not held:
                    break
        finally:
            self._lines.remove(line)

    def _portrait(self, portrait: Any, caller: FrameType) -> Look | MediaFile:
        if isinstance(portrait, os.PathLike) or (isinstance(portrait, str) and "." in portrait):
            return media.find("portrait", portrait, caller)
        return resolve(portrait, "portrait")
