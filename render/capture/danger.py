"""The danger plot: what a run met in each frame, as three strips over one time axis."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from curtainfire.sim.core.kernel import Doubles
from curtainfire.sim.pilot.search import Outcome

from ..art import theme
from ..art.theme import Color

WIDTH, HEIGHT = 1200, 720
LEFT, RIGHT, TOP, STRIP, GAP = 76, 1168, 150, 140, 44
ROOM_SHOWN = 24
FINE = 2
"""It is drawn this much larger and then shrunk, since pillow does not smooth lines."""


class _Strip(NamedTuple):
    label: str
    unit: str
    values: Doubles
    color: Color
    ceiling: float


class _Sheet:
    """Draws in the pixels of the finished picture."""

    def __init__(self, frames: int) -> None:
        self.frames = max(frames, 1)
        self.image = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), theme.BACKGROUND[:3])
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def x(self, frame: float) -> float:
        return LEFT + (RIGHT - LEFT) * frame / self.frames

    def text(
        self, text: str, x: float, y: float, size: int, color: Color, anchor: str = "ls"
    ) -> None:
        font = ImageFont.load_default(size * FINE)
        self._draw.text((x * FINE, y * FINE), text, color, font, anchor)

    def measure(self, text: str, size: int) -> float:
        return ImageFont.load_default(size * FINE).getlength(text) / FINE

    def line(self, points: Sequence[tuple[float, float]], color: Color, width: float = 1) -> None:
        fine = [(x * FINE, y * FINE) for x, y in points]
        self._draw.line(fine, color, round(width * FINE), joint="curve")

    def area(self, points: Sequence[tuple[float, float]], color: Color) -> None:
        self._draw.polygon([(x * FINE, y * FINE) for x, y in points], color)

    def box(self, left: float, top: float, right: float, bottom: float, color: Color) -> None:
        self.area([(left, top), (right, top), (right, bottom), (left, bottom)], color)

    def dot(self, x: float, y: float, radius: float, color: Color) -> None:
        self._draw.circle((x * FINE, y * FINE), radius * FINE, color)


def danger_plot(title: str, verdict: str, outcome: Outcome, clearance: float) -> Image.Image:
    moments, sheet = outcome.moments, _Sheet(len(outcome.moments))
    crowding = np.array([100 * moment.crowding for moment in moments])
    room = np.array([moment.room for moment in moments])
    bullets = np.array([moment.bullets for moment in moments], np.float64)
    strips = (
        _Strip(
            "Danger: places near the player with too little room",
            "%",
            crowding,
            theme.ROSE,
            _ceiling(crowding),
        ),
        _Strip(
            "Room to spare",
            " px",
            room,
            theme.MINT,
            max(ROOM_SHOWN, _ceiling(np.array([2 * clearance]))),
        ),
        _Strip("Bullets", "", bullets, theme.SKY, _ceiling(bullets)),
    )
    sheet.text(" ".join(title.split()), LEFT, 48, 28, theme.TEXT)
    sheet.text(verdict, LEFT, 76, 16, theme.MINT if outcome.replay else theme.ROSE)
    _cards(sheet, [moment.card and " ".join(moment.card.split()) for moment in moments])
    for row, strip in enumerate(strips):
        _frame(sheet, strip, _floor(row), labelled=row == len(strips) - 1)
        _curve(sheet, strip, _floor(row), np.minimum if strip.values is room else np.maximum)
    _mishaps(sheet, outcome.mishaps)
    _tightest(sheet, outcome, clearance, strips[1].ceiling)
    return sheet.image.reduce(FINE)


def _floor(row: int) -> float:
    return TOP + STRIP + row * (STRIP + GAP)


def _ceiling(values: Doubles) -> float:
    """A round number that holds the values, and whose half is whole."""
    steps = (step * 10**power for power in range(10) for step in (2, 4, 6, 8, 10))
    return float(next(step for step in steps if step >= values.max(initial=0)))


def _frame(sheet: _Sheet, strip: _Strip, floor: float, labelled: bool) -> None:
    sheet.box(LEFT, floor - STRIP, RIGHT, floor, theme.PANEL)
    sheet.text(strip.label, LEFT, floor - STRIP - 9, 14, strip.color)
    for share in (0, 0.5, 1):
        y = floor - STRIP * share
        sheet.line([(LEFT, y), (RIGHT, y)], theme.LINE)
        sheet.text(f"{strip.ceiling * share:,.0f}{strip.unit}", LEFT - 8, y, 12, theme.MUTED, "rm")
    steps = (step * 10**power for power in range(10) for step in (6, 12, 30))
    for frame in range(0, sheet.frames + 1, next(s for s in steps if sheet.frames <= 12 * s)):
        x = sheet.x(frame)
        sheet.line([(x, floor - STRIP), (x, floor)], theme.faded(theme.LINE, 0.5))
        if labelled:
            sheet.text(f"{frame:,}" if frame else "frame 0", x, floor + 20, 13, theme.TEXT, "ms")
            sheet.text(f"{frame / 60:g} s", x, floor + 38, 12, theme.MUTED, "ms")


def _curve(sheet: _Sheet, strip: _Strip, floor: float, worst: np.ufunc) -> None:
    """Where frames share a pixel, it shows the worst of them."""
    if len(strip.values) < 2:
        return
    starts = np.unique(np.linspace(0, len(strip.values) - 1, (RIGHT - LEFT) // 2).astype(int))
    heights = STRIP * np.minimum(worst.reduceat(strip.values, starts) / strip.ceiling, 1)
    points = [(sheet.x(at), floor - height) for at, height in zip(starts, heights, strict=True)]
    sheet.area([(LEFT, floor), *points, (points[-1][0], floor)], theme.faded(strip.color, 0.2))
    sheet.line(points, strip.color, 1.5)


def _cards(sheet: _Sheet, cards: list[str | None]) -> None:
    start = 0
    for name, frames in groupby(cards):
        stop = start + len(list(frames))
        left, right, start = sheet.x(start), sheet.x(stop), stop
        if name is not None:
            sheet.box(left, 94, right, 116, theme.LINE)
            while name and sheet.measure(name, 12) > right - left - 8:
                name = name[:-4] + "..." if len(name) > 4 else ""
            sheet.text(name, (left + right) / 2, 105, 12, theme.TEXT, "mm")


def _mishaps(sheet: _Sheet, frames: list[int]) -> None:
    def mark(x: float, y: float) -> None:
        sheet.area([(x - 5, y), (x + 5, y), (x, y + 9)], theme.GOLD)

    for frame in set(frames):
        mark(sheet.x(frame), TOP)
    if frames:
        label = "an attempt went wrong here"
        sheet.text(label, RIGHT, TOP - 9, 12, theme.MUTED, "rs")
        mark(RIGHT - sheet.measure(label, 12) - 12, TOP - 18)


def _tightest(sheet: _Sheet, outcome: Outcome, clearance: float, ceiling: float) -> None:
    floor, scale = _floor(1), STRIP / ceiling
    if clearance:
        y = floor - clearance * scale
        for x in range(LEFT, RIGHT - 5, 10):
            sheet.line([(x, y), (x + 5, y)], theme.GOLD)
    if (frame := outcome.tightest) is not None:
        room = outcome.moments[frame].room
        label = f"tightest: {room:.1f} px in frame {frame:,}"
        sheet.dot(sheet.x(frame), floor - min(room, ceiling) * scale, 4.5, theme.TEXT)
        sheet.text(label, RIGHT, floor - STRIP - 9, 12, theme.MUTED, "rs")
        sheet.dot(RIGHT - sheet.measure(label, 12) - 12, floor - STRIP - 13, 4.5, theme.TEXT)
