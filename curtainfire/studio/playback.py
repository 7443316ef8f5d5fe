"""Playback: play, pause, step, seek and loop, without holding up the window."""

import gc
from collections.abc import Callable

from curtainfire.sim.core.controls import Controls
from curtainfire.sim.world import World

from .preview import MINUTE, Preview

SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
SEEK_SLICE, CHART_SLICE, SPARE_SLICE = 0.03, 0.012, 0.003
"""Seconds of work between two pictures: to seek, to chart while paused, and while playing."""
GROW_BEFORE = 300
"""An endless timeline grows by a minute, this many frames before its end."""
EFFECT_FRAMES = 150
"""The longest life of an effect. A seek need not show the view any earlier frames."""


class Playback:
    """Call `tick` 60 times a second, and draw `world`. The preview may be swapped at any time."""

    def __init__(self, preview: Preview, repeat: bool = False) -> None:
        self.preview, self.repeat = preview, repeat
        self.world = preview.world
        """What to show. During a seek, it is still the world from before the seek."""
        self.playing = True
        self.dragging = False
        """Whether the user is dragging the playhead, which then must not move by itself."""
        self.speed: float = 1
        self.loop: tuple[int, int] | None = None
        self.live_controls: Callable[[], Controls] | None = None
        """While the author flies the ship, this gives the controls in place of the recording."""
        self.observe: Callable[[World], None] = lambda w: None
        """Called after each frame that leads up to the one to be shown."""
        self.target = 0
        """The frame asked for. It is kept if an error comes first, so that a fix returns to it."""
        self._frames_due = 0.0
        self._running = preview.world

    @property
    def frame(self) -> int:
        return self.preview.within(self.target)

    @property
    def length(self) -> int:
        return max(self.preview.length, self.frame, self.loop[1] if self.loop else 1)

    @property
    def seeking(self) -> bool:
        return self.preview.world.frame != self.frame

    @property
    def moving(self) -> bool:
        at_fault = self.preview.fault is not None and self.frame == self.preview.end
        return self.playing and not (self.dragging or self.seeking or at_fault)

    def fraction(self, of_tick: float) -> float:
        """How far through its last frame to draw the world, so that slow motion is smooth."""
        smooth = self.moving and self.speed <= 1
        return min(self._frames_due + self.speed * of_tick, 1) if smooth else 1

    def toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.frame == self.preview.end and not self.live_controls:
            self.target = 0

    def seek(self, frame: int) -> None:
        """Go to a frame. This ends flying, which would record over what follows."""
        self.target, self.live_controls = min(max(frame, 0), self.length), None

    def step(self, frames: int) -> None:
        self.playing = False
        if self.live_controls and frames > 0:
            self._forward(frames)
        else:
            self.seek(self.frame + frames)

    def shift_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def loop_between(self, one: int, other: int) -> None:
        self.loop = None if one == other else (min(one, other), max(one, other))

    def tick(self, behind: bool = False) -> None:
        """`behind` says that no picture has been drawn since the last tick."""
        preview = self.preview
        if self.moving:
            frames, self._frames_due = divmod(self._frames_due + self.speed, 1)
            if frames:
                self._play(int(frames))
        preview.advance(self.target, SPARE_SLICE if behind else SEEK_SLICE, self._stepped)
        if preview.end is None and not self.dragging:
            minutes = (self.frame + GROW_BEFORE) // MINUTE + 1
            preview.horizon = max(preview.horizon, minutes * MINUTE)
        if not self.seeking:
            arrived, self.world = self.world is not preview.world, preview.world
            if not (arrived or behind or self.live_controls):
                preview.chart_ahead(SPARE_SLICE if self.moving else CHART_SLICE)
        if self._running is not preview.world:
            self._running = preview.world
            gc.collect()  # the last world holds large arrays, and only the collector can free it

    def _play(self, frames: int) -> None:
        start, stop = self.loop or (0, None if self.live_controls else self.preview.end)
        if stop is None or start <= self.frame < stop:
            self._forward(frames if stop is None else min(frames, stop - self.frame))
        elif self.loop or self.repeat:
            self.target = start
        else:
            self.playing = False

    def _forward(self, frames: int) -> None:
        if self.live_controls is None:
            self.target = self.frame + frames
            return
        for _ in range(frames):
            if not self.seeking and self.preview.within(self.frame + 1) > self.frame:
                self.target = self.frame + 1
                self.preview.fly(self.live_controls(), self._stepped)

    def _stepped(self, w: World) -> None:
        if self.target - w.frame < EFFECT_FRAMES:
            self.observe(w)
