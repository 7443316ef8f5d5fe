"""Turn a user's mistake into one message and exit status 2."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click


class Mistake(click.ClickException):
    exit_code = 2


@contextmanager
def explained() -> Iterator[None]:
    """Bad input and errors in scripts are explained. A fault of ours keeps its traceback."""
    from curtainfire.sim.core.tracebacks import describe, script_frames

    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_, **__: click.echo(f"Warning: {text}", err=True)
            yield
    except (click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except (KeyboardInterrupt, BrokenPipeError):
        raise
    except BaseException as error:
        expected = ValueError | OSError | SyntaxError | MemoryError
        if script_frames(error) or isinstance(error, expected):
            raise Mistake(describe(error)) from None
        raise
