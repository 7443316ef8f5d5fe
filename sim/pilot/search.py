"""Look for a way through a stage: dodge live, and after each mishap re-run with hindsight.

The bot flies until something comes too close, which is a mishap. It flies on, invincible, while
the frames around that moment are charted. A sweep over the charts finds the places that survive
them, and the next run repeats the old controls for as long as it can before it follows those.
Patterns that react to the player may spoil the plan, so a mishap that keeps coming back is met
with ever wider random detours.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..replay.file import Recorder, Replay
from ..replay.recording import CONTROLS, Mismatch, Recording
from ..world import World
from .aims import aim
from .bot import STRIDE, Bot, Guide
from .survey import NEARBY, Moment, Survey
from .trial import Trial

BUDGET = 400
"""Re-runs in all."""
PATIENCE, DEAD_ENDS, PROGRESS = 80, 8, 20
"""It gives up sooner after so many mishaps, or so many with no way out, without so many frames
of progress."""
STRAYS = 6
"""After so many runs that are worse than the best, it goes back to that."""
LOOKS_BACK = ((150, False), (450, True), (1200, True))
"""How many frames before a mishap to plan from, and whether on the whole field, in turn."""
AHEAD, ENOUGH = 240, 90
"""Frames charted after a mishap, and how many of them a plan should last."""
ALERT_STRIDE = 2
"""The bot thinks this often while it goes over old ground."""
MAX_CLEARANCE = 100


@dataclass(frozen=True)
class Outcome:
    replay: Replay | None
    """The way through, if one was found."""
    moments: list[Moment]
    """Each frame of that, or of the best run up to and including its mishap."""
    reruns: int
    mishaps: list[int]
    """The frame in which each run went wrong."""
    world: World | None = None
    """The world at the end of the way."""

    @property
    def tightest(self) -> int | None:
        """The frame with the least room, unless nothing ever came near."""
        rooms = [moment.room for moment in self.moments]
        return rooms.index(least) if (least := min(rooms, default=NEARBY)) < NEARBY else None


class Attempt(NamedTuple):
    recording: Recording
    moments: list[Moment]
    mishap: int


class Plan(NamedTuple):
    """Repeat the last run's first `branch` frames, then follow a guide, or make for a place."""

    branch: int = 0
    guide: Guide | None = None
    detour: tuple[float, float] | None = None
    until: int = 0
    """The frame from which the ground is new."""

    def aim(self, w: World) -> tuple[float, float]:
        return self.detour if self.detour and w.frame < self.until else aim(w)


