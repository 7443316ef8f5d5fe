"""The decorator that compiles every kernel, and the array types that kernels take."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from . import jit

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_IMPORT = re.compile(r"^from (\.+|curtainfire\.)([\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def kernel(function: _Function) -> _Function:
    """Compile `function` on first use, and cache the machine code on disk."""
    return cast(_Function, jit.cached(function, fingerprint(function)))


def direct(function: _Function) -> _Function:
    """A kernel that costs half as much to call, since only its first call's types are looked at.

    So give it only arrays that the engine made, with one dtype and layout for each argument.
    """
    return cast(_Function, jit.direct(kernel(function)))


def inlined(function: _Function) -> _Function:
    """A part of other kernels, compiled into them: a real call would copy each array's header."""
    return cast(_Function, jit.part(function, "inlined"))


def apart(function: _Function) -> _Function:
    """A large or rare part of other kernels, kept out of them so that their loops stay tight."""
    return cast(_Function, jit.part(function, "apart"))


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the function's file, and of all the project's files that it imports."""
    return _fingerprint(Path(function.__code__.co_filename), function.__module__)


@cache
def _fingerprint(path: Path, module: str) -> str:
    files = [path]
    digest = hashlib.sha256(module.encode())
    for file in files:
        source, imported = _read(file)
        digest.update(source)
        files += sorted(imported.difference(files))
    return digest.hexdigest()[:12]


@cache
def _read(file: Path) -> tuple[bytes, set[Path]]:
    """A file's source, and the project's files that its top-level imports name."""
    source = file.read_bytes()
    candidates = []
    for start, module, names in _IMPORT.findall(source.decode()):
        base = file.parents[len(start) - 1] if start[0] == "." else Path(__file__).parents[2]
        target = base.joinpath(*module.split("."))
        if target.is_dir():
            candidates += [target / f"{name}.py" for name in re.findall(r"\w+", names)]
        else:
            candidates.append(target.with_suffix(".py"))
    return source, {path for path in candidates if path.is_file()}
