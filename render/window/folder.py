"""The screen that pages through a folder of stages."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from arcade import key

from curtainfire.sim.blame import describe
from curtainfire.sim.controls import Controls
from curtainfire.sim.world import World

from .. import theme
from .host import Window
from .hud import HELP, draw_panel
from .pen import Pen
from .play import Choices, PlayScreen

TURNS = {key.N: 1, key.PAGEDOWN: 1, key.P: -1, key.PAGEUP: -1, key.R: 0}
KEYS = (("N  P", "next, previous file"), ("R", "read it again"), *HELP)


class FolderScreen(PlayScreen):
    """Plays the world that `start` makes of each name. A bad file shows its message instead."""

    def __init__(self, window: Window, names: Sequence[str], start: Callable[[str], World]) -> None:
        self.names, self.page = names, 0
        self.problem: str | None = None
        super().__init__(window, "", partial(self._open, start))

    def turn(self, pages: int) -> None:
        self.page = (self.page + pages) % len(self.names)
        self.restart()

    def step(self, controls: Controls) -> None:
        try:
            super().step(controls)
        except ValueError as error:
            self.problem = describe(error)

    def tick(self) -> None:
        if self.problem is None:
            super().tick()

    def key_down(self, key: int, modifiers: int) -> None:
        if key in TURNS:
            self.turn(TURNS[key])
        else:
            super().key_down(key, modifiers)

    def draw(self, pen: Pen, fraction: float) -> None:
        super().draw(pen, fraction)
        if self.problem is not None:
            pen.box(self.view.box, theme.SHADE)
            box = self.view.box.inset(40)
            pen.text("This file cannot be played", box.left, box.top - 160, 30, theme.ROSE)
            letters = int(box.width / pen.measure("m", 16, "mono"))
            for row, line in enumerate(textwrap.wrap(self.problem, letters, max_lines=16)):
                pen.text(line, box.left, box.top - 204 - 24 * row, 16, font="mono")

    def draw_panel(self, pen: Pen) -> None:
        draw_panel(pen, self.panel, self.world, self.title, self.window.pacer.fps, keys=KEYS)
        box, place = self.panel.inset(32), f"{self.page + 1} OF {len(self.names)}"
        pen.text(place, box.right, box.top - 54, 13, theme.MUTED, "right", "bold")
        path = self.names[self.page]
        for row, line in enumerate(textwrap.wrap(path, 36, max_lines=2)):
            pen.text(line, box.left, box.top - 420 - 16 * row, 12, theme.MUTED, font="mono")

    def _open(self, start: Callable[[str], World]) -> World:
        name, self.problem = self.names[self.page], None
        self.title = name.rpartition("/")[2].rpartition(".")[0]
        try:
            return start(name)
        except (ValueError, OSError) as error:
            self.problem = describe(error)
            return World(capacity=1)

    def _stop(self, heading: str, choices: Choices) -> None:
        turns = {
            key.N: ("N", "next file", partial(self.turn, 1)),
            key.P: ("P", "previous file", partial(self.turn, -1)),
        }
        super()._stop(heading, {**choices, **turns})
