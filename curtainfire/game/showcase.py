"""The autopilot playing behind the menus."""

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.view import WorldView
from curtainfire.sim.actors.player import MAX_POWER, Stock
from curtainfire.sim.world import World

from .app import App

FEATURED = ("storm", "jelly-bloom", "paper-lanterns", "zodiac", "moth-to-flame", "sardine-run")
CLEAR_AREA = Box(440, 0, 840, 720)
"""The part of the page that the menus leave clear."""
FADE_FRAMES, TURN_FRAMES, HURRIED_FRAMES = 12, 1500, 240


class Showcase:
    """Plays the featured stages in turn, or the stage that it is asked for."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._view = WorldView(app.window.atlas, CLEAR_AREA)
        self._view.captions = False
        self._turn, self._fade = 0, 0
        self._start(FEATURED[0])

    def tick(self, wanted: str = "") -> None:
        """It fades out before it changes, so scrolling through a list loads nothing on the way."""
        name = wanted or FEATURED[self._turn % len(FEATURED)]
        over = self.world.done or (not wanted and self.world.frame > TURN_FRAMES)
        self._fade = min(self._fade + (-1 if over or name != self.name else 1), FADE_FRAMES)
        if self._fade < 0:
            self._turn += name == self.name
            self._start(wanted or FEATURED[self._turn % len(FEATURED)])
        for _ in range(3 if self.world.frame < HURRIED_FRAMES else 1):  # hurry to the bullets
            self.world.step(self._pilot(self.world))
            self._view.observe(self.world)

    def draw(self, pen: Pen, fraction: float) -> None:
        view, w, ground = self._view, self.world, theme.BACKGROUND
        view.scene.calm = self._app.settings.calm
        view.draw(pen, w, fraction)
        field = view.box
        if self._fade < FADE_FRAMES:
            pen.box(field, faded(ground, 1 - self._fade / FADE_FRAMES))
        if field.left < CLEAR_AREA.left:
            pen.box(field._replace(width=CLEAR_AREA.left - field.left), ground)
            pen.fade(CLEAR_AREA._replace(width=180), ground, faded(ground, 0))
        else:
            pen.box(field.inset(-1), theme.LINE, outline=1)

    def _start(self, name: str) -> None:
        app = self._app
        self.name, self._fade, self._pilot = name, 0, app.autopilot()
        self.world: World = app.load(name).world(
            difficulty=app.settings.difficulty, invincible=True, stock=Stock(power=MAX_POWER // 3)
        )
        field = PAGE.fit(self.world.size)
        wide = field.width > CLEAR_AREA.width
        self._view.box = (
            field._replace(left=PAGE.right - field.width) if wide else CLEAR_AREA.fit(field[2:])
        )
