"""End the process in good order on Ctrl-C, with status 130."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType, GeneratorType
from typing import Any

import click

INTERRUPTED = 130


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C end the process quietly, whatever it lands in. Clean-up still runs."""
    pressed = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        if _in_compiler(frame):
            _interrupt_soon()
        else:
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = _unraisable
    try:
        yield
    except BaseException as error:
        if not pressed:  # if it was, a library may have made another error of it
            raise
        if not isinstance(error, SystemExit):  # or click has said so already
            click.echo("Aborted!", err=True)
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _in_compiler(frame: FrameType | None) -> bool:
    """LLVM calls back into Python, and cannot take an error from there."""
    while frame is not None and "llvmlite" not in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    return frame is not None


def _interrupt_soon() -> None:
    timer = threading.Timer(0.01, _thread.interrupt_main)
    timer.daemon = True
    timer.start()


def _unraisable(lost: Any) -> None:
    """An error in a finaliser, such as the `finally` of a task in a world that was dropped."""
    from curtainfire.sim.core.tracebacks import describe, script_frames

    if isinstance(lost.exc_value, KeyboardInterrupt):
        _interrupt_soon()
    elif isinstance(lost.object, GeneratorType) or script_frames(lost.exc_value):
        click.echo(f"Warning: an unfinished task failed: {describe(lost.exc_value)}", err=True)
    else:
        sys.__unraisablehook__(lost)
