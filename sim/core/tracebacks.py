"""Describe an error by the lines of the user's script, without the engine's."""

import site
import sysconfig
import traceback
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_NOT_SCRIPTS = [
    *(_ROOT / folder for folder in ("curtainfire", "sim", "render", "patterns")),
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "scripts")),
    Path(site.getusersitepackages()).resolve(),
]
MAX_FRAMES = 8
EXITED = "the script called exit; to end a stage, return or call `w.finish()`"


@cache
def is_script(filename: str) -> bool:
    """Whether a file is the user's, and not ours or a library's."""
    path = Path(filename)
    if not path.is_absolute():  # such as "<frozen runpy>", or the source of a compiled library
        return False
    return not any(map(path.resolve().is_relative_to, _NOT_SCRIPTS))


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
    text = EXITED if isinstance(error, SystemExit) else error
    return f"{type(error).__name__}: {text}{notes}\n{lines}"
