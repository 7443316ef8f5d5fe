"""Describe an error by the lines of the user's script, without the engine's."""

import ast
import re
import sys
import sysconfig
import traceback
from functools import cache
from pathlib import Path
from types import CodeType
from typing import NoReturn

_ROOT = Path(__file__).resolve().parents[2]
# Installed, the root is our package. In a checkout it is the repository, which may hold scripts.
_OURS = ("",) if (_ROOT / "__init__.py").exists() else ("curtainfire", "sim", "render", "patterns")
_NOT_SCRIPTS = [
    *(_ROOT / folder for folder in _OURS),
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "scripts")),
]
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MAX_FRAMES = 8
EXITED = "the script called exit; to end a stage, return or call `w.finish()`"


@cache
def is_script(filename: str) -> bool:
    """Whether a file is the user's, and not ours or a library's."""
    path = Path(filename)
    if not path.is_absolute():  # such as "<frozen runpy>", or the source of a compiled library
        return False
    path = path.resolve()
    return not (
        any(map(path.is_relative_to, _NOT_SCRIPTS))
        or {"site-packages", "dist-packages"}.intersection(path.parts)
        or any(inner.name in _installed_in(inner.parent) for inner in (path, *path.parents))
    )


@cache
def _installed_in(folder: Path) -> set[str]:
    """The packages and modules that pip has put in a folder, as `pip install --target` does."""
    records = (record.read_text("utf-8", "replace") for record in folder.glob("*.dist-info/RECORD"))
    return {name for record in records for name in re.findall(r"(?m)^[^/,\n]+", record)}


def depth_of_script() -> int:
    """For the caller's warning: the `stacklevel` of the nearest line of the user's, or else 1."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return next((depth for depth, file in enumerate(files, 1) if is_script(file)), 1)


def printable(text: str, keep: str = "") -> str:
    """`text` with escapes for the control characters, which a terminal would obey."""
    return _CONTROLS.sub(lambda c: c[0] if c[0] in keep else ascii(c[0])[1:-1], text)


def raise_at(code: CodeType, line: int, error: Exception) -> NoReturn:
    """Raise `error` as if from a line of a function that is not running."""
    statement = ast.parse("raise error")
    for node in ast.walk(statement):
        vars(node).update(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)
    exec(
        compile(statement, code.co_filename, "exec").replace(co_name=code.co_name), {"error": error}
    )
    raise error


def script_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of the traceback that are in the user's files, outermost first."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_script(f.filename)]
    if isinstance(error.__cause__, StopIteration):  # Python replaces one that leaves a generator
        frames += script_frames(error.__cause__)
    return frames


def describe(error: BaseException) -> str:
    """The error, the frame in which it happened, and the script's lines that led to it."""
    return printable(_describe(error), keep="\n\t")


def _describe(error: BaseException) -> str:
    frames = script_frames(error)
    if isinstance(error, SyntaxError):
        return "".join(traceback.format_exception_only(error)).strip()
    notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
    if not frames:
        if isinstance(error, OSError) and error.filename:
            return printable(f"{error.filename}: {error.strerror}")
        return f"{error}{notes}"
    lines = "".join(traceback.format_list(frames[-MAX_FRAMES:])).rstrip()
    text = EXITED if isinstance(error, SystemExit) else error
    return f"{type(error).__name__}: {text}{notes}\n{lines}"
