"""Messages for the player, shown for a while at the foot of the page."""

import time

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.fonts import wrapped

SECONDS = 8
SIZE, STEP, WIDEST, MAX_LINES = 15, 21, 720, 5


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
        lines = list(wrapped(self.waiting[0], "body", WIDEST / SIZE))[:MAX_LINES]
        width = max((pen.measure(line, SIZE) for line in lines), default=0) + 1
        words, alpha = Box(PAGE.right - 40 - width, 40, width, STEP * len(lines)), 3 * left
        pen.box(words.inset(-16), faded(theme.PANEL, alpha), corner=8)
        pen.box(words.inset(-16), faded(theme.ROSE, alpha), corner=8, outline=1)
        pen.paragraph("\n".join(lines), words, SIZE, faded(theme.TEXT, alpha))
        if left <= 0:
            self.waiting.pop(0)
            self._until = None
