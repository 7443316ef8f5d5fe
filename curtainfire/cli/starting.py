"""Make a start quick, and tell a person at a terminal when it cannot be."""

import gc
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

import click


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Keep what is loaded from the garbage collector, whose walk over it would cost five frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def announcing_compiles() -> AbstractContextManager[object]:
    # Imported here, so that numba loads only once Ctrl-C is handled.
    from curtainfire.sim.core.jit.dispatchers import on_compile

    @cache
    def tell_once() -> None:
        if sys.stderr.isatty():
            click.echo("Compiling for your processor. This happens only once.", err=True)

    return on_compile(tell_once)
