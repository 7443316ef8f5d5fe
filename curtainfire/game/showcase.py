"""The autopilot playing behind the menus."""

from functools import partial

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.world_view import WorldView
from curtainfire.sim.actors.player import MAX_POWER, Stock
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from .app import App

CLEAR_AREA = Box(440, 0, 840, 720)
"""The part of the page that the menus leave clear."""
FADE_FRAMES, TURN_FRAMES, HURRIED_FRAMES = 12, 1500, 240
FOR_EVER = 1 << 30


class Wallpaper:
    """A stage with no ship in it, as a picture that covers the page. Its left is shaded."""

    def __init__(self, app: App, stage: Stage) -> None:
        self._app, self.world = app, app.prepared(partial(stage.world, invincible=True))
        self.world.engine.player.absent = FOR_EVER
        (x, y), (width, height) = PAGE.center, self.world.size
        scale = max(PAGE.width / width, PAGE.height / height)
        box = Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)
        self._view = WorldView(app.window.atlas, box)
        self._view.captions = False

    def tick(self) -> None:
        self.world.step()
        self._view.observe(self.world)

    def draw(self, pen: Pen, fraction: float, shaded_width: float) -> None:
        self._view.scene.calm = self._app.settings.calm
        self._view.draw(pen, self.world, fraction)
        _shade(pen, PAGE._replace(width=shaded_width), 0.8, blur=310)


def _shade(pen: Pen, box: Box, alpha: float, blur: float) -> None:
    """Darken a box for words to stand on. The shade tails off over `blur` to its right."""
    pen.veil(box, alpha)
    edge = box._replace(left=box.right, width=blur)
    pen.fade(edge, faded(theme.BACKGROUND, alpha), faded(theme.BACKGROUND, 0))


class Showcase:
    """Plays the stage that it is asked for, or else the game's showcase, a stage at a time.

    A game with a backdrop has that instead of a showcase. While it is shown, `name` is empty.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._view = WorldView(app.window.atlas, CLEAR_AREA)
        self._view.captions = False
        backdrop = app.contents.game.backdrop
        self._wallpaper: Wallpaper | None = None
        self._featured = [""] if backdrop else [stage.source for stage in app.contents.showcase]
        self._turn, self._fade, self._begun = 0, 0, False
        self._begin()

    def tick(self, wanted: str = "", ship: str | None = None) -> None:
        """It fades out before it changes, so scrolling through a list loads nothing on the way."""
        if not self._begin():
            return
        same = (wanted or self._next(), ship) == (self.name, self.ship)
        over = self.name and (self.world.done or (not wanted and self.world.frame > TURN_FRAMES))
        self._fade = min(self._fade + (1 if same and not over else -1), FADE_FRAMES)
        if self._fade < 0:
            self._turn += 1 if same else 0
            self._start(wanted or self._next(), ship)
        if self._wallpaper and not self.name:
            self._wallpaper.tick()
            return
        idle = self.world.frame < HURRIED_FRAMES or self.world.engine.speech.line
        for _ in range(3 if idle else 1):  # hurry to the bullets
            self.world.step(self._pilot(self.world))
            self._view.observe(self.world)

    def draw(self, pen: Pen, fraction: float) -> None:
        view, gone = self._view, 1 - self._fade / FADE_FRAMES
        if not self._begun:
            self._app.window.kernels.draw_notice(pen, CLEAR_AREA.center[0])
        elif self._wallpaper and not self.name:
            self._wallpaper.draw(pen, fraction, CLEAR_AREA.left - 60)
            pen.veil(PAGE, gone)
        else:
            view.scene.calm = self._app.settings.calm
            view.draw(pen, self.world, fraction)
            pen.veil(view.box, gone)
            if (under_menu := CLEAR_AREA.left - view.box.left) > 0:
                _shade(pen, view.box._replace(width=under_menu), 1, blur=180)
            else:
                pen.box(view.box.inset(-1), theme.LINE, outline=1)

    def _begin(self) -> bool:
        """On a first start, the menus work before anything can be played behind them."""
        if not self._begun and self._app.window.kernels.ready:
            backdrop, self._begun = self._app.contents.game.backdrop, True
            self._wallpaper = Wallpaper(self._app, backdrop) if backdrop else None
            self._start(self._featured[0], None, self._app.contents.showcase[0])
        return self._begun

    def _next(self) -> str:
        return self._featured[self._turn % len(self._featured)]

    def _start(self, name: str, ship: str | None, loaded: Stage | None = None) -> None:
        app = self._app
        self.name, self.ship, self._fade = name, ship, 0
        if not name:
            return
        self._pilot, stage = app.autopilot(), (loaded or app.load(name)).flown_by(ship)
        difficulty, stock = app.settings.difficulty, Stock(power=MAX_POWER // 3)
        self.world: World = app.prepared(
            partial(stage.world, difficulty=difficulty, invincible=True, stock=stock)
        )
        field = PAGE.fit(self.world.size)
        wide = field.width > CLEAR_AREA.width
        self._view.box = (
            field._replace(left=PAGE.right - field.width) if wide else CLEAR_AREA.fit(field[2:])
        )
