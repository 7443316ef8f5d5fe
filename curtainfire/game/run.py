"""A run: stages played one after another, with their replays and the score."""

import secrets
from dataclasses import dataclass

from curtainfire.render.pacing import clock
from curtainfire.sim.actors.player import Stock
from curtainfire.sim.replay.file import Recorder
from curtainfire.sim.world import World

from .. import replays
from .app import App
from .saves.scores import Score

CAMPAIGN_BOARD = "campaign"


@dataclass(frozen=True)
class RunPlan:
    board: str
    """Which table of high scores it counts for."""
    title: str
    stages: tuple[str, ...]
    difficulty: str = "normal"
    stock: Stock | None = None
    """Without one, the first stage's own."""
    seed: int | None = None
    """Without one, each run has its own."""
    bot: bool = False
    """The autopilot plays, and nothing is kept."""


@dataclass(frozen=True)
class Tally:
    frames: int = 0
    grazes: int = 0
    misses: int = 0
    bombs: int = 0
    cards: tuple[tuple[str, bool], ...] = ()
    """Each card that was faced, and whether it was captured."""

    def plus(self, w: World) -> "Tally":
        return Tally(
            self.frames + w.frame,
            self.grazes + w.player.grazes,
            self.misses + w.player.misses,
            self.bombs + w.player.bombs_used,
            self.cards + tuple((card.name, card.captured) for card in w.cards),
        )


class Run:
    def __init__(self, plan: RunPlan, app: App) -> None:
        self.plan, self._app = plan, app
        self.pilot = app.autopilot() if plan.bot else None
        table = app.scores.table(plan.board, plan.difficulty)
        self.best = max((s.points for s in table), default=0)
        self.number = 0
        """Of the stage being played, from 1."""
        self._before = Tally()
        self._scored: tuple[int, int] | None = None
        self._begin_stage(plan.stock)
        self.continues = self.world.player.continues

    @property
    def world(self) -> World:
        return self.recorder.world

    @property
    def last(self) -> bool:
        return self.number == len(self.plan.stages)

    @property
    def tally(self) -> Tally:
        return self._before.plus(self.world)

    @property
    def continues_used(self) -> int:
        return self.continues - self.world.player.continues

    def next_stage(self) -> None:
        self._keep_replay()
        self._before = self.tally
        self._begin_stage(self.world.player.stock)

    def save(self) -> int | None:
        """Keep the replay and the score so far, and give the place that the score has won."""
        self._keep_replay()
        return self.save_score()

    def save_score(self) -> int | None:
        """A continue starts the score again, so one run may save several."""
        plan, points, continues = self.plan, self.world.player.score, self.continues_used
        if plan.bot or points <= 0 or self._scored == (continues, points):
            return None
        self._scored, self.best = (continues, points), max(self.best, points)
        return self._app.scores.add(
            Score(plan.board, plan.title, plan.difficulty, points, self._reached(), continues)
        )

    def _reached(self) -> str:
        w, several = self.world, len(self.plan.stages) > 1
        if self.last and w.done and not w.rules.game_over:
            return "All clear" if several else "Clear"
        return f"Stage {self.number}" if several else clock(w.frame)

    def _begin_stage(self, stock: Stock | None) -> None:
        plan = self.plan
        stage = self._app.load(plan.stages[self.number])
        seed = secrets.randbits(32) if plan.seed is None else plan.seed
        given = {} if stock is None else {"stock": stock}
        self.recorder = Recorder(stage, seed=seed, difficulty=plan.difficulty, **given)
        self.number += 1
        self._kept = 0

    def _keep_replay(self) -> None:
        if self.world.frame > self._kept and not self.plan.bot:
            self._kept = self.world.frame
            replays.keep(self.recorder.replay())
