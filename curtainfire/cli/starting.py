"""Keep the garbage collector out of the way of a start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Keep what is loaded from the garbage collector, whose walk over it would cost five frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
