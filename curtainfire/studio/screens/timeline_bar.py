"""The timeline along the foot of the page: the bullet count, the playhead, and their buttons."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from arcade import MOUSE_BUTTON_LEFT

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box, faded
from curtainfire.render.pacing import clock
from curtainfire.render.window.pen import Pen
from curtainfire.sim.core.kernel import Doubles

from ..playback import Playback

BAR = Box(0, 0, PAGE.width, 124)
PLOT = Box(20, 22, PAGE.width - 40, 58)
COLUMNS = 620
ROW = 96
"""The baseline of the buttons and the read-outs."""
TICKS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200)
"""Seconds between two marks of the ruler."""


class TimelineBar:
    """Drag with the left button to seek, and with the right to loop."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._loop_from: int | None = None
        self._buttons: list[tuple[Box, str, Callable[[], None]]] = [
            (Box(20, ROW - 8, 30, 26), "◄", lambda: playback.step(-1)),
            (Box(54, ROW - 8, 46, 26), "", playback.toggle),
            (Box(104, ROW - 8, 30, 26), "►", lambda: playback.step(1)),
            (Box(154, ROW - 8, 26, 26), "\N{MINUS SIGN}", lambda: playback.shift_speed(-1)),
            (Box(232, ROW - 8, 26, 26), "+", lambda: playback.shift_speed(1)),
        ]

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if PLOT.inset(-8).contains(x, y) or 0 <= y < PLOT.bottom:
            self._playback.dragging = True
            self._loop_from = None if button == MOUSE_BUTTON_LEFT else self._frame_at(x)
            self.mouse_drag(x)
        for box, _, action in self._buttons:
            if box.contains(x, y):
                action()

    def mouse_drag(self, x: float) -> None:
        if self._playback.dragging and self._loop_from is not None:
            self._playback.loop_between(self._loop_from, self._frame_at(x))
        elif self._playback.dragging:
            self._playback.seek(self._frame_at(x))

    def mouse_up(self) -> None:
        self._playback.dragging = False

    def draw(self, pen: Pen) -> None:
        pen.box(BAR._replace(bottom=BAR.top, height=1), theme.LINE)
        pen.box(PLOT, theme.PANEL, corner=4)
        self._ruler(pen)
        self._counts(pen)
        self._marks(pen)
        self._playhead(pen)
        self._controls(pen)
        self._readouts(pen)

    def _frame_at(self, x: float) -> int:
        return round(min(max((x - PLOT.left) / PLOT.width, 0), 1) * self._playback.length)

    def _x(self, frame: float) -> float:
        return PLOT.left + PLOT.width * min(frame / self._playback.length, 1)

    def _ruler(self, pen: Pen) -> None:
        length = self._playback.length
        step = 60 * next((seconds for seconds in TICKS if length < 16 * 60 * seconds), TICKS[-1])
        for frame in range(0, length + 1, step):
            pen.box(Box(self._x(frame), PLOT.bottom - 3, 1, 3), theme.MUTED)
            pen.text(clock(frame), self._x(frame), PLOT.bottom - 15, 11, theme.MUTED, "center")

    def _counts(self, pen: Pen) -> None:
        playback, chart = self._playback, self._playback.preview.chart
        counts = np.array(chart.estimate()[: playback.length + 1])
        known = counts[: len(chart.bullets)]
        # The highest of each column, so that no peak is lost.
        frames = np.linspace(0, playback.length, COLUMNS + 1)
        frames = frames[frames < len(counts)]
        peaks = np.maximum.reduceat(counts, frames.astype(int))
        x = PLOT.left + PLOT.width * frames / playback.length
        y = PLOT.bottom + (PLOT.height - 16) * peaks / max(peaks.max(), 1)
        played, charted = frames.searchsorted((playback.frame, len(known)))
        for part, alpha in ((slice(played), 1), (slice(played, charted), 0.55)):
            _area(pen, x[part], y[part], alpha)
        pen.line(np.column_stack([x, y])[charted:], theme.LINE)
        peak = f"peak {known.max():,} bullets"
        pen.text(peak, PLOT.right, ROW, 13, theme.MUTED, "right")

    def _marks(self, pen: Pen) -> None:
        """Spell cards, hits, the loop, and where a script failed."""
        playback, chart = self._playback, self._playback.preview.chart
        edges = [*map(self._x, chart.cards), PLOT.right]
        for x, following, name in zip(edges, edges[1:], chart.cards.values(), strict=False):
            pen.box(PLOT._replace(left=x, width=1), faded(theme.GOLD, 0.45))
            if following - x > 30:
                pen.text(name, x + 4, PLOT.top - 12, 11, theme.GOLD, width=following - x - 8)
        hits = np.unique(np.array(chart.hits) * (PLOT.width / playback.length) // 2) * 2
        hits = PLOT.left + hits[hits < PLOT.width]
        pen.bars(hits, 2, PLOT.bottom, PLOT.bottom + 6, theme.ROSE)
        if playback.loop:
            left, right = map(self._x, playback.loop)
            band = PLOT._replace(left=left, width=max(right - left, 2))
            pen.box(band, faded(theme.MINT, 0.13))
            pen.box(band, theme.MINT, corner=2, outline=1)
        if playback.preview.fault:
            pen.box(PLOT._replace(left=self._x(playback.preview.length) - 1, width=3), theme.ROSE)

    def _playhead(self, pen: Pen) -> None:
        playback, x = self._playback, self._x(self._playback.frame)
        if playback.seeking:
            done = self._x(playback.preview.world.frame) - PLOT.left
            pen.box(Box(PLOT.left, PLOT.top - 2, done, 2), theme.GOLD)
        pen.box(Box(x - 1, PLOT.bottom, 2, PLOT.height), theme.TEXT)
        pen.circle(x, PLOT.top, 4.5, theme.GOLD)

    def _controls(self, pen: Pen) -> None:
        playback = self._playback
        for box, label, _ in self._buttons:
            pen.box(box, theme.PANEL if label else theme.GOLD, corner=6)
            pen.text(label, box.center[0], ROW + 0.5, 13, theme.TEXT, "center")
        x, y = self._buttons[1][0].center
        if playback.playing:
            pen.bars(np.array([x - 6, x + 2]), 4, y - 6, y + 6, theme.BACKGROUND)
        else:
            pen.text("►", x + 1, y - 6, 18, theme.BACKGROUND, "center")
        color = theme.TEXT if playback.speed == 1 else theme.GOLD
        speed = f"{Fraction(playback.speed)}\N{MULTIPLICATION SIGN}"
        pen.text(speed, 206, ROW, 15, color, "center", "bold")

    def _readouts(self, pen: Pen) -> None:
        playback = self._playback
        pen.text("FRAME", 286, ROW, 11, theme.MUTED, font="bold")
        pen.text(f"{playback.frame:,}", 334, ROW - 1, 18, font="bold")
        pen.text(f"{clock(playback.frame)} / {clock(playback.length)}", 424, ROW, 14, theme.MUTED)
        if playback.loop:
            pen.text(f"loop {playback.loop[0]:,} to {playback.loop[1]:,}", 560, ROW, 14, theme.MINT)
        if playback.seeking and playback.frame - playback.preview.world.frame > playback.speed:
            pen.text(f"re-running… {playback.preview.world.frame:,}", 760, ROW, 14, theme.GOLD)


def _area(pen: Pen, x: Doubles, y: Doubles, alpha: float) -> None:
    pen.bars(x, PLOT.width / COLUMNS, PLOT.bottom, y, faded(theme.SKY, 0.34 * alpha * alpha))
    pen.line(np.column_stack([x, y]), faded(theme.SKY, alpha), 1.3)
