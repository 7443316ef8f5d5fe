"""Deck: play, pause, step, speed, seek and loop, a slice of work at a time."""

import gc
from collections.abc import Callable

from curtainfire.sim.core.controls import Controls
from curtainfire.sim.world import World

from .preview import MINUTE, Take

SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
SEEK_SLICE, SURVEY_SLICE, SPARE_SLICE = 0.03, 0.012, 0.003
"""Seconds of work between two pictures: to seek, to chart while paused, and while playing."""
EFFECT_FRAMES = 150
"""How long before a frame something may have happened that still shows in it."""


class Deck:
    """Call `tick` 60 times a second, and draw `world`. The take may be swapped at any time."""

    def __init__(self, take: Take, repeat: bool = False) -> None:
        self.take, self.repeat = take, repeat
        self.world = take.world
        """What to show. During a re-run, it is the last world that got where it was going."""
        self.playing = True
        self.held = False
        """Whether the playhead is in the user's hand, and so must not move by itself."""
        self.speed: float = 1
        self.loop: tuple[int, int] | None = None
        self.pilot: Callable[[], Controls] | None = None
        """Gives the controls of each new frame, in place of the recording."""
        self.observe: Callable[[World], None] = lambda w: None
        """Called after each frame that leads up to the one to be shown."""
        self.target = 0
        """The frame asked for. It outlasts a fault before it, so that a fix comes back to it."""
        self._owed = 0.0
        self._running = take.world

    @property
    def frame(self) -> int:
        return self.take.within(self.target)

    @property
    def length(self) -> int:
        return max(self.take.length, self.frame, self.loop[1] if self.loop else 1)

    @property
    def seeking(self) -> bool:
        return self.take.world.frame != self.frame

    @property
    def moving(self) -> bool:
        at_fault = self.take.fault is not None and self.frame == self.take.end
        return self.playing and not (self.held or self.seeking or at_fault)

    def fraction(self, of_tick: float) -> float:
        """How far through its last frame to draw the world, so that slow motion is smooth."""
        return min(self._owed + self.speed * of_tick, 1) if self.moving and self.speed <= 1 else 1

    def toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.frame == self.take.end and not self.pilot:
            self.target = 0

    def seek(self, frame: int) -> None:
        """Go to a frame. It takes the ship from the pilot, who would record over what follows."""
        self.target, self.pilot = min(max(frame, 0), self.length), None

    def step(self, frames: int) -> None:
        self.playing = False
        if self.pilot and frames > 0:
            self._forward(frames)
        else:
            self.seek(self.frame + frames)

    def shift_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def loop_between(self, one: int, other: int) -> None:
        self.loop = None if one == other else (min(one, other), max(one, other))

    def tick(self, behind: bool = False) -> None:
        """`behind` says that no picture has been drawn since the last tick."""
        take = self.take
        if self.moving:
            frames, self._owed = divmod(self._owed + self.speed, 1)
            if frames:
                self._play(int(frames))
        take.advance(self.target, SPARE_SLICE if behind else SEEK_SLICE, self._stepped)
        if take.end is None and not self.held:
            take.horizon = max(
                take.horizon, (self.frame + MINUTE // 12) // MINUTE * MINUTE + MINUTE
            )
        if not self.seeking:
            arrived, self.world = self.world is not take.world, take.world
            if not (arrived or behind or self.pilot):
                take.survey(SPARE_SLICE if self.moving else SURVEY_SLICE)
        if self._running is not take.world:
            self._running = take.world
            gc.collect()  # a world is a cycle, whose size the collector cannot see

    def _play(self, frames: int) -> None:
        start, stop = self.loop or (0, None if self.pilot else self.take.end)
        if stop is None or start <= self.frame < stop:
            self._forward(frames if stop is None else min(frames, stop - self.frame))
        elif self.loop or self.repeat:
            self.target = start
        else:
            self.playing = False

    def _forward(self, frames: int) -> None:
        if self.pilot is None:
            self.target = self.frame + frames
            return
        for _ in range(frames):
            if not self.seeking and self.take.within(self.frame + 1) > self.frame:
                self.target = self.frame + 1
                self.take.fly(self.pilot(), self._stepped)

    def _stepped(self, w: World) -> None:
        if self.target - w.frame < EFFECT_FRAMES:
            self.observe(w)