class Search:
    """`on_progress` is told the frame that a run has reached, and the re-runs so far."""

    def __init__(
        self,
        trial: Trial,
        clearance: float = 0,
        budget: int = BUDGET,
        on_progress: Callable[[int, int], None] = lambda frame, reruns: None,
    ) -> None:
        self._trial, self._budget, self._on_progress = trial, budget, on_progress
        w = trial.world()
        self._size = w.size
        self._survey = Survey(w, float(clearance), memory=LOOKS_BACK[-1][0] + AHEAD)
        self._recording, self._best = Recording(), Attempt(Recording(), [], 0)
        self._mishaps: list[int] = []
        self._chance = np.random.Generator(np.random.PCG64(0))
        self._reruns = -1
        self._milestone = self._stalls = self._dead_ends = self._strays = 0

    def run(self) -> Outcome:
        plan: Plan | None = Plan()
        while plan is not None:
            if (mishap := self._fly(plan)) is None:
                return self._prove()
            plan = self._replan(self._take_stock(mishap))
        moments = self._best.moments[: self._best.mishap + 1]
        return Outcome(None, moments, self._reruns, self._mishaps)

    def _rerun(self, frames: int, chart_from: int, whole: bool) -> World:
        self._reruns += 1
        w = self._trial.world()
        self._survey.watch(w, chart_from, whole)
        while w.frame < frames:
            if not self._recording.play(w):
                raise _unrepeatable(w.frame - 1)
        return w

    def _fly(self, plan: Plan) -> int | None:
        """Make one run, and give the frame of its first mishap."""
        survey, mishap = self._survey, None
        survey.cut(plan.branch)
        self._recording.cut(plan.branch)
        w = self._rerun(plan.branch, plan.branch - LOOKS_BACK[0][0], whole=False)
        bot = Bot(survey.clearance, self._trial.shoot, diagonals=False)
        bot.guide, bot.aim, ahead = plan.guide, plan.aim, min(AHEAD, survey.memory // 3)
        while not self._trial.over(w) and (mishap is None or w.frame < mishap + ahead):
            bot.stride = ALERT_STRIDE if mishap is None and w.frame < plan.until else STRIDE
            self._recording.record(w, bot.controls(w))
            if mishap is None and survey.too_close(w.frame - 1):
                mishap = w.frame - 1
            self._on_progress(w.frame, self._reruns)
        return mishap

    def _take_stock(self, mishap: int) -> int:
        """Keep the best run, and go back to it now and then. Gives the mishap to work on."""
        self._mishaps.append(mishap)
        self._stalls, self._strays = self._stalls + 1, self._strays + 1
        if mishap >= self._milestone:
            self._milestone, self._stalls, self._dead_ends = mishap + PROGRESS, 0, 0
        if mishap >= self._best.mishap:
            self._best = Attempt(self._recording.copy(), self._survey.moments[:], mishap)
            self._strays = 0
        elif self._strays >= STRAYS:
            self._survey.cut(0)
            self._recording = self._best.recording.copy()
            self._survey.moments = self._best.moments[:]
            mishap, self._strays = self._best.mishap, 0
        return mishap

    def _replan(self, mishap: int) -> Plan | None:
        """What to try next, or None to give up."""
        if self._stalls >= PATIENCE or self._dead_ends >= DEAD_ENDS or self._reruns >= self._budget:
            return None
        tries = sum(abs(other - mishap) <= 5 for other in self._mishaps) - 1
        if tries > 2 and self._chance.random() < 0.3:
            return self._detour(mishap)
        frames = self._survivable(mishap)
        if frames.stop <= mishap:
            self._dead_ends += 1
            return self._detour(mishap)
        guide = self._survey.guide(frames)
        branch = self._survey.last_chance(guide, mishap) - self._head_start(tries)
        return Plan(max(branch, guide.first), guide, until=mishap + ENOUGH)

    def _survivable(self, mishap: int) -> range:
        """Frames around the mishap that some player could last, looking further back if need be."""
        survey, end, frames = self._survey, len(self._recording), range(0)
        for back, whole in LOOKS_BACK:
            window = range(max(mishap - back, end - survey.memory, 0), end)
            if not survey.charted(window, whole):
                if self._reruns + 1 >= self._budget:
                    break
                self._rerun(end, window.start, whole)
            frames = range(window.start, survey.lasts_until(window))
            if frames.stop >= min(mishap + ENOUGH, end):
                break
        return frames

    def _head_start(self, tries: int) -> int:
        """Frames by which to leave the old path early: that gives room, but changes aimed fire."""
        return (10, 0)[tries] if tries < 2 else max(int(self._chance.integers(-20, 40)), 0)

    def _detour(self, mishap: int) -> Plan:
        """Come at the mishap from somewhere else."""
        chance, (width, height) = self._chance, self._size
        back = int(chance.integers(20, 60 + 4 * self._stalls + 100 * self._dead_ends))
        place = chance.uniform(0.05, 0.95) * width, chance.uniform(0.05, 0.6) * height
        return Plan(max(mishap - back, 0), None, place, mishap + ENOUGH)

    def _prove(self) -> Outcome:
        """Play the way through once more, as a mortal player would."""
        proof = Recorder(self._trial.load(), **self._trial.options)
        for frame, byte in enumerate(self._recording.controls):
            proof.step(CONTROLS[byte])
            same = proof.recording.check_bytes[frame] == self._recording.check_bytes[frame]
            if not same or proof.world.engine.hit_by:
                raise _unrepeatable(frame)
        moments = self._survey.moments
        return Outcome(proof.replay(), moments, self._reruns, self._mishaps, proof.world)


def _unrepeatable(frame: int) -> ValueError:
    return ValueError(f"the stage does not repeat itself: {Mismatch(frame)}")
