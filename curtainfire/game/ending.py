"""The screen that follows a game's last stage: its own words and picture, and then the result."""

from collections.abc import Callable, Sequence

from curtainfire.patterns.games import Ending
from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.fonts import wrapped

from .app import App
from .menu import Item, Menu
from .menu_screens import MenuScreen
from .showcase import Scenery

WORDS = Box(64, 150, 540, 410)
SIZE, LEADING = 20, 31
FRAMES_A_LINE, FADE_FRAMES = 40, 60


class EndingScreen(MenuScreen):
    """Choosing shows the rest of the page, then the next page, and at last calls `done`."""

    def __init__(
        self, app: App, ending: Ending, facts: Sequence[tuple[str, str]], remark: str
    ) -> None:
        onward = Item("Go on", self._go_on)
        super().__init__(app, Menu([onward], Box(WORDS.left, 70, 300, 44), 22))
        self.heading, self.facts, self.remark = ending.title, facts, remark
        self._music, self._scenery = ending.music, Scenery(app, ending.picture)
        self.pages = _pages(ending.paragraphs)
        """The lines of each. After the last comes the result."""
        self._page = self._turned = 0

    def back(self) -> None:
        self._go_on()

    def tick(self) -> None:
        super().tick()
        self.app.speaker.music(self._music)
        self._scenery.tick()

    def draw(self, pen: Pen, fraction: float) -> None:
        ground, time = theme.BACKGROUND, self.age + fraction
        self._scenery.draw(pen, fraction)
        shade = PAGE._replace(width=WORDS.right - 120)
        pen.box(shade, faded(ground, 0.8))
        pen.fade(shade._replace(left=shade.right, width=300), faded(ground, 0.8), faded(ground, 0))
        size = min(54, 54 * WORDS.width / max(pen.measure(self.heading, 54, "title"), 1))
        pen.text(self.heading, WORDS.left, 616, max(int(size), 20), theme.GOLD, font="title")
        pen.fade(WORDS._replace(bottom=592, height=1), theme.GOLD, faded(theme.GOLD, 0))
        draw: Callable[[Pen, float], None] = self._result if self._at_result else self._words
        draw(pen, time - self._turned)
        self.menu.draw(pen)
        if time < FADE_FRAMES:
            pen.box(PAGE, faded(ground, 1 - time / FADE_FRAMES))
        self.app.messages.draw(pen)

    @property
    def _at_result(self) -> bool:
        return self._page == len(self.pages)

    def _go_on(self) -> None:
        if self.age < FADE_FRAMES:  # the player may still be shooting
            return
        if self._at_result:
            self.window.pop()
        elif self.age - self._turned < (whole := FRAMES_A_LINE * (len(self.pages[self._page]) + 1)):
            self._turned = self.age - whole
        else:
            self._page, self._turned = self._page + 1, self.age

    def _words(self, pen: Pen, time: float) -> None:
        for row, line in enumerate(self.pages[self._page]):
            color = faded(theme.TEXT, time / FRAMES_A_LINE - row)
            pen.text(line, WORDS.left, WORDS.top - SIZE - LEADING * row, SIZE, color)

    def _result(self, pen: Pen, time: float) -> None:
        for row, (name, value) in enumerate([*self.facts, (self.remark, "")]):
            shown, y = (time - 5 * row) / 12, WORDS.top - SIZE - 40 * row
            pen.text(name, WORDS.left, y, SIZE, faded(theme.MUTED if value else theme.MINT, shown))
            pen.text(value, WORDS.left + 420, y, 22, faded(theme.TEXT, shown), "right", "bold")


def _pages(paragraphs: Sequence[str]) -> list[list[str]]:
    """A paragraph is split between two pages only if it is longer than one."""
    rows = int(WORDS.height // LEADING)
    pages: list[list[str]] = []
    for paragraph in paragraphs:
        lines = list(wrapped(paragraph, "body", WORDS.width / SIZE))
        if pages and len(pages[-1]) + 1 + len(lines) <= rows:
            pages[-1] += ["", *lines]
        else:
            pages += [lines[at : at + rows] for at in range(0, len(lines), rows)]
    return pages
