"""Tell a person at a terminal why a first start is slow."""

import sys
from contextlib import AbstractContextManager
from functools import cache

import click

from curtainfire.sim.core.jit import on_compile


def announced() -> AbstractContextManager[object]:
    @cache
    def tell_once() -> None:
        if sys.stderr.isatty():
            click.echo("Compiling for your processor. This happens only once.", err=True)

    return on_compile(tell_once)
