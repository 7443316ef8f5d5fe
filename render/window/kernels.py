"""Wait for kernels to compile, with the window alive."""

import gc
import time
from collections.abc import Callable

from curtainfire.sim.core.jit.dispatchers import on_compile

from ..art import theme
from ..art.theme import PAGE
from ..scene.warmup import compile_in_background
from .pen import Pen


class _NotCachedError(Exception):
    pass


def _refuse() -> None:
    raise _NotCachedError


class Kernels:
    """`show` draws a picture with the function that it is given, and hears the window's events."""

    def __init__(self, load: Callable[[], None], show: Callable[[Callable[[Pen], None]], None]):
        self._load, self._show = load, show
        self._compiled: Callable[[], bool] | None = None
        self._begun = self._shown = 0.0
        self.busy = False
        """Whether `prepare` is at work."""

    def start(self) -> None:
        """Load them all from the cache, or else begin to compile them in the background."""
        try:
            with on_compile(_refuse):
                self._load()
        except _NotCachedError:
            self._compiled, self._begun = compile_in_background(), time.perf_counter()

    @property
    def ready(self) -> bool:
        return self._compiled is None or self._compiled()

    def prepare(self, work: Callable[[], object] = lambda: None) -> None:
        """Wait for all the kernels, and then do `work`, with a notice while anything compiles."""
        self.busy = True
        if self._compiled is None:
            self._begun = time.perf_counter()
        try:
            with on_compile(self._notice):
                while not self.ready:
                    self._notice()
                    time.sleep(0.02)
                if self._compiled:
                    self._compiled = None
                    self._load()
                work()
        finally:
            self.busy = False

    def draw_notice(self, pen: Pen, x: float = PAGE.center[0]) -> None:
        seconds, y = time.perf_counter() - self._begun, PAGE.center[1]
        pen.text(f"Compiling for your processor… {seconds:.0f} s", x, y + 8, 22, align="center")
        pen.text("This happens only once.", x, y - 24, 17, theme.MUTED, "center")

    def _notice(self) -> None:
        gc.enable()  # it may be off for a quick start, but compiling makes much garbage
        if (now := time.perf_counter()) - self._shown > 0.2:
            self._shown = now
            self._show(self.draw_notice)
