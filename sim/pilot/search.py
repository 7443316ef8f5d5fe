"""Look for a way through a stage: dodge live, and after each mishap re-run with hindsight.

The bot flies until something comes too close, then on invincibly while the frames around that
moment are charted. A sweep over the charts finds the places that survive them, and the next run
repeats the old controls for as long as it can before it follows those. Patterns that react to
the player may spoil the plan, so a mishap that keeps coming back is met with more and more chance.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..replay import Recorder, Replay
from ..tape import CONTROLS, Mismatch, Tape
from ..world import World
from .aims import aim
from .bot import Bot, Guide
from .survey import NEARBY, Moment, Survey
from .trial import Trial

BUDGET = 400
"""Re-runs in all."""
PATIENCE, DEAD_ENDS = 80, 8
"""It gives up sooner after so many re-runs that get no further, or so many with no plan at all."""
LOOKS_BACK = ((150, False), (450, True), (1200, True))
"""How many frames before a mishap to plan from, and whether on the whole field, in turn."""
AHEAD, ENOUGH = 240, 90
"""Frames charted after a mishap, and how many of them a plan should last."""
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
    done: bool
    """Whether the stage had ended by the end of the way."""

    @property
    def tightest(self) -> int | None:
        """The frame with the least room, unless nothing ever came near."""
        rooms = [moment.room for moment in self.moments]
        return rooms.index(least) if (least := min(rooms, default=NEARBY)) < NEARBY else None


class Plan(NamedTuple):
    """Repeat the last run's first `branch` frames, then follow a guide, or make for a place."""

    branch: int = 0
    guide: Guide | None = None
    detour: tuple[float, float] | None = None
    until: int = 0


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
        self._size, self._survey = (
            w.size,
            Survey(w, float(clearance), LOOKS_BACK[-1][0] + 2 * AHEAD),
        )
        self._tape = Tape()
        self._chance = np.random.Generator(np.random.PCG64(0))
        self._reruns = -1
        self._stalls = self._dead_ends = 0

    def run(self) -> Outcome:
        plan, best, mishaps = Plan(), list[Moment](), []
        while (mishap := self._fly(plan)) is not None:
            mishaps.append(mishap)
            self._stalls += 1
            if mishap >= len(best):
                if mishap >= len(best) + ENOUGH // 3:
                    self._stalls = self._dead_ends = 0
                best = self._survey.moments[: mishap + 1]
            plan = self._replan(mishap)
            if (
                self._reruns >= self._budget
                or self._stalls > PATIENCE
                or self._dead_ends > DEAD_ENDS
            ):
                return Outcome(None, best, self._reruns, mishaps, False)
        recorder = self._prove()
        return Outcome(
            recorder.replay(), self._survey.moments, self._reruns, mishaps, recorder.world.done
        )

    def _rerun(self, frames: int, chart_from: int, whole: bool) -> World:
        self._reruns += 1
        w = self._trial.world()
        self._survey.watch(w, chart_from, whole)
        while w.frame < frames:
            if not self._tape.play(w):
                raise ValueError(f"the stage does not repeat itself: {Mismatch(w.frame - 1)}")
        return w

    def _fly(self, plan: Plan) -> int | None:
        """Make one run, and give the frame of its first mishap."""
        survey, mishap = self._survey, None
        survey.cut(plan.branch)
        self._tape.cut(plan.branch)
        w = self._rerun(plan.branch, plan.branch - LOOKS_BACK[0][0], whole=False)
        bot = Bot(survey.clearance, self._trial.shoot, diagonals=False)
        bot.guide = plan.guide
        bot.aim = lambda w: plan.detour if plan.detour and w.frame < plan.until else aim(w)
        ahead = min(AHEAD, survey.memory // 3)
        while not self._trial.over(w) and (mishap is None or w.frame < mishap + ahead):
            self._tape.record(w, bot.controls(w))
            if mishap is None and survey.too_close(w.frame - 1):
                mishap = w.frame - 1
            self._on_progress(w.frame, self._reruns)
        return mishap

    def _replan(self, mishap: int) -> Plan:
        survey, end = self._survey, len(self._tape)
        frames = range(mishap, mishap)
        for back, whole in LOOKS_BACK:
            window = range(max(mishap - back, end - survey.memory, 0), end)
            if not survey.charted(window, whole):
                if self._reruns >= self._budget:
                    break
                self._rerun(end, window.start, whole)
            frames = range(window.start, survey.lasts_until(window))
            if frames.stop >= min(mishap + ENOUGH, end):
                break
        if frames.stop <= mishap:
            self._dead_ends += 1
            return self._detour(mishap)
        if self._stalls > 3 and self._stalls % 3 == 0:
            return self._detour(mishap)
        guide = survey.guide(frames)
        return Plan(max(self._last_chance(guide, mishap) - self._head_start(), guide.first), guide)

    def _last_chance(self, guide: Guide, mishap: int) -> int:
        """The last frame in which the run could still have been steered to safety."""
        for frame in range(mishap - 1, guide.first - 1, -1):
            moment = self._survey.moments[frame]
            if guide.lattice.holds(guide.safe[frame - guide.first], moment.x, moment.y):
                return frame + 1
        return guide.first

    def _head_start(self) -> int:
        """Leaving early gives more room, and leaving late keeps what was aimed as it was."""
        return (10, 0)[self._stalls] if self._stalls < 2 else int(self._chance.integers(40))

    def _detour(self, mishap: int) -> Plan:
        """Come at the mishap from somewhere else."""
        chance, (width, height) = self._chance, self._size
        back = int(chance.integers(30, 90 + 10 * self._stalls + 100 * self._dead_ends))
        place = chance.uniform(0.05, 0.95) * width, chance.uniform(0.05, 0.6) * height
        return Plan(max(mishap - back, 0), None, place, mishap + ENOUGH)

    def _prove(self) -> Recorder:
        """Play the way through once more, as a mortal player would."""
        recorder = Recorder(self._trial.load(), **self._trial.options)
        for frame, byte in enumerate(self._tape.controls):
            recorder.step(CONTROLS[byte])
            if recorder.tape.pulses[frame] != self._tape.pulses[frame] or recorder.world.hit_by:
                raise ValueError(f"the stage does not repeat itself: {Mismatch(frame)}")
        return recorder
