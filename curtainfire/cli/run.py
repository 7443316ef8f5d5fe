"""`curtainfire run`."""

import time
from pathlib import Path
from typing import Any

import click

from curtainfire.sim.replay.file import MAX_FRAMES

from .common import (
    bot_option,
    frames_option,
    json_option,
    prints_aside,
    report,
    warn_if_nothing_fired,
    world_options,
)
from .outputs import InputGuard, save_replay_option
from .subject import open_stage


@click.command("run")
@click.argument("spec", metavar="STAGE")
@frames_option
@bot_option
@world_options
@save_replay_option
@json_option
def command(frames: int | None, save_replay: Path | None, as_json: bool, **chosen: Any) -> None:
    """Run a stage with no window, and print a summary.

    Without --bot, the player stands still, invincible.
    """
    if save_replay and (frames or 0) > MAX_FRAMES:
        raise ValueError(f"a replay holds at most {MAX_FRAMES:,} frames")
    guard = InputGuard(save_replay)
    with prints_aside(as_json):
        subject = open_stage(frames, record=bool(save_replay), **chosen)
        guard.check(subject.stage)
        w, peak, began = subject.world, 0, time.perf_counter()
        while not subject.over:
            subject.step()
            peak = max(peak, w.engine.bullets.live)
    guard.check(subject.stage)
    warn_if_nothing_fired(w)
    if save_replay:
        subject.replay().save(save_replay)
    summary = {
        "stage": subject.stage.name,
        "frames": w.frame,
        "stopped_at": subject.stopped_at,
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
