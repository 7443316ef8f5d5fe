"""A run: stages played one after another. Its replays and its score are saved as it goes."""

import copy
import secrets
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from curtainfire.patterns.contents import Contents
from curtainfire.patterns.games import Ending
from curtainfire.render.pacing import clock
from curtainfire.sim.actors.player import Player, Stock
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.replay.file import Recorder, Replay
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import Difficulty, World

from .. import replays
from .app import App
from .saves.scores import Score, new_name

CAMPAIGN_BOARD = "campaign"
AUTOSAVE_SECONDS = 2
MAX_NAMED_CARDS = 9
"""As many as a result has room for."""


@dataclass(frozen=True)
class RunPlan:
    board: str
    """Which table of high scores it counts for."""
    title: str
    stages: tuple[str, ...]
    difficulty: Difficulty = "normal"
    stock: Stock | None = None
    """Without one, the first stage's own."""
    seed: int | None = None
    """Without one, each run has its own."""
    bot: bool = False
    """The autopilot plays, and nothing is kept."""
    ship: str | None = None
    """Without one, the game's first."""
    ending: Ending | None = None
    """What follows the last stage."""

    @staticmethod
    def campaign(contents: Contents) -> "RunPlan":
        stages, game = tuple(stage.source for stage in contents.campaign), contents.game
        return RunPlan(CAMPAIGN_BOARD, "Campaign", stages, stock=game.stock, ending=game.ending)

    @staticmethod
    def of(stage: Stage, stock: Stock | None = None) -> "RunPlan":
        board = stage.name if stage.game else stage.source  # a game's folder may move
        return RunPlan(board, stage.title, (stage.source,), stock=stock)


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
            self.cards + tuple((card.name, card.captured) for card in w.engine.cards.over),
        )

    def facts(self, name_cards: bool) -> list[tuple[str, str]]:
        """For the player to read. Cards are counted, unless they are to be named and are few."""
        counts = {"Graze": self.grazes, "Lives lost": self.misses, "Bombs used": self.bombs}
        facts = [(name, f"{count:,}") for name, count in counts.items()]
        if name_cards and len(self.cards) <= MAX_NAMED_CARDS:
            return [(name, "Captured" if won else "—") for name, won in self.cards] + facts
        captured = f"{sum(won for _, won in self.cards)} of {len(self.cards)}"
        return [*facts, ("Cards captured", captured)] if self.cards else facts


@dataclass(frozen=True)
class Result:
    """A stage as it stood when its world was done. What happens later is only for show."""

    lost: bool
    player: Player
    """A copy."""
    stage_tally: Tally
    run_tally: Tally
    place: int | None
    """Of the score in its table, from 1."""


class Run:
    """cli/signals.py holds a signal back while this module runs, so frames and saves are whole."""

    def __init__(self, plan: RunPlan, app: App) -> None:
        self.plan, self._app = plan, app
        self.pilot = app.autopilot() if plan.bot else None
        table = app.scores.table(plan.board, plan.difficulty)
        self.best = max((s.points for s in table), default=0)
        self.number = 0
        """Of the stage being played, from 1."""
        self.result: Result | None = None
        self._replay_path: Path | None
        self._points: int
        self._earlier_stages, self._score_name = Tally(), new_name()
        self._begin_stage(plan.stock)
        self.continues = self.world.player.continues

    @property
    def world(self) -> World:
        return self.recorder.world

    @property
    def last(self) -> bool:
        return self.number == len(self.plan.stages)

    @property
    def continues_used(self) -> int:
        return self.continues - self.world.player.continues

    def step(self, controls: Controls) -> None:
        if controls.revive:  # the score starts again, and the old one keeps its place
            self.result, self._score_name = None, new_name()
        self.recorder.step(controls)
        w = self.world
        self._points = w.player.score  # kept, since an error may stop the next frame halfway
        if self.result is None and w.done:
            tallies = Tally().plus(w), self._earlier_stages.plus(w)
            self.result = Result(w.game_over, copy.copy(w.player), *tallies, self.save())
        elif time.monotonic() >= self._autosave_at and not self._app.writer.busy():
            self.save()

    def next_stage(self) -> None:
        assert self.result is not None
        self._earlier_stages = self.result.run_tally
        self._begin_stage(self.result.player.stock)

    def save(self) -> int | None:
        """Start writing the replay and the score over their last saves. Gives the score's place."""
        self._autosave_at = time.monotonic() + AUTOSAVE_SECONDS
        if self.plan.bot or self.result is not None or not self.world.frame:
            return None
        replay = replace(self.recorder.replay(), score=self._points)
        scores, writer = self._app.scores, self._app.writer
        self._replay_path = self._replay_path or replays.new_path(replay, self._app.own_game)
        writer.start(partial(replays.keep, replay, self._replay_path))
        place = scores.enter(self._score_name, self._score(replay))
        writer.start(partial(scores.write, self._score_name))
        if self.world.done:
            self.best = max(self.best, replay.score)
        return place

    def close(self) -> None:
        """Save, and wait for the disk."""
        self.save()
        self._app.writer.wait()

    def _score(self, replay: Replay) -> Score:
        plan, w, several = self.plan, self.world, len(self.plan.stages) > 1
        if self.last and w.done and not w.game_over:
            reached = "All clear" if several or plan.ending else "Clear"
        else:
            reached = f"Stage {self.number}" if several else clock(w.frame)
        return Score(
            plan.board, plan.title, plan.difficulty, replay.score, reached, self.continues_used,
            ship=replay.ship,
        )  # fmt: skip

    def _begin_stage(self, stock: Stock | None) -> None:
        plan = self.plan
        stage = self._app.load(plan.stages[self.number]).flown_by(plan.ship)
        seed = secrets.randbits(32) if plan.seed is None else plan.seed
        given: dict[str, Any] = {} if stock is None else {"stock": stock}
        self.recorder = self._app.prepared(
            partial(Recorder, stage, seed=seed, difficulty=plan.difficulty, **given)
        )
        self.number, self.result = self.number + 1, None
        self._replay_path, self._points = None, self.world.player.score
        self._autosave_at = time.monotonic() + AUTOSAVE_SECONDS
