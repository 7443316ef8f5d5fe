"""The screen on which a stage is played, and the notice that stops it."""

from collections.abc import Callable, Mapping

from arcade import key

from curtainfire.sim.controls import Controls
from curtainfire.sim.world import World

from .. import theme
from ..theme import Box
from .host import Screen, Window
from .hud import draw_panel, layout
from .pen import Pen
from .view import WorldView

AFTERGLOW = 90
"""Frames for which a finished stage plays on, so that its last explosion is seen."""


class PlayScreen(Screen):
    """Plays the worlds that `start` makes. Override the hooks to make more of a game of it."""

    def __init__(self, window: Window, title: str, start: Callable[[], World]) -> None:
        super().__init__(window)
        self.title, self._start = title, start
        self.view = WorldView(window.atlas, theme.PAGE)
        self.restart()

    def restart(self) -> None:
        self.world = self._start()
        self.view.box, self.panel = layout(self.world.size)
        self._afterglow = 0

    def controls(self) -> Controls:
        """Hook: the next frame's controls."""
        return self.window.buttons.controls()

    def step(self, controls: Controls) -> None:
        """Hook: run one frame."""
        self.world.step(controls)

    def pause(self) -> None:
        """Hook: the player has paused, or gone to another window."""
        self._stop("Paused", {key.ESCAPE: ("Esc", "resume", lambda: None)})

    def finished(self) -> None:
        """Hook: the stage is over."""
        self._stop("Game over" if self.world.rules.game_over else "Stage clear", {})

    def tick(self) -> None:
        self.step(self.controls())
        self.view.observe(self.world)
        self._afterglow = self._afterglow + 1 if self.world.done else 0
        if self._afterglow >= AFTERGLOW:
            self.finished()

    def draw(self, pen: Pen, fraction: float) -> None:
        self.view.draw(pen, self.world, fraction)
        field = self.view.box
        for x in (field.left - 1, field.right):
            pen.box(field._replace(left=x, width=1), theme.LINE)
        self.draw_panel(pen)

    def draw_panel(self, pen: Pen) -> None:
        """Hook: what is beside the field."""
        draw_panel(pen, self.panel, self.world, self.title, self.window.pacer.fps)

    def key_down(self, key: int, modifiers: int) -> None:
        if self.window.buttons.bindings.get(key) == "pause":
            self.pause()

    def blur(self) -> None:
        self.pause()

    def _stop(self, heading: str, choices: "Choices") -> None:
        always = {key.R: ("R", "start again", self.restart), key.Q: ("Q", "quit", self.window.pop)}
        self.window.push(Notice(self.window, self.view.box, heading, {**choices, **always}))


Choices = Mapping[int, tuple[str, str, Callable[[], None]]]
"""For each key: its name, what it does in words, and what to call once the notice has gone."""


class Notice(Screen):
    """Dims a box of the screen beneath, and waits for one of a few keys."""

    overlay = True

    def __init__(self, window: Window, box: Box, heading: str, choices: Choices) -> None:
        super().__init__(window)
        self._box, self._heading, self._choices = box, heading, choices

    def draw(self, pen: Pen, fraction: float) -> None:
        x, y = self._box.center
        pen.box(self._box, theme.SHADE)
        pen.text(self._heading, x, y + 44, 56, theme.GOLD, "center", "title")
        for row, (name, action, _) in enumerate(self._choices.values()):
            pen.text(name, x - 34, y - 12 - 32 * row, 20, align="right", font="bold")
            pen.text(action, x - 16, y - 12 - 32 * row, 20, theme.MUTED)

    def key_down(self, key: int, modifiers: int) -> None:
        if key in self._choices:
            self.window.pop()
            self._choices[key][2]()
