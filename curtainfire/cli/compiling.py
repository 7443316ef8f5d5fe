"""Tell a person at a terminal why a first start is slow."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from numba.core import event


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._due = sys.stderr.isatty()

    def on_start(self, _: object) -> None:
        if self._due:
            self._due = False
            click.echo("Compiling for your processor. This happens only once.", err=True)

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def announced() -> Iterator[None]:
    with event.install_listener("numba:compile", _Notice()):
        yield
