"""All that is written over a world's field."""

import math

from curtainfire.sim.core.cues import Cue
from curtainfire.sim.core.scenery import Transform
from curtainfire.sim.world import World

from ..art.theme import Box
from .captions import Captions, boss_of
from .dialogue import draw_line
from .writer import Writer


def to_page(w: World, field: Box, camera: Transform, x: float, y: float) -> tuple[float, float]:
    x, y = camera.apply(x, y)
    return field.left + x * field.width / w.width, field.bottom + y * field.height / w.height


class Overlay:
    """Call `observe` after each step, and `draw` for each picture."""

    def __init__(self) -> None:
        self._verdict: tuple[World, int, Cue] | None = None

    def observe(self, w: World) -> None:
        for cue in w.engine.rules.cues:
            if cue.kind == "capture":
                self._verdict = w, w.frame, cue

    def draw(self, pen: Writer, w: World, field: Box, camera: Transform, fraction: float) -> None:
        boss, engine, body = boss_of(w), w.engine, None
        if boss is not None:
            across = boss.x, boss.x + boss.look.width / 2
            (x, y), edge = (to_page(w, field, camera, x, boss.y) for x in across)
            half = math.dist((x, y), edge)
            body = Box(x - half, y - half, 2 * half, 2 * half)
        captions = Captions(pen, field, body)
        if boss is not None:
            captions.boss(boss, w.frame + fraction)
        if engine.cards.current is not None:
            captions.card(engine.cards.current, w.frame, fraction)
        if (line := engine.speech.line) is not None:
            in_battle = bool(engine.bullets.live or engine.lasers.live)
            ship = Box(*to_page(w, field, camera, *w.player.position), 0, 0).inset(-12)
            draw_line(pen, field, line, w.frame - line.starts - 1 + fraction, body, ship, in_battle)
        if self._verdict is not None and self._verdict[0] is w:
            _, frame, cue = self._verdict
            low = to_page(w, field, camera, cue.x, cue.y)[1] < field.bottom + 0.62 * field.height
            captions.capture(w.frame - frame, cue.size, high=low)
