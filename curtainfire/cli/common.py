"""Options and output that several commands share."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from curtainfire.sim.world import DIFFICULTIES

_Command = TypeVar("_Command", bound=Callable[..., Any])

FRAME_LIMIT = 36_000
"""Where a headless command stops if the stage has not ended: ten minutes of play."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
frames_option = click.option(
    "--frames",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=f"Frames to run.  [default: until the stage ends, or {FRAME_LIMIT:,}]",
)


def world_options(command: _Command) -> _Command:
    """`--seed` and `--difficulty`."""
    seed = click.option(
        "--seed", type=click.IntRange(0, 2**64 - 1), default=0, metavar="N", help="Seeds w.rng."
    )
    difficulty = click.option(
        "--difficulty",
        type=click.Choice(DIFFICULTIES, case_sensitive=False),
        default="normal",
        show_default=True,
    )
    return seed(difficulty(command))


def report(facts: Mapping[str, Any], as_json: bool) -> None:
    """Print a command's result, as JSON or as aligned lines."""
    if as_json:
        click.echo(json.dumps(facts))
        return
    width = max(map(len, facts))
    for name, value in facts.items():
        shown = f"{value:,}" if type(value) is int else value
        click.echo(f"{name.replace('_', ' '):{width}}  {shown}")
