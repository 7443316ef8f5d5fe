"""A world in a rectangle of the page, with what is written over its field."""

import math

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.rules.cards import Card
from curtainfire.sim.world import World

from ..art import theme
from ..art.theme import Box, faded
from ..paint.atlas import Atlas
from ..scene.scene import Scene
from .pen import Pen

BANNER_FRAMES, VERDICT_FRAMES = 100, 150


class WorldView:
    """Call `observe` after each step, and `draw` for each picture. The world may be swapped."""

    def __init__(self, atlas: Atlas, box: Box) -> None:
        self.scene = Scene(atlas)
        """Has the switches `calm` and `hitboxes`."""
        self.box = box
        """The field is fitted inside this."""
        self.captions = True
        """Whether to show the boss's health and the card's name, timer and bonus."""
        self._verdict: tuple[World, int, float] | None = None

    def observe(self, w: World) -> None:
        self.scene.observe(w)
        for cue in w.engine.rules.cues:
            if cue.kind == "capture":
                self._verdict = w, w.frame, cue.size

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
        boss = (
            w.engine.cards.current.boss
            if w.engine.cards.current
            else next((e for e in w.enemies if e.clears), None)
        )
        if boss is not None:
            _health(pen, field, boss)
        if w.engine.cards.current is not None:
            _card(
                pen,
                field,
                w,
                w.engine.cards.current,
                w.frame - w.engine.cards.current.starts - 1 + fraction,
            )
        if self._verdict is not None and self._verdict[0] is w:
            _capture(pen, field, w.frame - self._verdict[1], self._verdict[2])


def _health(pen: Pen, field: Box, boss: Enemy) -> None:
    if math.isfinite(boss.hp):
        bar = Box(field.left + 14, field.top - 18, field.width - 84, 6)
        share = boss.hp / max(boss.max_hp if math.isfinite(boss.max_hp) else 0, boss.hp, 1e-9)
        pen.box(bar.inset(-2), theme.SHADE, corner=5)
        pen.box(bar._replace(width=bar.width * share), theme.ROSE, corner=3)


def _card(pen: Pen, field: Box, w: World, card: Card, age: float) -> None:
    """The name sweeps in as a banner, then settles under the health bar."""
    settled = min(max((age - BANNER_FRAMES) / 20, 0), 1)
    _timer(pen, field, max(card.ends - w.frame, 0) / 60)
    if settled < 1:
        _banner(pen, field, card.name, age, min(age / 12, 1 - settled))
    if settled > 0:
        _plate(pen, field, card.name, card.worth(w.frame), settled)


def _timer(pen: Pen, field: Box, seconds: float) -> None:
    box = Box(field.right - 60, field.top - 32, 52, 26)
    pen.box(box, theme.SHADE, corner=6)
    color = theme.ROSE if seconds < 10 else theme.TEXT
    pen.text(f"{math.ceil(seconds):02}", box.center[0], box.bottom + 6, 20, color, "center", "bold")


def _banner(pen: Pen, field: Box, name: str, age: float, alpha: float) -> None:
    band = Box(field.left, field.bottom + field.height * 0.58, field.width, 60)
    gold = faded(theme.GOLD, alpha)
    pen.box(band, faded(theme.SHADE, 0.7 * alpha))
    for edge in (band.bottom, band.top):
        pen.box(band._replace(bottom=edge, height=1), faded(gold, 0.7))
    x = band.center[0] + 30 * max(1 - age / 30, 0) ** 3
    pen.text(name, x, band.bottom + 20, 30, gold, "center", "title", band.width - 64)


def _plate(pen: Pen, field: Box, name: str, worth: int, alpha: float) -> None:
    width = min(max(pen.measure(name, 18, "title"), 104), field.width - 100)
    plate = Box(field.left + 12, field.top - 68, width + 16, 44)
    pen.box(plate, faded(theme.SHADE, 0.8 * alpha), corner=6)
    x, gold = plate.left + 8, faded(theme.GOLD, alpha)
    pen.text(name, x, plate.top - 19, 18, gold, font="title", width=field.width - 100)
    bonus = f"Bonus {worth:,}" if worth else "Bonus lost"
    pen.text(bonus, x, plate.bottom + 8, 12, faded(theme.TEXT, alpha))


def _capture(pen: Pen, field: Box, age: int, bonus: float) -> None:
    if age < VERDICT_FRAMES:
        alpha = min(age / 10, (VERDICT_FRAMES - age) / 20)
        x, y = field.center[0], field.bottom + field.height * 0.76
        pen.text("Card captured", x, y, 34, faded(theme.GOLD, alpha), "center", "title")
        pen.text(f"+{bonus:,.0f}", x, y - 30, 22, faded(theme.TEXT, alpha), "center", "bold")
