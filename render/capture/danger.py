"""The danger plot: what a run met in each frame, as three strips over one time axis."""

from itertools import groupby

import numpy as np
from PIL import Image

from curtainfire.sim.core.kernel import Doubles
from curtainfire.sim.pilot.search import Outcome
from curtainfire.sim.stage import Stage

from ..art import theme
from ..art.theme import Box, Color
from ..words import fonts
from .image_pen import ImagePen

WIDTH, HEIGHT = 1200, 720
DANGER, ROOM, BULLETS = (Box(76, bottom, 1092, 140) for bottom in (430, 246, 62))
CARDS = DANGER._replace(bottom=604, height=22)
LEAST_ROOM_SHOWN = 24


def danger_plot(
    stage: Stage, difficulty: str, verdict: str, outcome: Outcome, clearance: float
) -> Image.Image:
    fonts.use(stage.font)
    image, moments = Image.new("RGB", (WIDTH, HEIGHT), theme.BACKGROUND[:3]), outcome.moments
    plot = _Plot(image, len(moments))
    crowding, room, bullets = np.reshape(
        [(100 * it.crowding, it.room, it.bullets) for it in moments], (-1, 3)
    ).T
    most_room = max(LEAST_ROOM_SHOWN, _ceiling(np.array(2 * clearance)))
    plot.text(f"{' '.join(stage.title.split())} ({difficulty})", DANGER.left, 672, 28)
    plot.text(verdict, DANGER.left, 644, 16, theme.MINT if outcome.replay else theme.ROSE)
    plot.cards([moment.card for moment in moments])
    danger = "Danger: places near the player with too little room"
    plot.strip(DANGER, danger, "%", theme.ROSE, crowding, _ceiling(crowding))
    plot.strip(ROOM, "Room to spare", " px", theme.MINT, room, most_room)
    plot.strip(BULLETS, "Bullets", "", theme.SKY, bullets, _ceiling(bullets))
    plot.mishaps(outcome.mishaps)
    plot.tightest(outcome, clearance, most_room)
    return image


def _ceiling(values: Doubles) -> float:
    """A round number that holds the values, and whose half is whole."""
    steps = (step * 10**power for power in range(10) for step in (2, 4, 6, 8, 10))
    return float(next(step for step in steps if step >= values.max(initial=0)))


class _Plot(ImagePen):
    def __init__(self, image: Image.Image, frames: int) -> None:
        super().__init__(image, Box(0, 0, WIDTH, HEIGHT))
        self._frames = max(frames, 1)

    def cards(self, cards: list[str | None]) -> None:
        start = 0
        for name, frames in groupby(cards):
            stop = start + len(list(frames))
            box = CARDS._replace(left=self._x(start), width=self._x(stop) - self._x(start))
            if name:  # an ordinary attack has none
                self.box(box, theme.LINE)
                name, x = " ".join(name.split()), box.center[0]
                self.text(name, x, box.bottom + 7, 12, align="center", width=box.width - 8)
            start = stop

    def strip(
        self, box: Box, label: str, unit: str, color: Color, values: Doubles, ceiling: float
    ) -> None:
        self.box(box, theme.PANEL)
        self.text(label, box.left, box.top + 9, 14, color)
        for share in (0, 0.5, 1):
            y = box.bottom + box.height * share
            self.line([(box.left, y), (box.right, y)], theme.LINE)
            amount = f"{ceiling * share:,.0f}{unit}"
            self.text(amount, box.left - 8, y - 4, 12, theme.MUTED, "right")
        self._ruler(box)
        if len(values) > 1:  # where frames share a pixel, the worst of them is shown
            starts = np.unique(np.linspace(0, len(values) - 1, int(box.width) // 2).astype(int))
            worst = (np.minimum if box is ROOM else np.maximum).reduceat(values, starts)
            x = list(map(self._x, starts))
            points = np.c_[x, box.bottom + box.height * np.minimum(worst / ceiling, 1)]
            self.polygon([box[:2], *points, (x[-1], box.bottom)], theme.faded(color, 0.2))
            self.line(points, color, 1.5)

    def mishaps(self, frames: list[int]) -> None:
        marks = [(self._x(frame), DANGER.top) for frame in set(frames)]
        if marks:
            marks.append((self._legend(DANGER, "an attempt went wrong here"), DANGER.top + 18))
        for x, y in marks:
            self.polygon([(x - 5, y), (x + 5, y), (x, y - 9)], theme.GOLD)

    def tightest(self, outcome: Outcome, clearance: float, ceiling: float) -> None:
        scale = ROOM.height / ceiling
        if clearance:
            y = ROOM.bottom + clearance * scale
            for x in np.arange(ROOM.left, ROOM.right - 5, 10):
                self.line([(x, y), (x + 5, y)], theme.GOLD)
        if (frame := outcome.tightest) is not None:
            room = outcome.moments[frame].room
            self.circle(self._x(frame), ROOM.bottom + min(room, ceiling) * scale, 4.5, theme.TEXT)
            label = f"tightest: {room:.1f} px in frame {frame:,}"
            self.circle(self._legend(ROOM, label), ROOM.top + 13, 4.5, theme.TEXT)

    def _ruler(self, box: Box) -> None:
        steps = (step * 10**power for power in range(10) for step in (6, 12, 30))
        for frame in range(0, self._frames + 1, next(s for s in steps if self._frames <= 12 * s)):
            x = self._x(frame)
            self.line([(x, box.bottom), (x, box.top)], theme.faded(theme.LINE, 0.5))
            if box is BULLETS:
                number = f"{frame:,}" if frame else "frame 0"
                self.text(number, x, box.bottom - 20, 13, align="center")
                self.text(f"{frame / 60:g} s", x, box.bottom - 38, 12, theme.MUTED, "center")

    def _legend(self, box: Box, label: str) -> float:
        """Write above the right end of a strip. Gives the x of the mark that goes with it."""
        self.text(label, box.right, box.top + 9, 12, theme.MUTED, "right")
        return box.right - self.measure(label, 12) - 12

    def _x(self, frame: float) -> float:
        return DANGER.left + DANGER.width * frame / self._frames
