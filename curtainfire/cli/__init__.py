"""The command line. Each command is a module here, imported only when it is used."""

import atexit
import gc
import importlib
import io
import sys
from contextlib import redirect_stdout
from typing import Any

import click

from .errors import explained
from .signals import interruptible
from .starting import announcing_compiles, loading_for_good

COMMANDS = {
    "play": "play",
    "new": "new",
    "list": "listing",
    "run": "run",
    "record": "record",
    "replay": "replay",
    "studio": "studio",
    "check": "check",
    "profile": "profile",
}
"""The module of each command, in the order of the help. Each has a `command`."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f".{COMMANDS[cmd_name]}", __name__).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with explained(), announcing_compiles():
            return super().invoke(ctx)


@click.group(
    "curtainfire",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="curtainfire")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A bullet-hell simulator and game. With no command, it opens the game.

    STAGE is a bundled name (see `curtainfire list`), file.py, file.py:name or file.xml.
    A file with a cf.Game stands for that game.
    """
    if ctx.invoked_subcommand is not None:
        return
    from . import play, run, window

    try:
        ctx.invoke(play.command)
    except window.NoWindow as trouble:
        click.echo(f"Curtainfire {trouble.message}\nRunning storm headless instead.", err=True)
        ctx.invoke(run.command, spec="storm")


def launch() -> None:
    """The installed command: `main`, with the set-up that a whole process needs."""
    with interruptible():
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal with no Japanese
        atexit.register(_drop_worlds)
        with loading_for_good():
            importlib.import_module("curtainfire.api")
        main()


def _drop_worlds() -> None:
    """Unfinished tasks run their `finally` blocks now. What they print must not spoil JSON."""
    with redirect_stdout(sys.stderr):
        gc.collect()
    gc.freeze()  # so that Python does not walk over all that is left once more
