"""`curtainfire check`."""

import sys
import time
from pathlib import Path
from typing import Any

import click

from curtainfire.patterns.loading import load
from curtainfire.sim.core import checks
from curtainfire.sim.core.files import replacing
from curtainfire.sim.pilot.search import BUDGET, MAX_CLEARANCE, Outcome, Search
from curtainfire.sim.pilot.still import safe_spot
from curtainfire.sim.pilot.trial import Trial
from curtainfire.sim.replay.file import MAX_FRAMES

from .common import (
    FRAME_LIMIT,
    frames_option,
    json_option,
    prints_aside,
    progress,
    report,
    stopped_at,
    warn_if_nothing_fired,
    world_options,
)
from .outputs import InputGuard, Output, save_replay_option


@click.command("check")
@click.argument("spec", metavar="STAGE")
@frames_option
@click.option(
    "--clearance", type=float, default=0, metavar="PX", help="Room to keep between hitboxes."
)
@click.option(
    "--budget",
    type=click.IntRange(0),
    default=BUDGET,
    metavar="N",
    help=f"Give up after so many re-runs.  [default: {BUDGET}]",
)
@click.option("--shoot/--no-shoot", default=True, help="Whether the player fires.  [default: yes]")
@world_options
@save_replay_option
@click.option("--plot", type=Output(), metavar="FILE", help="Plot danger over time, as a PNG.")
@json_option
def command(
    spec: str,
    frames: int | None,
    clearance: float,
    budget: int,
    shoot: bool,
    ship: str | None,
    save_replay: Path | None,
    plot: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Look for a way through a stage, with no hit and no bomb. Exit 1 if none is found."""
    checks.number("--clearance", clearance, 0, MAX_CLEARANCE)
    if plot and plot.suffix.lower() != ".png":
        raise ValueError(f"--plot: the name must end in .png, unlike {plot.name}")
    limit = FRAME_LIMIT if frames is None else checks.whole("--frames", frames, 0, MAX_FRAMES)
    trial = Trial(lambda: load(spec).flown_by(ship), limit, options, frames is None, shoot)
    guard, began = InputGuard(save_replay, plot), time.perf_counter()
    with prints_aside(as_json), progress(None) as show:
        stage = trial.load()
        guard.check(stage)
        search = Search(trial, clearance, budget, lambda at, run: show(f"Run {run + 1}", at))
        outcome = search.run()
        spot = safe_spot(trial, lambda at: show("Standing still", at))
    guard.check(stage)
    if outcome.world is not None:
        warn_if_nothing_fired(outcome.world)
    facts = {"stage": stage.name, **_facts(outcome, frames), "clearance": clearance}
    facts |= {"safe_spot": spot, "reruns": outcome.reruns, "budget": budget}
    facts["cut_short"] = _cut_short(outcome) if shoot else []
    facts["seconds"] = round(time.perf_counter() - began, 3)
    if save_replay and outcome.replay:
        outcome.replay.save(save_replay)
    if plot:
        from curtainfire.render.capture.danger import danger_plot

        with replacing(plot) as file:
            drawn = danger_plot(stage, options["difficulty"], _verdict(facts), outcome, clearance)
            drawn.save(file, "PNG")
    if not as_json:
        click.echo(_verdict(facts))
    report(facts if as_json else _details(facts, save_replay), as_json)
    if not outcome.replay:
        sys.exit(1)


def _facts(outcome: Outcome, frames: int | None) -> dict[str, Any]:
    moments, survived, at = outcome.moments, outcome.replay is not None, outcome.tightest
    tightest = None
    if at is not None:
        x, y, room, *_ = moments[at]
        tightest = {"frame": at, "room": round(room, 2), "x": x, "y": y}
    return {
        "survived": survived,
        "frames": len(moments) - (not survived),
        "stopped_at": stopped_at(frames, outcome.world) if outcome.world else "no way found",
        "failed_at": None if survived else len(moments) - 1,
        "tightest": tightest,
        "peak_bullets": max((moment.bullets for moment in moments), default=0),
    }


def _cut_short(outcome: Outcome) -> list[str]:
    """The spell cards that ended before their time, so that the rest of them went unchecked."""
    cards = outcome.world.engine.cards.over if outcome.world else []
    return [card.name for card in cards if card.broken]


def _verdict(facts: dict[str, Any]) -> str:
    room = f" with {facts['clearance']:g} px to spare" if facts["clearance"] else ""
    if facts["survived"]:
        return f"Found a way through {facts['frames']:,} frames{room}."
    return f"No way found{room}: the best run ended in frame {facts['failed_at']:,}."


def _details(facts: dict[str, Any], save_replay: Path | None) -> dict[str, Any]:
    tightest, spot = facts["tightest"], facts["safe_spot"]
    moment = "{room:g} px in frame {frame:,}, at ({x:g}, {y:g})"
    still = "survives at ({:g}, {:g})".format(*spot) if spot else "no safe spot found"
    details = {
        "stage": facts["stage"],
        "stopped_at": facts["stopped_at"],
        "tightest_moment": moment.format(**tightest) if tightest else "nothing came near",
        "standing_still": still,
        "peak_bullets": facts["peak_bullets"],
        "re-runs": f"{facts['reruns']} of {facts['budget']}",
        "seconds": facts["seconds"],
    }
    if facts["cut_short"]:
        names = ", ".join(f'"{name}"' for name in facts["cut_short"])
        details["cut_short"] = f"shooting ended {names} early; --no-shoot checks all of each card"
    if save_replay:
        details["replay"] = save_replay if facts["survived"] else "not saved"
    return details
