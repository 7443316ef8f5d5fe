"""The page of high scores."""

from collections.abc import Sequence

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.sim.world import DIFFICULTIES

from .app import App
from .menu import Item
from .menu_screens import MENU_AREA, TABLE_AREA, Page, draw_plate
from .run import CAMPAIGN_BOARD
from .saves.scores import PLACES, Score
from .showcase import Showcase

_DIMMED = faded(theme.BACKGROUND, 0.6)


class ScoresPage(Page):
    def __init__(self, app: App, showcase: Showcase) -> None:
        self._scores, self._difficulty = app.scores.all(), app.settings.difficulty
        titles = {
            score.board: score.title for score in self._scores if score.board != CAMPAIGN_BOARD
        }
        self._boards = [
            (CAMPAIGN_BOARD, "Campaign"),
            *sorted(titles.items(), key=lambda pair: pair[1]),
        ]
        note = "Left and right change the difficulty."
        items = [Item(title, adjust=self._turn, note=note) for _, title in self._boards]
        super().__init__(app, showcase, "High scores", items, 19)

    @property
    def table(self) -> list[Score]:
        wanted = self._boards[self.menu.cursor][0], self._difficulty
        return [s for s in self._scores if (s.board, s.difficulty) == wanted][:PLACES]

    def decorate(self, pen: Pen, time: float) -> None:
        super().decorate(pen, time)
        pen.box(PAGE._replace(left=MENU_AREA.right, width=PAGE.right - MENU_AREA.right), _DIMMED)
        draw_plate(pen, TABLE_AREA)
        box = TABLE_AREA.inset(36)
        for place, name in enumerate(DIFFICULTIES):
            tab, chosen = (
                Box(box.left + 157 * place, box.top - 30, 157, 2),
                name == self._difficulty,
            )
            color = theme.GOLD if chosen else theme.MUTED
            pen.text(name.capitalize(), tab.center[0], tab.top + 10, 22, color, "center", "title")
            pen.box(tab, theme.GOLD if chosen else theme.LINE)
        _draw_table(pen, box._replace(height=box.height - 40), self.table)

    def _turn(self, step: int) -> None:
        place = DIFFICULTIES.index(self._difficulty) + step
        self._difficulty = DIFFICULTIES[place % len(DIFFICULTIES)]


def _draw_table(pen: Pen, box: Box, table: Sequence[Score]) -> None:
    for row in range(PLACES):
        y, color = box.top - 34 - 42 * row, theme.TEXT if row else theme.GOLD
        pen.text(f"{row + 1}", box.left + 26, y, 20, theme.MUTED, "right", "title")
        if row >= len(table):
            pen.text("—", box.left + 220, y, 20, faded(theme.MUTED, 0.4), "right")
            continue
        score = table[row]
        reached = score.reached + (f", continue {score.continues}" if score.continues else "")
        pen.text(f"{score.points:,}", box.left + 220, y, 22, color, "right", "bold")
        pen.text(reached, box.left + 260, y, 16, color, width=250)
        pen.text(f"{score.date.astimezone():%Y-%m-%d}", box.right, y, 15, theme.MUTED, "right")
