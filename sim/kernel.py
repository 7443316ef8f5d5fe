"""The decorator that compiles every kernel, and the array types that kernels take."""

import contextlib
import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_IMPORT = re.compile(r"^from (\.+|curtainfire\.)([\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def kernel(function: _Function, *, forceinline: bool = False) -> _Function:
    """Compile `function` on first use, and cache the machine code on disk.

    There is no fastmath, so results have the same bits on every CPU. There is no numba runtime
    either, so a kernel cannot allocate, and pays for no reference counts: pass it its scratch.
    """
    # numba's own cache key misses edits to callees and constants in other files.
    sources = _fingerprint(Path(function.__code__.co_filename), function.__module__)
    function.__qualname__ += f"_{sources}"
    compiled = numba.njit(
        function, error_model="numpy", nogil=True, _nrt=False, forceinline=forceinline
    )
    if not numba.config.DISABLE_JIT:
        with contextlib.suppress(RuntimeError):  # nowhere to write: compile on every start
            compiled.enable_caching()
    return cast(_Function, compiled)


def inlined(function: _Function) -> _Function:
    """A kernel that is part of its callers' loops: a real call would copy each array's header."""
    return kernel(function, forceinline=True)


@cache
def _fingerprint(path: Path, module: str) -> str:
    """A hash of the file at `path` and of all the project's files that it imports."""
    files = [path.resolve()]
    digest = hashlib.sha256(f"{module} {numba.config.BOUNDSCHECK}".encode())
    for file in files:
        source, imported = _read(file)
        digest.update(source)
        files.extend(other for other in imported if other not in files)
    return digest.hexdigest()[:12]


@cache
def _read(file: Path) -> tuple[bytes, list[Path]]:
    """A file's source, and the project's files that its top-level imports name."""
    source = file.read_bytes()
    candidates = []
    for start, module, names in _IMPORT.findall(source.decode()):
        base = file.parents[len(start) - 1] if start[0] == "." else Path(__file__).parents[1]
        target = base.joinpath(*module.split("."))
        candidates += [target, *(target / name for name in re.findall(r"\w+", names))]
    paths = (candidate.with_suffix(".py") for candidate in candidates)
    return source, [path.resolve() for path in paths if path.is_file()]
