"""The screen on which a stage is played."""

from collections.abc import Callable

from curtainfire.render.art import theme
from curtainfire.render.window.host import Screen, Window
from curtainfire.render.window.hud import draw_panel, layout
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.view import WorldView
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.world import World

FRAMES_AFTER_END = 90
"""Frames for which a finished stage plays on, so that its last explosion is seen."""


class PlayScreen(Screen):
    """Plays the worlds that `start` makes. `RunScreen` overrides the hooks."""

    def __init__(self, window: Window, title: str, start: Callable[[], World]) -> None:
        super().__init__(window)
        self.title, self._start = title, start
        self.view = WorldView(window.atlas, theme.PAGE)
        self.restart()

    def restart(self) -> None:
        self.world = self._start()
        self.view.box, self.panel = layout(self.world.size)
        self._frames_over = 0

    def controls(self) -> Controls:
        """Hook: the next frame's controls."""
        return self.window.buttons.controls()

    def step(self, controls: Controls) -> None:
        """Hook: run one frame."""
        self.world.step(controls)

    def pause(self) -> None:
        """Hook: the player has paused, or gone to another window."""

    def over(self) -> bool:
        """Hook: whether the stage has ended."""
        return self.world.done

    def finished(self) -> None:
        """Hook: the stage has been over for FRAMES_AFTER_END."""
        self.window.pop()

    def tick(self) -> None:
        self.step(self.controls())
        self.view.observe(self.world)
        self._frames_over = self._frames_over + 1 if self.over() else 0
        if self._frames_over >= FRAMES_AFTER_END:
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
