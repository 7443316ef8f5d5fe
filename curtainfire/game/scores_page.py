"""The page of high scores."""

from collections.abc import Sequence

from arcade import MOUSE_BUTTON_LEFT

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.sim.core.arena import RULES_VERSION
from curtainfire.sim.world import DIFFICULTIES, Difficulty

from .app import App
from .dialogs import draw_plate
from .menu import Item
from .menu_screens import MENU_AREA, Page
from .run import CAMPAIGN_BOARD
from .saves.scores import PLACES, Score
from .showcase import Showcase

PLATE = Box(520, 96, 700, 528)
_INSIDE = PLATE.inset(36)
_TAB_WIDTH = _INSIDE.width / len(DIFFICULTIES)
TABS = {
    name: Box(_INSIDE.left + _TAB_WIDTH * place, _INSIDE.top - 30, _TAB_WIDTH, 46)
    for place, name in enumerate(DIFFICULTIES)
}


class ScoresPage(Page):
    def __init__(self, app: App, showcase: Showcase) -> None:
        self._scores, self._difficulty = app.scores.all(), app.settings.difficulty
        titles = {(score.rules, score.board): score.title for score in self._scores}
        titles[RULES_VERSION, CAMPAIGN_BOARD] = "Campaign"
        self._boards: dict[int, tuple[int, str]] = {}
        """The rules and the board of each item."""
        items, last_rules = [], RULES_VERSION
        for rules, board in sorted(titles, key=lambda table: _order(table, titles[table])):
            if rules != last_rules:
                items.append(Item(f"Under version {rules} of the rules"))
            self._boards[len(items)], last_rules = (rules, board), rules
            note = "Left and right change the difficulty."
            items.append(Item(titles[rules, board], adjust=self._turn, note=note))
        super().__init__(app, showcase, "High scores", items, 19)
        self._pointed_tab: Difficulty | None = None

    @property
    def table(self) -> list[Score]:
        rules, board = self._boards[self.menu.cursor]
        return [s for s in self._scores if s.table == (board, self._difficulty, rules)][:PLACES]

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        self._pointed_tab = _tab_at(x, y)

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if button == MOUSE_BUTTON_LEFT and (name := _tab_at(x, y)):
            self._difficulty = name
            self.app.speaker.sound("move")
        else:
            super().mouse_down(x, y, button)

    def decorate(self, pen: Pen, time: float) -> None:
        super().decorate(pen, time)
        pen.veil(PAGE._replace(left=MENU_AREA.right, width=PAGE.right - MENU_AREA.right), 0.6)
        draw_plate(pen, PLATE)
        for name, tab in TABS.items():
            chosen = name == self._difficulty
            lit = theme.TEXT if name == self._pointed_tab else theme.MUTED
            color, x = theme.GOLD if chosen else lit, tab.center[0]
            pen.text(name.capitalize(), x, tab.bottom + 12, 22, color, "center", "title")
            pen.box(tab._replace(height=2), theme.GOLD if chosen else theme.LINE)
        _draw_table(pen, _INSIDE._replace(height=_INSIDE.height - 40), self.table)

    def _turn(self, step: int) -> None:
        place = DIFFICULTIES.index(self._difficulty) + step
        self._difficulty = DIFFICULTIES[place % len(DIFFICULTIES)]


def _order(table: tuple[int, str], title: str) -> tuple[bool, int, bool, str]:
    """Today's rules come first, and then the newest. Under each, the campaign leads."""
    rules, board = table
    return rules != RULES_VERSION, -rules, board != CAMPAIGN_BOARD, title


def _tab_at(x: float, y: float) -> Difficulty | None:
    return next((name for name, tab in TABS.items() if tab.contains(x, y)), None)


def _draw_table(pen: Pen, box: Box, table: Sequence[Score]) -> None:
    for row in range(PLACES):
        y, color = box.top - 34 - 42 * row, theme.TEXT if row else theme.GOLD
        pen.text(f"{row + 1}", box.left + 26, y, 20, theme.MUTED, "right", "title")
        if row >= len(table):
            pen.text("—", box.left + 220, y, 20, faded(theme.MUTED, 0.4), "right")
            continue
        score = table[row]
        reached = score.reached + (f", continue {score.continues}" if score.continues else "")
        reached = f"{score.ship} · {reached}" if score.ship else reached
        pen.text(f"{score.points:,}", box.left + 220, y, 22, color, "right", "bold")
        pen.text(reached, box.left + 260, y, 16, color, width=280)
        pen.text(f"{score.date.astimezone():%Y-%m-%d}", box.right, y, 15, theme.MUTED, "right")
