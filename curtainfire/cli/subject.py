"""What `record` and `profile` are run on: a stage or a replay."""

from collections.abc import Callable
from typing import Any, NamedTuple

import click

from curtainfire.patterns.loading import load
from curtainfire.sim.core.controls import IDLE
from curtainfire.sim.pilot.bot import Bot
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from ..replays import changes, is_replay, open_replay
from .common import (
    FRAME_LIMIT,
    given,
)
from .errors import warn

stage_option = click.option(
    "--stage", metavar="STAGE", help="A replay's stage, unless that is bundled."
)


class Subject(NamedTuple):
    stage: Stage
    world: World
    step: Callable[[], object]
    length: int | None
    """A replay's frames. A stage goes on until its world is done."""

    def limit(self, frames: int | None) -> int | None:
        """The last frame, given `--frames`, if that is known beforehand."""
        return min((it for it in (frames, self.length) if it is not None), default=None)

    def over(self, frames: int | None) -> bool:
        if (limit := self.limit(frames)) is None:
            return self.world.done or self.world.frame >= FRAME_LIMIT
        return self.world.frame >= limit


def open_subject(
    spec: str, stage: str | None, bot: bool, ship: str | None, **options: Any
) -> Subject:
    if is_replay(spec):
        return _of_replay(spec, stage)
    if stage is not None:
        raise click.UsageError("--stage applies only to a replay")
    played = load(spec).flown_by(ship)
    w = played.world(invincible=not bot, **options)
    steer = Bot().controls if bot else lambda w: IDLE
    return Subject(played, w, lambda: w.step(steer(w)), None)


def _of_replay(path: str, stage: str | None) -> Subject:
    for name in given(bot=None, ship=None, seed=None, difficulty=None, threads=None):
        raise click.UsageError(f"--{name} does not apply to a replay")
    replay = Replay.read(path)
    timeline = open_replay(replay, stage)
    for change in changes(replay, timeline.stage):
        warn(change)

    def step() -> None:
        faithful = timeline.mismatch is None
        timeline.run_to(timeline.frame + 1)
        if faithful and timeline.mismatch is not None:
            warn(timeline.mismatch)

    return Subject(timeline.stage, timeline.world, step, replay.frames)
