"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from curtainfire.sim.core.tracebacks import printable
from curtainfire.sim.world import DIFFICULTIES, World

from .errors import warn

Command = TypeVar("Command", bound=Callable[..., Any])

FRAME_LIMIT = 36_000
"""Where a headless command stops if the stage has not ended: ten minutes of play."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
bot_option = click.option("--bot", is_flag=True, help="Let the autopilot play.")
calm_option = click.option("--calm", is_flag=True, help="Reduce flashing, and do not shake.")
frames_option = click.option(
    "--frames",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=f"Frames to run.  [default: until the stage ends, or {FRAME_LIMIT:,}]",
)


def world_options(command: Command) -> Command:
    """`--ship`, `--seed` and `--difficulty`."""
    ship = click.option("--ship", metavar="NAME", help="A ship of the game.  [default: its first]")
    seed = click.option(
        "--seed", type=click.IntRange(0, 2**64 - 1), default=0, metavar="N", help="Seeds w.rng."
    )
    difficulty = click.option(
        "--difficulty",
        type=click.Choice(DIFFICULTIES, case_sensitive=False),
        default="normal",
        show_default=True,
    )
    return ship(seed(difficulty(command)))


def given(**options: Any) -> dict[str, Any]:
    """Those that are on the command line, as against defaults."""
    source = click.get_current_context().get_parameter_source
    return {k: v for k, v in options.items() if source(k) is ParameterSource.COMMANDLINE}


def stopped_at(frames: int | None, w: World) -> str:
    """Why a headless run ended, given its `--frames`."""
    if frames is not None:
        return "--frames"
    if w.game_over:
        return "game over"
    return "the stage ended" if w.done else f"the limit of {FRAME_LIMIT:,} frames"


def warn_if_nothing_fired(w: World) -> None:
    if w.frame and not (w.engine.bullets.issued or w.engine.lasers.issued):
        warn(f"the stage fired nothing in {w.frame:,} frame{'s' * (w.frame != 1)}")


def prints_aside(as_json: bool) -> AbstractContextManager[object]:
    """Send what a script prints to standard error, if standard output is for JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


@contextmanager
def progress(frames: int | None) -> Iterator[Callable[[str, int], None]]:
    """Gives a function that shows a terminal what is being done, and in which of the frames."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    console, columns = (
        Console(stderr=True),
        (BarColumn(), "{task.description}", TimeRemainingColumn()),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=frames)
        yield lambda doing, at: bar.update(task, description=f"{doing}, frame {at:,}", completed=at)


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
        click.echo(printable(f"{name.replace('_', ' '):{width}}  {shown}"))
