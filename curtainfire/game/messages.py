"""Messages for the player, shown for a while at the foot of the page."""

import textwrap
import time

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen

SECONDS = 8


class Messages:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._until: float | None = None

    def say(self, text: str) -> None:
        if text not in self.waiting:
            self.waiting.append(text)

    def draw(self, pen: Pen) -> None:
        if not self.waiting:
            return
        self._until = self._until or time.monotonic() + SECONDS
        left = self._until - time.monotonic()
        lines = textwrap.wrap(self.waiting[0], 100, max_lines=4) or [""]
        width = max(pen.measure(line, 15) for line in lines) + 40
        box = Box(PAGE.right - width - 24, 24, width, 22 * len(lines) + 22)
        pen.box(box, faded(theme.PANEL, 3 * left), corner=8)
        pen.box(box, faded(theme.ROSE, 3 * left), corner=8, outline=1)
        for row, line in enumerate(lines):
            pen.text(line, box.left + 20, box.top - 27 - 22 * row, 15, faded(theme.TEXT, 3 * left))
        if left <= 0:
            self.waiting.pop(0)
            self._until = None
