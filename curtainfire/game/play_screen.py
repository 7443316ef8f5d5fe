"""The screen on which a stage is played."""

from collections.abc import Callable

from curtainfire.render.art import theme
from curtainfire.render.window.host import Screen, Window
from curtainfire.render.window.hud import draw_panel, layout
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.world_view import WorldView
from curtainfire.sim.world import World


class PlayScreen(Screen):
    """A field and its panel, with the keys in control. `start` makes each world."""

    def __init__(self, window: Window, title: str, start: Callable[[], World]) -> None:
        super().__init__(window)
        self.title, self._start = title, start
        self.view = WorldView(window.atlas, theme.PAGE)
        self.restart()

    def restart(self) -> None:
        self.world = self._start()
        self.view.box, self.panel = layout(self.world.size)

    def tick(self) -> None:
        self.world.step(self.window.buttons.controls())
        self.view.observe(self.world)

    def draw(self, pen: Pen, fraction: float) -> None:
        self.view.draw(pen, self.world, fraction)
        field = self.view.box
        for x in (field.left - 1, field.right):
            pen.box(field._replace(left=x, width=1), theme.LINE)
        self.draw_panel(pen)

    def draw_panel(self, pen: Pen) -> None:
        draw_panel(pen, self.panel, self.world, self.title, self.window.pacer.fps)
