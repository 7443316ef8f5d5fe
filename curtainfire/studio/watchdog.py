"""Stop a script that never yields."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from curtainfire.sim.core.tracebacks import is_script

PATIENCE = 3.0
"""Seconds that one frame, or one load, may take."""
_CHECK_EVERY = 0.1
_SLOW_LIBRARIES = ("numba", "llvmlite", "importlib")


class Stuck(BaseException):
    """Not an Exception, so that a script's own `except Exception` does not swallow it."""

    def __str__(self) -> str:
        return f"the script ran for {PATIENCE:g} s without a `yield`, and was stopped here"


class Watchdog:
    """Raises Stuck in the thread that made it, when a `watching` block goes on for too long."""

    def __init__(self) -> None:
        self._watched = threading.get_ident()
        self._waited: float | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._waited = 0.0
        try:
            yield
        finally:
            with self._lock:
                self._waited = None

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        # Count the checks, since by the clock a suspended process would seem to be stuck.
        while not self._closed.wait(_CHECK_EVERY):
            with self._lock:
                if self._waited is None or _in_library(sys._current_frames().get(self._watched)):
                    continue
                self._waited += _CHECK_EVERY
                if self._waited >= PATIENCE:
                    self._waited = 0.0
                    thread, error = ctypes.c_ulong(self._watched), ctypes.py_object(Stuck)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def _in_library(frame: FrameType | None) -> bool:
    """Whether the wait is for a compiler or an import, which take long but do end."""
    while frame is not None and not is_script(frame.f_code.co_filename):
        if str(frame.f_globals.get("__name__")).startswith(_SLOW_LIBRARIES):
            return True
        frame = frame.f_back
    return False
