"""The screen that follows a game's last stage: its own words and picture, and then the result."""

from collections.abc import Sequence

from curtainfire.patterns.games import Ending
from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.fonts import wrapped

from .app import App
from .dialogs import Facts, draw_facts
from .menu import Item, Menu
from .menu_screens import MenuScreen, draw_heading
from .showcase import Wallpaper

WORDS = Box(64, 150, 540, 410)
SIZE, LEADING, FACT_HEIGHT = 20, 31, 40
FRAMES_A_LINE, FADE_FRAMES = 40, 60


class EndingScreen(MenuScreen):
    """Choosing shows the rest of the page, then the next page, and at last leaves."""

    def __init__(self, app: App, ending: Ending, facts: Facts, remark: str) -> None:
        onward = Item("Go on", self._go_on)
        super().__init__(app, Menu([onward], Box(WORDS.left, 70, 300, 44), 22))
        self.heading, self.facts, self.remark = ending.title, facts, remark
        self._music, self._wallpaper = ending.music, Wallpaper(app, ending.picture)
        self.pages = _pages(ending.paragraphs)
        """The lines of each. After the last comes the result."""
        self._page = self._turned = 0

    def back(self) -> None:
        self._go_on()

    def tick(self) -> None:
        super().tick()
        self.app.speaker.music(self._music)
        self._wallpaper.tick()

    def draw(self, pen: Pen, fraction: float) -> None:
        time = self.age + fraction
        self._wallpaper.draw(pen, fraction, WORDS.right - 120)
        draw_heading(pen, self.heading, WORDS.width, time)
        (self._result if self._at_result else self._words)(pen, time - self._turned)
        self.menu.draw(pen)
        pen.veil(PAGE, 1 - time / FADE_FRAMES)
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
        height = FACT_HEIGHT * len(self.facts)
        table = Box(WORDS.left, WORDS.top - height, 420, height)
        draw_facts(pen, self.facts, table, time, SIZE)
        pen.text(self.remark, table.left, table.bottom - SIZE, SIZE, faded(theme.MINT, time / 30))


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
