"""What a headless command steps through: a stage or a replay."""

from collections.abc import Callable
from typing import Any, NamedTuple

import click

from curtainfire.patterns.loading import load
from curtainfire.sim.core.controls import IDLE
from curtainfire.sim.pilot.bot import Bot
from curtainfire.sim.replay.file import Recorder, Replay
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from ..replays import changes, difference, is_replay, open_replay
from .common import FRAME_LIMIT, Command, bot_option, given, stopped_at, world_options
from .errors import warn


def subject_options(command: Command) -> Command:
    """The argument and the options that go to `open_subject`."""
    spec = click.argument("spec", metavar="STAGE-or-REPLAY")
    stage = click.option(
        "--stage", metavar="STAGE", help="A replay's stage, unless that is bundled."
    )
    return spec(stage(bot_option(world_options(command))))


class Subject(NamedTuple):
    stage: Stage
    world: World
    step: Callable[[], object]
    replay: Callable[[], Replay]
    last: int | None
    """The frame to stop at. Without one, it goes on until the world is done."""
    ends_replay: bool = False
    """Whether that frame comes from the replay's length, and not from `--frames`."""

    @property
    def over(self) -> bool:
        if self.last is None:
            return self.world.done or self.world.frame >= FRAME_LIMIT
        return self.world.frame >= self.last

    @property
    def stopped_at(self) -> str:
        return "the replay ended" if self.ends_replay else stopped_at(self.last, self.world)


def open_subject(frames: int | None, spec: str, stage: str | None, **options: Any) -> Subject:
    if is_replay(spec):
        return _open_replay(frames, spec, stage)
    if stage is not None:
        raise click.UsageError("--stage applies only to a replay")
    return open_stage(frames, spec, **options)


def open_stage(
    frames: int | None, spec: str, bot: bool, ship: str | None, record: bool = False, **options: Any
) -> Subject:
    recorder = Recorder(load(spec).flown_by(ship), invincible=not bot, **options)
    w, step = recorder.world, recorder.step if record else recorder.world.step
    steer = Bot().controls if bot else lambda w: IDLE
    return Subject(recorder.stage, w, lambda: step(steer(w)), recorder.replay, frames)


def _open_replay(frames: int | None, path: str, stage: str | None) -> Subject:
    for name in given(bot=None, ship=None, seed=None, difficulty=None, threads=None):
        raise click.UsageError(f"--{name} does not apply to a replay")
    replay = Replay.read(path)
    timeline = open_replay(replay, stage)
    for change in changes(replay, timeline.stage):
        warn(change)

    def step() -> None:
        matched = timeline.mismatch is None
        timeline.run_to(timeline.frame + 1)
        if matched and timeline.mismatch:
            warn(difference(replay, timeline.stage, timeline.mismatch))

    whole = frames is None or frames > replay.frames
    last = replay.frames if whole else frames
    return Subject(timeline.stage, timeline.world, step, lambda: replay, last, whole)
