"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from curtainfire.sim.world import DIFFICULTIES

_Command = TypeVar("_Command", bound=Callable[..., Any])

FRAME_LIMIT = 36_000
"""Where a headless command stops if the stage has not ended: ten minutes of play."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
bot_option = click.option("--bot", is_flag=True, help="Let the autopilot play.")
frames_option = click.option(
    "--frames",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=f"Frames to run.  [default: until the stage ends, or {FRAME_LIMIT:,}]",
)


class Output(click.Path):
    """A file to write, checked before the work that fills it begins."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(value)
        if not path.parent.is_dir():
            self.fail(f"there is no folder {path.parent}", param, ctx)
        if path.suffix.lower() in (".py", ".xml"):
            self.fail(f"{path} is named like a stage, and will not be overwritten", param, ctx)
        return super().convert(value, param, ctx)


save_replay_option = click.option(
    "--save-replay", type=Output(), metavar="FILE", help="Save the run as a replay."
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


def given(**options: Any) -> dict[str, Any]:
    """Those that are on the command line, as against defaults."""
    source = click.get_current_context().get_parameter_source
    return {k: v for k, v in options.items() if source(k) is ParameterSource.COMMANDLINE}


def stopped_at(frames: int | None, done: bool) -> str:
    """Why a headless run ended, given its `--frames`."""
    if frames is not None:
        return "--frames"
    return "the stage ended" if done else f"the limit of {FRAME_LIMIT:,} frames"


def prints_aside(as_json: bool) -> AbstractContextManager[object]:
    """While a script runs: what it prints must not spoil the JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def report(facts: Mapping[str, Any], as_json: bool) -> None:
    """Print a command's result, as JSON or as aligned lines."""
    if as_json:
        click.echo(json.dumps(facts))
        return
    width = max(map(len, facts))
    for name, value in facts.items():
        shown = f"{value:,}" if type(value) is int else value
        if type(value) is bool:
            shown = "yes" if value else "no"
        click.echo(f"{name.replace('_', ' '):{width}}  {shown}")
