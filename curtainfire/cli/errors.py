"""Turn a user's mistake into one message and exit status 2."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from curtainfire.sim.blame import describe, script_frames


class Mistake(click.ClickException):
    exit_code = 2


@contextmanager
def explained() -> Iterator[None]:
    """Bad input and errors in scripts are explained. A fault of ours keeps its traceback."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_, **__: click.echo(f"Warning: {text}", err=True)
            yield
    except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
        raise
    except Exception as error:
        if script_frames(error) or isinstance(error, ValueError | OSError | SyntaxError):
            raise Mistake(describe(error)) from None
        raise
