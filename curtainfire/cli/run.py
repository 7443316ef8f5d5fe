"""`curtainfire run`."""

import time
from pathlib import Path

import click

from curtainfire.patterns.loading import load
from curtainfire.sim.core.controls import IDLE
from curtainfire.sim.pilot.bot import Bot
from curtainfire.sim.replay.file import MAX_FRAMES, Recorder
from curtainfire.sim.world import Difficulty

from .common import (
    FRAME_LIMIT,
    bot_option,
    frames_option,
    json_option,
    prints_aside,
    report,
    ship_option,
    stopped_at,
    warn_if_nothing_fired,
    world_options,
)
from .outputs import InputGuard, save_replay_option


@click.command("run")
@click.argument("spec", metavar="STAGE")
@frames_option
@bot_option
@ship_option
@world_options
@save_replay_option
@json_option
def command(
    spec: str,
    frames: int | None,
    bot: bool,
    ship: str | None,
    seed: int,
    difficulty: Difficulty,
    save_replay: Path | None,
    as_json: bool,
) -> None:
    """Run a stage with no window, and print a summary.

    Without --bot, the player stands still, invincible.
    """
    if save_replay and (frames or 0) > MAX_FRAMES:
        raise ValueError(f"a replay holds at most {MAX_FRAMES:,} frames")
    guard = InputGuard(save_replay)
    with prints_aside(as_json):
        stage = load(spec).flown_by(ship)
        guard.check(stage)
        recorder = Recorder(stage, seed=seed, difficulty=difficulty, invincible=not bot)
        w, step = recorder.world, recorder.step if save_replay else recorder.world.step
        steer = Bot().controls if bot else lambda w: IDLE
        peak, began = 0, time.perf_counter()
        while w.frame < frames if frames is not None else w.frame < FRAME_LIMIT and not w.done:
            step(steer(w))
            peak = max(peak, w.engine.bullets.live)
    guard.check(stage)
    warn_if_nothing_fired(w)
    if save_replay:
        recorder.replay().save(save_replay)
    summary = {
        "stage": stage.name,
        "frames": w.frame,
        "stopped_at": "game over" if w.game_over and frames is None else stopped_at(frames, w.done),
        "peak_bullets": peak,
        "dropped": w.dropped,
        "hits": w.player.hits,
        "lives_lost": w.player.misses,
        "grazes": w.player.grazes,
        "score": w.player.score,
        "digest": w.digest(),
        "seconds": round(time.perf_counter() - began, 3),
    }
    report(summary, as_json)
