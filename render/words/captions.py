"""What is written over a field: a boss's name, health and card, and the verdict on a capture.

Words have an outline and no shade behind them, so that they dim no hazard, and they give way to
a boss that comes near.
"""

import math

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.rules.cards import Card
from curtainfire.sim.world import World

from ..art import theme
from ..art.theme import Box, Color, faded
from ..audio.frame_sounds import last_seconds
from .writer import Align, Writer

SWEEP_FRAMES, VERDICT_FRAMES = 40, 150
MARGIN, TIMER_WIDTH = 14, 56
BAR_DOWN, FIRST_LINE, SECOND_LINE = 13, 37, 58
"""How far below the field's top the health bar is, and the two lines of words under it."""
MAX_PIPS = 12
MARKER = (-28, 2), (-8, 2), (0, 11), (8, 2), (28, 2)


def boss_of(w: World) -> Enemy | None:
    if (card := w.engine.cards.current) is not None:
        return card.boss
    return next((enemy for enemy in w.enemies if enemy.name or enemy.cards or enemy.clears), None)


class Captions:
    """For one picture. `body` is the box on the page that the boss fills, if there is one."""

    def __init__(self, pen: Writer, field: Box, body: Box | None) -> None:
        self._pen, self._field, self._body = pen, field, body
        width = field.width - 2 * MARGIN - TIMER_WIDTH
        self._bar = Box(field.left + MARGIN, field.top - BAR_DOWN, width, 5)

    def boss(self, boss: Enemy, time: float) -> None:
        pen, bar, top = self._pen, self._bar, self._field.top
        if math.isfinite(boss.hp):
            share = boss.hp / max(boss.max_hp if math.isfinite(boss.max_hp) else 0, boss.hp, 1e-9)
            pen.box(bar.inset(-1), faded(theme.ROSE, 0.45), corner=3.5, outline=1)
            pen.box(bar._replace(width=bar.width * share), theme.ROSE, corner=2.5)
        self._write(boss.name, bar.left, top - FIRST_LINE, 16, theme.TEXT, "left", "bold", 0.34)
        pips = "●" * boss.cards if boss.cards <= MAX_PIPS else f"● {boss.cards}"
        down = SECOND_LINE if boss.name else FIRST_LINE
        self._write(pips, bar.left, top - down, 20, theme.GOLD)
        self._marker(time)

    def card(self, card: Card, frame: int, fraction: float) -> None:
        age, remaining = frame - card.starts - 1 + fraction, max(card.ends - frame, 0)
        self._card_name(card.name, age)
        bar, y = self._bar, self._field.top - SECOND_LINE
        worth, shown = card.worth(frame), 2 * age / SWEEP_FRAMES - 1
        bonus = f"Bonus {worth:,}" if worth else "Bonus lost" if card.bonus else ""
        color = faded(theme.TEXT if worth else theme.MUTED, shown)
        taken = self._write(bonus, bar.right, y, 15, color, "right", "bold")
        if card.survival:  # its time takes the place of the health bar
            sky, share = faded(theme.SKY, shown), remaining / (card.ends - card.starts)
            self._write("SURVIVE", taken.left - 12, y, 18, sky, "right", "bold")
            self._pen.box(bar._replace(width=bar.width * share), sky, corner=2.5)
        self._timer(remaining, last_seconds(card))

    def capture(self, age: int, bonus: float, high: bool) -> None:
        if 0 <= age < VERDICT_FRAMES:
            alpha, field = min(age / 10, (VERDICT_FRAMES - age) / 20), self._field
            x, y = field.center[0], field.bottom + field.height * (0.8 if high else 0.44)
            self._write("Card captured", x, y, 34, faded(theme.GOLD, alpha), "center", "title")
            self._write(f"+{bonus:,.0f}", x, y - 30, 22, faded(theme.TEXT, alpha), "center", "bold")

    def _card_name(self, name: str, age: float) -> None:
        """It sweeps in from the right, along a line of light."""
        right, y = self._bar.right, self._field.top - FIRST_LINE
        arrived = min(max(age / SWEEP_FRAMES, 0), 1)
        to_go, gold = (1 - arrived) ** 3, faded(theme.GOLD, 2 * arrived)
        size = Writer.title_size(name, 0.5 * self._field.width, 14, 21)
        box = self._write(name, right + TIMER_WIDTH * to_go, y, size, gold, "right", "title", 0.52)
        if name and (glow := 1 - age / (3 * SWEEP_FRAMES)) > 0:
            length = (box.width + 60) * (1 - to_go)
            line = Box(right - length, y - 7, length, 2)
            self._pen.fade(line, faded(gold, 0), faded(gold, 2 * glow * self._room(box)))

    def _timer(self, frames: int, urgent_from: int) -> None:
        """In the last seconds it is larger, and a ring spreads from it with each tick."""
        seconds, field = math.ceil(frames / 60), self._field
        x, y, last = field.right - 33, field.top - 29, seconds <= urgent_from
        if self._body is not None and self._room(Box(x - 28, y - 28, 56, 56)) < 1:
            y = self._body.bottom - 36  # it matters too much to be hidden
        size, color = (34, theme.ROSE) if last else (22, theme.TEXT)
        self._write(f"{min(seconds, 999):02}", x, y - 0.35 * size, size, color, "center", "bold")
        if last and frames and (since := -frames % 60 / 30) < 1:
            self._pen.circle(x, y, 21 + 7 * since, faded(color, 1 - since), outline=3)

    def _marker(self, time: float) -> None:
        """At the foot of the field, for a player who cannot spare a glance upwards."""
        if self._body is not None:
            field = self._field
            x = min(max(self._body.center[0], field.left + 30), field.right - 30)
            points = [(x + across, field.bottom + up) for across, up in MARKER]
            self._pen.line(points, theme.SHADE, 6)  # or bright bullets would hide it
            self._pen.line(points, faded(theme.ROSE, 0.85 + 0.15 * math.sin(time / 10)), 3)

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        align: Align = "left",
        font: str = "body",
        share: float = 1,
    ) -> Box:
        """`share` is the most of the field's width that it may take. Gives the box that it took."""
        most = share * self._field.width
        box = Writer.extent(text, x, y, size, align, font, most)
        if text and (color := faded(color, self._room(box)))[3]:
            self._pen.text(text, x, y, size, color, align, font, most, outlined=True)
        return box

    def _room(self, box: Box) -> float:
        """0 where a box touches the boss, and 1 a little way off."""
        return 1 if self._body is None else box.gap(self._body) / 8
