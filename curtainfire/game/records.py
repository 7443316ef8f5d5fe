"""The pages of high scores and of replays."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.pacing import clock
from curtainfire.render.window.pen import Pen
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline
from curtainfire.sim.world import DIFFICULTIES

from ..studio.screens.viewer import ReplayScreen
from .app import App
from .menu import Item
from .run import CAMPAIGN
from .saves.scores import PLACES, Score
from .screens import COLUMN, SHEET, Page, draw_plate
from .showcase import Showcase

NEWEST = 100
"""How many replays are listed."""
_VEIL = faded(theme.BACKGROUND, 0.6)


class ScoresPage(Page):
    def __init__(self, app: App, showcase: Showcase) -> None:
        self._scores, self._difficulty = app.scores.all(), app.settings.difficulty
        titles = {score.board: score.title for score in self._scores if score.board != CAMPAIGN}
        self._boards = [(CAMPAIGN, "Campaign"), *sorted(titles.items(), key=lambda pair: pair[1])]
        note = "Left and right change the difficulty."
        items = [Item(title, adjust=self._turn, note=note) for _, title in self._boards]
        super().__init__(app, showcase, "High scores", items, 19)

    @property
    def table(self) -> list[Score]:
        wanted = self._boards[self.menu.cursor][0], self._difficulty
        return [s for s in self._scores if (s.board, s.difficulty) == wanted][:PLACES]

    def decorate(self, pen: Pen, time: float) -> None:
        super().decorate(pen, time)
        pen.box(PAGE._replace(left=COLUMN.right, width=PAGE.right - COLUMN.right), _VEIL)
        draw_plate(pen, SHEET)
        box = SHEET.inset(36)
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


class ReplaysPage(Page):
    def __init__(self, app: App, showcase: Showcase) -> None:
        items, day = [], ""
        for path, replay in islice(app.library.kept(), NEWEST):
            when = replay.date.astimezone()
            if day != (day := f"{when:%A} {when.day} {when:%B %Y}"):
                items.append(Item(day))
            note = f"{replay.difficulty.capitalize()}, {clock(replay.frames)} long. {path.name}"
            score = partial(format, replay.score, ",")
            items.append(Item(replay.title, partial(self._watch, replay), score, note=note))
        nothing = [Item("None yet"), Item("Back", app.window.pop, note="Play, and come back.")]
        super().__init__(app, showcase, "Replays", items or nothing, 19)

    def _watch(self, replay: Replay) -> None:
        try:
            self.window.push(WatchScreen(self.app, replay, *self.app.library.open_replay(replay)))
        except ValueError as error:
            self.app.messages.say(str(error))


class WatchScreen(ReplayScreen):
    """The replay viewer, with the game's sound and settings."""

    def __init__(
        self, app: App, replay: Replay, timeline: Timeline, changes: Sequence[str]
    ) -> None:
        super().__init__(app.window, replay, timeline, changes)
        self._speaker, self.view.scene.calm = app.speaker, app.settings.calm

    def advance(self, behind: bool) -> None:
        before = self.deck.frame
        super().advance(behind)
        if not self.deck.playing:
            self._speaker.hush()
        elif self.deck.frame == before + 1:  # a seek or a fast-forward would only be noise
            self._speaker.follow(self.deck.world)
