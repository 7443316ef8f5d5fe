"""Turn a user's mistake into one message and exit status 2."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from curtainfire.sim.core.tracebacks import describe, printable, script_frames


class Mistake(click.ClickException):
    exit_code = 2


def warn(text: object) -> None:
    click.echo(printable(f"Warning: {text}"), err=True)


@contextmanager
def explained() -> Iterator[None]:
    """Bad input and errors in scripts are explained. A fault of ours keeps its traceback."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_, **__: warn(text)
            yield
    except click.ClickException as error:
        if (safe := printable(error.format_message(), keep="\n\t")) != error.format_message():
            raise Mistake(safe) from None
        raise
    except (click.Abort, click.exceptions.Exit, KeyboardInterrupt, BrokenPipeError):
        raise
    except BaseException as error:
        expected = ValueError | OSError | SyntaxError | MemoryError
        if script_frames(error) or isinstance(error, expected):
            raise Mistake(describe(error)) from None
        raise
