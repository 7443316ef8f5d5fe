"""`curtainfire profile`."""

import gc
import json
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from curtainfire.sim.core.files import replacing
from curtainfire.sim.core.threads import MAX_THREADS
from curtainfire.sim.core.tracebacks import printable
from curtainfire.sim.warmup import warm_up

from .common import frames_option, json_option, prints_aside, report
from .outputs import InputGuard, Output
from .profiler import Profiler, Row
from .subject import open_subject, subject_options

HEADINGS = {"share": "share %", "p99_ms": "99th percentile ms"}


@click.command("profile")
@frames_option
@click.option(
    "--scale", type=float, default=1, help="Pixels for each of the field's.  [default: 1]"
)
@click.option("--draw/--no-draw", default=True, help="Whether to draw too.  [default: yes]")
@click.option(
    "--threads", type=click.IntRange(1, MAX_THREADS), metavar="N", help="[default: as many as help]"
)
@click.option("--trace", type=Output(), metavar="FILE", help="Save a trace for Perfetto.")
@subject_options
@json_option
def command(
    frames: int | None, scale: float, draw: bool, trace: Path | None, as_json: bool, **chosen: Any
) -> None:
    """Time each phase of a frame, drawing too, and name the costliest tasks and behaviors.

    It needs no display. Without --bot or a replay, the player stands still, invincible.
    """
    guard = InputGuard(trace)
    warm_up()
    with prints_aside(as_json):
        subject = open_subject(frames, **chosen)
        profiler = Profiler(subject.world, scale if draw else None)
        gc.freeze()  # as a window does, or a walk over numba's objects lands in some frame
        while not subject.over:
            profiler.frame(subject.step)
    if not subject.world.frame:
        raise ValueError(f"{chosen['spec']} has no frames to time")
    if trace:
        guard.check(subject.stage)
        with replacing(trace) as file:
            file.write(json.dumps(profiler.trace()).encode())
    facts = {"stage": subject.stage.name, **profiler.report()}
    tables = {} if as_json else {name: facts.pop(name) for name in ("phases", "scripts")}
    report(facts, as_json)
    for name, rows in tables.items():
        _show(name, rows)


def _show(title: str, rows: list[Row]) -> None:
    if not rows:
        return
    table = Table(box=None, header_style="bold", pad_edge=False)
    for name, value in rows[0].items():
        heading = title if name == "name" else HEADINGS.get(name, name.replace("_", " "))
        table.add_column(heading, justify="left" if isinstance(value, str) else "right")
    for row in rows:
        table.add_row(
            *(Text(printable(it) if isinstance(it, str) else f"{it:,}") for it in row.values())
        )
    Console().print("", table)
