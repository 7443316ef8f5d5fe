"""Preview: one version of a stage played with one recording, and a chart of how it goes."""

import io
import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

from curtainfire.sim.core.controls import Controls
from curtainfire.sim.replay.recording import Mismatch, Recording
from curtainfire.sim.replay.timeline import Timeline
from curtainfire.sim.world import World

from .sources import Fault
from .watchdog import Watchdog

MINUTE = 3600
FRAMES_AFTER_END = 60
"""Frames that are kept after a stage is done."""


class Chart:
    """What the timeline plots, from frame 0 to the furthest that has been run."""

    def __init__(self) -> None:
        self.bullets = array("i", [0])
        self.hits: list[int] = []
        self.cards: dict[int, str] = {}
        """Spell cards' names, by their first frames."""
        self.done: int | None = None
        """The frame in which the stage ended."""
        self.stale = array("i")
        """The counts from before the last change, to show until there are new ones."""

    @property
    def frames(self) -> int:
        return len(self.bullets) - 1

    def add(self, w: World) -> None:
        if w.frame == len(self.bullets):
            self.bullets.append(w.engine.bullets.live)
            if w.engine.hit_by:
                self.hits.append(w.frame)
            if w.engine.cards.current:
                self.cards[w.engine.cards.current.starts] = w.engine.cards.current.name
            if self.done is None and w.done:
                self.done = w.frame

    def estimate(self) -> "array[int]":
        """The bullet counts, with the old ones for frames that have not been run again yet."""
        return self.bullets + self.stale[len(self.bullets) :]

    def cut(self, frames: int) -> None:
        """Forget what comes after that many frames."""
        if frames < self.frames:
            self.stale = self.estimate()
            del self.bullets[frames + 1 :]
            self.hits = [frame for frame in self.hits if frame <= frames]
            self.cards = {frame: name for frame, name in self.cards.items() if frame <= frames}
            self.done = None if self.done is None or self.done > frames else self.done


class Preview:
    """A second, unseen run goes ahead to fill the chart. Since the two runs share a recording, it
    also finds errors, and scripts that are not deterministic, before they are played to.

    Nothing that a script does is raised from here: it becomes `fault`, and the preview ends there.
    """

    def __init__(self, timeline: Timeline, watchdog: Watchdog) -> None:
        self.timeline, self._watchdog = timeline, watchdog
        self.chart = Chart()
        self.fault: Fault | None = None
        self.horizon = MINUTE if timeline.steer else len(timeline.recording)
        """How far to chart a stage that does not end."""
        self._ahead: Timeline | None = None
        self._limit = math.inf
        self._mismatch: Mismatch | None = None

    @property
    def world(self) -> World:
        return self.timeline.world

    @property
    def end(self) -> int | None:
        """The last frame, if it is known to have one."""
        if self.fault:
            return int(self._limit)
        if not self.timeline.steer:
            return len(self.timeline.recording)
        return None if self.chart.done is None else self.chart.done + FRAMES_AFTER_END

    @property
    def length(self) -> int:
        if self.end is not None:
            return self.end
        likely = len(self.chart.stale) - 1  # so that the timeline does not jump at each save
        return likely if self.chart.frames < likely else self.horizon

    @property
    def charted(self) -> bool:
        return self.fault is not None or (
            self._ahead is not None and self._ahead.frame >= self._chart_end
        )

    @property
    def mismatch(self) -> Mismatch | None:
        """The earliest difference that has been seen between a run and the recording."""
        return self._mismatch

    @property
    def _chart_end(self) -> int:
        return self.horizon if self.end is None else self.end

    def within(self, frame: int) -> int:
        """The nearest frame to that one that is not past a fault."""
        return int(min(frame, self._limit))

    def advance(self, frame: int, seconds: float, observe: Callable[[World], None]) -> None:
        """Work towards a frame for about that long."""
        self.timeline.seek(self.within(frame))
        if self.timeline.seeking:
            with self._running(observe):
                self.timeline.advance(seconds)

    def fly(self, controls: Controls, observe: Callable[[World], None]) -> None:
        """Run one frame with new controls, in place of all that followed."""
        self.chart.cut(self.world.frame)
        self._ahead = None
        with self._running(observe):
            self.timeline.step(controls)

    def rerun(self, controls: bytearray) -> None:
        """Start again with other controls."""
        self.chart.cut(0)
        self.timeline.recording, self._ahead = Recording(controls), None
        self._restart()

    def chart_ahead(self, seconds: float) -> None:
        """Go on with the chart for about that long."""
        if self.charted:
            return
        # Only the run that is shown may print.
        with self._guarded(lambda: self._ahead), redirect_stdout(io.StringIO()):
            self._ahead = self._ahead or self.timeline.twin(on_frame=self._ran_ahead)
            self._ahead.seek(self._chart_end)
            self._ahead.advance(seconds)

    def _ran_ahead(self, w: World) -> None:
        self.chart.add(w)
        if self._ahead and self.chart.done == w.frame:
            self._ahead.seek(self._chart_end)

    @contextmanager
    def _running(self, observe: Callable[[World], None]) -> Iterator[None]:
        def stepped(w: World) -> None:
            self.chart.add(w)
            observe(w)

        self.timeline.on_frame, before = stepped, self.fault
        with self._guarded(lambda: self.timeline):
            yield
        if self.fault is not before:  # the world is halfway through a frame, and not fit to show
            self._restart()

    def _restart(self) -> None:
        with self._guarded(lambda: self.timeline):
            self.timeline = self.timeline.twin(on_world=self.timeline.on_world)

    @contextmanager
    def _guarded(self, run: Callable[[], Timeline | None]) -> Iterator[None]:
        try:
            with self._watchdog.watching():
                yield
        except (KeyboardInterrupt, BrokenPipeError):
            raise
        except BaseException as error:
            self._limit = min(self._limit, self.chart.frames, (run() or self.timeline).frame)
            self.fault = Fault.of(error, int(self._limit))
        found = filter(None, (self._mismatch, (run() or self.timeline).mismatch))
        self._mismatch = min(found, key=lambda mismatch: mismatch.frame, default=None)
