"""`curtainfire run`."""

import sys
import time
from contextlib import redirect_stdout

import click

from curtainfire.patterns.loading import load

from .common import FRAME_LIMIT, frames_option, json_option, report, world_options


@click.command("run")
@click.argument("spec", metavar="STAGE")
@frames_option
@world_options
@json_option
def command(spec: str, frames: int | None, seed: int, difficulty: str, as_json: bool) -> None:
    """Run a stage with no window, and print a summary.

    The player stands still, invincible.
    """
    # What a script prints must not spoil the JSON.
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        stage = load(spec)
        w = stage.world(seed=seed, difficulty=difficulty, invincible=True)
        peak, began = 0, time.perf_counter()
        while w.frame < frames if frames is not None else w.frame < FRAME_LIMIT and not w.done:
            w.step()
            peak = max(peak, w.bullet_pool.live)
    ended = "the stage ended" if w.done else f"the limit of {FRAME_LIMIT:,} frames"
    summary = {
        "stage": stage.name,
        "frames": w.frame,
        "stopped_at": ended if frames is None else "--frames",
        "peak_bullets": peak,
        "dropped": w.dropped,
        "hits": w.player.hits,
        "grazes": w.player.grazes,
        "digest": w.digest(),
        "seconds": round(time.perf_counter() - began, 3),
    }
    report(summary, as_json)
