"""Paging through a folder of stages."""

from collections.abc import Sequence
from functools import partial

from arcade import key as keys

from curtainfire.render.art import theme
from curtainfire.render.window.host import Screen
from curtainfire.render.window.pen import Pen
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.core.tracebacks import describe

from .app import App
from .dialogs import Choices
from .run import RunPlan
from .run_screen import RunScreen

PAGE_KEYS = {keys.N: 1, keys.PAGEDOWN: 1, keys.P: -1, keys.PAGEUP: -1, keys.R: 0}


class FolderBrowser:
    """A page for each plan. Its title is the file's path within the folder."""

    def __init__(self, app: App, plans: Sequence[RunPlan]) -> None:
        self.app, self.plans, self.page = app, plans, 0

    def screen(self) -> Screen:
        """The page's file, read afresh. A bad one shows its message instead."""
        try:
            return FileScreen(self, self.plans[self.page])
        except (ValueError, OSError) as error:
            return ProblemScreen(self, error)

    def turn(self, pages: int) -> None:
        self.app.window.pop()
        self.page = (self.page + pages) % len(self.plans)
        self.app.window.push(self.screen())


class FileScreen(RunScreen):
    def __init__(self, folder: FolderBrowser, plan: RunPlan) -> None:
        super().__init__(folder.app, plan)
        self._folder = folder

    def retry(self) -> None:
        self._folder.turn(0)

    def shortcuts(self) -> Choices:
        turn = self._folder.turn
        turns = {"N": ("Next file", partial(turn, 1)), "P": ("Previous file", partial(turn, -1))}
        return turns | super().shortcuts()

    def help(self) -> tuple[tuple[str, str], ...]:
        return ("N  P", "next, previous file"), ("R", "read it again"), *super().help()

    def step(self, controls: Controls) -> None:
        try:
            super().step(controls)
        except ValueError as error:
            self.window.replace(ProblemScreen(self._folder, error))

    def key_down(self, key: int, modifiers: int) -> None:
        if key in PAGE_KEYS and key not in self.window.buttons.bindings:
            self._folder.turn(PAGE_KEYS[key])
        else:
            super().key_down(key, modifiers)

    def draw_panel(self, pen: Pen) -> None:
        super().draw_panel(pen)
        box, folder = self.panel.inset(32), self._folder
        place = f"{folder.page + 1} OF {len(folder.plans)}"
        pen.text(place, box.right, box.top - 54, 13, theme.MUTED, "right", "bold")
        under_values = box._replace(bottom=box.top - 442, height=34)
        pen.paragraph(self.run.plan.title, under_values, 12, theme.MUTED, "mono")


class ProblemScreen(Screen):
    def __init__(self, folder: FolderBrowser, error: Exception) -> None:
        super().__init__(folder.app.window)
        self._folder, self.problem = folder, describe(error)
        folder.app.speaker.hush()

    def key_down(self, key: int, modifiers: int) -> None:
        if key in PAGE_KEYS:
            self._folder.turn(PAGE_KEYS[key])
        elif key in (keys.ESCAPE, keys.Q):
            self.window.pop()

    def draw(self, pen: Pen, fraction: float) -> None:
        box, folder = theme.PAGE.inset(140), self._folder
        heading = f"File {folder.page + 1} of {len(folder.plans)} cannot be played"
        pen.text(heading, box.left, box.top - 30, 36, theme.ROSE, font="title")
        words = box._replace(bottom=box.bottom + 40, height=box.height - 104)
        pen.paragraph(self.problem, words, 16, font="mono")
        help_ = "N next file   ·   P previous file   ·   R read it again   ·   Esc quit"
        pen.text(help_, box.left, box.bottom, 16, theme.MUTED)
