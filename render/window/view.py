"""A world in a rectangle of the page, with what is written over its field."""

import math

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.core.cues import Cue
from curtainfire.sim.world import World

from ..art.theme import Box
from ..paint.atlas import Atlas
from ..scene.scene import Scene
from ..words.captions import Captions, boss_of
from ..words.dialogue import draw_line
from .pen import Pen


class WorldView:
    """Call `observe` after each step, and `draw` for each picture. The world may be swapped."""

    def __init__(self, atlas: Atlas, box: Box) -> None:
        self.scene = Scene(atlas)
        """Has the switches `calm` and `hitboxes`."""
        self.box = box
        """The field is fitted inside this."""
        self.captions = True
        """Whether to show the boss's name and health, its card, and speech."""
        self._verdict: tuple[World, int, Cue] | None = None

    def observe(self, w: World) -> None:
        self.scene.observe(w)
        for cue in w.engine.rules.cues:
            if cue.kind == "capture":
                self._verdict = w, w.frame, cue

    def field(self, w: World) -> Box:
        return self.box.fit(w.size)

    def to_field(self, w: World, x: float, y: float) -> tuple[float, float]:
        field = self.field(w)
        x, y = (x - field.left) / field.width, (y - field.bottom) / field.height
        return self.scene.camera.undo(x * w.width, y * w.height)

    def to_page(self, w: World, x: float, y: float) -> tuple[float, float]:
        field, (x, y) = self.field(w), self.scene.camera.apply(x, y)
        return field.left + x * field.width / w.width, field.bottom + y * field.height / w.height

    def draw(self, pen: Pen, w: World, fraction: float = 1) -> None:
        field = self.field(w)
        pen.field(self.scene.compose(w, fraction), field)
        if not self.captions:
            return
        boss, engine = boss_of(w), w.engine
        body = None if boss is None else self._body(w, boss)
        captions = Captions(pen, field, body)
        if boss is not None:
            captions.boss(boss, w.frame + fraction)
        if engine.cards.current is not None:
            captions.card(engine.cards.current, w.frame, fraction)
        if (line := engine.speech.line) is not None:
            in_battle = bool(engine.bullets.live or engine.lasers.live)
            draw_line(pen, field, line, w.frame - line.starts - 1 + fraction, body, in_battle)
        if self._verdict is not None and self._verdict[0] is w:
            _, frame, cue = self._verdict
            low = self.to_page(w, cue.x, cue.y)[1] < field.bottom + 0.62 * field.height
            captions.capture(w.frame - frame, cue.size, high=low)

    def _body(self, w: World, enemy: Enemy) -> Box:
        """The part of the page that an enemy's picture fills."""
        (x, y), edge = (self.to_page(w, enemy.x + dx, enemy.y) for dx in (0, enemy.look.width / 2))
        half = math.dist((x, y), edge)
        return Box(x - half, y - half, 2 * half, 2 * half)
