"""End the process in good order on Ctrl-C, a log-out or a closed terminal."""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType, GeneratorType
from typing import Any

import click

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
FRAME_SECONDS = 1
"""How long a signal waits for a frame of a player's run to end. A script may be stuck in it."""
CLEAN_UP_SECONDS = 4
"""How long further signals are ignored. A log-out sends several at once."""


class _Stopper:
    """Turns each stop signal into a KeyboardInterrupt, at a moment when that is safe."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._hold_until = self._ignore_until = 0.0

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        now = time.monotonic()
        if self.received is None:
            self.received, self._hold_until = number, now + FRAME_SECONDS
        if now < self._ignore_until:
            return
        in_run = now < self._hold_until and _running(frame, "curtainfire.game.run")
        if in_run or _running(frame, "llvmlite"):  # LLVM's callbacks cannot take an error
            self._try_again()
        else:
            self._ignore_until = now + CLEAN_UP_SECONDS
            raise KeyboardInterrupt

    def on_unraisable(self, lost: Any) -> None:
        """An error in a finaliser, such as the `finally` of a task in a world that was dropped."""
        if sys.is_finalizing():  # all is saved, and nothing can be imported any more
            return
        from curtainfire.sim.core.tracebacks import describe, script_frames

        if isinstance(lost.exc_value, KeyboardInterrupt):
            self._try_again()
        elif isinstance(lost.object, GeneratorType) or script_frames(lost.exc_value):
            _say(f"Warning: an unfinished task failed: {describe(lost.exc_value)}")
        else:
            sys.__unraisablehook__(lost)

    def _try_again(self) -> None:
        self._ignore_until = 0.0
        timer = threading.Timer(0.01, _thread.interrupt_main, [self.received or signal.SIGINT])
        timer.daemon = True
        timer.start()


@contextmanager
def interruptible() -> Iterator[None]:
    """On a stop signal, clean up and exit quietly, with status 128 plus the signal's number."""
    stopper, usual = _Stopper(), (signal.SIG_DFL, signal.default_int_handler)
    handled = [number for number in STOP_SIGNALS if signal.getsignal(number) in usual]  # for nohup
    sys.unraisablehook = stopper.on_unraisable
    try:
        for number in handled:
            signal.signal(number, stopper.on_signal)
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(_CONSOLE_HANDLER, True)
        yield
    except BaseException as error:
        if stopper.received is None:  # after a signal, a library may have raised another error
            raise
        if not isinstance(error, SystemExit):  # or click has said so already
            _say("Aborted!")
        sys.exit(128 + stopper.received)
    finally:
        _drop_unwritable_output()
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


if sys.platform == "win32":
    import ctypes

    def _on_console_event(event: int) -> bool:
        """Windows ends a process whose console is closing as soon as this returns."""
        if event > signal.CTRL_BREAK_EVENT:  # closing, logging off or shutting down
            _thread.interrupt_main(signal.SIGBREAK)
            time.sleep(CLEAN_UP_SECONDS)
        return False

    _CONSOLE_HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(_on_console_event)


def _running(frame: FrameType | None, module: str) -> bool:
    """Whether that module or package is on the stack."""
    while frame is not None and not f"{frame.f_globals.get('__name__')}.".startswith(f"{module}."):
        frame = frame.f_back
    return frame is not None


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may have gone
        click.echo(text, err=True)


def _drop_unwritable_output() -> None:
    """Python's own last flush would fail with a traceback, and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
