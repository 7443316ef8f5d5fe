"""Describe an error by the lines of the user's script, without the engine's."""

import sysconfig
import traceback
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
_NOT_SCRIPTS = [
    *(_ROOT / folder for folder in ("curtainfire", "sim", "render", "patterns")),
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "scripts")),
]
MAX_FRAMES = 8


@cache
def is_script(filename: str) -> bool:
    """Whether a file is the user's, and not ours or a library's."""
    path = Path(filename).resolve()
    return not (filename.startswith("<") or any(map(path.is_relative_to, _NOT_SCRIPTS)))


def script_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of the traceback that are in the user's files, outermost first."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_script(f.filename)]
    if isinstance(error.__cause__, StopIteration):  # Python replaces one that leaves a generator
        frames += script_frames(error.__cause__)
    return frames


def describe(error: BaseException) -> str:
    """The error, the frame in which it happened, and the script's lines that led to it."""
    frames = script_frames(error)
    if isinstance(error, SyntaxError):
        return "".join(traceback.format_exception_only(error)).strip()
    notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
    if not frames:
        if isinstance(error, OSError) and error.filename:
            return f"{error.filename}: {error.strerror}"
        return f"{error}{notes}"
    lines = "".join(traceback.format_list(frames[-MAX_FRAMES:])).rstrip()
    text = str(error)
    if isinstance(error, SystemExit):
        text = f"the script asked to exit ({error.code!r}); to end the stage, write w.finish()"
    return f"{type(error).__name__}: {text}{notes}\n{lines}"
