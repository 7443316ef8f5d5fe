"""The decorator that compiles every kernel, and the array types that kernels take."""

import contextlib
import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_IMPORT = re.compile(r"^from (\.+|curtainfire\.)([\w.]*) import (\([^)]*|.*)", re.MULTILINE)


# No fastmath, so results have the same bits on every CPU. No numba runtime either, so a kernel
# cannot allocate, and pays for no reference counts: pass it its scratch.
_compile = partial(numba.njit, error_model="numpy", nogil=True, _nrt=False, no_cfunc_wrapper=True)


def kernel(function: _Function) -> _Function:
    """Compile `function` on first use, and cache the machine code on disk."""
    # numba's own cache key misses edits to callees and constants in other files.
    sources = _fingerprint(Path(function.__code__.co_filename), function.__module__)
    function.__qualname__ += f"_{sources}"
    compiled = _compile(function)
    with contextlib.suppress(RuntimeError):  # nowhere to write: compile on every start
        compiled._cache = _QuickCache(function)
    return cast(_Function, compiled)


def inlined(function: _Function) -> _Function:
    """A part of other kernels, compiled into them: a real call would copy each array's header."""
    return cast(_Function, _compile(function, forceinline=True))


class _FilePerKey(IndexDataCacheFile):  # type: ignore[misc]
    """numba numbers its files through an index, which two first runs at once can mix up."""

    def load(self, key: Any) -> Any:
        with contextlib.suppress(Exception):  # missing or damaged: it is compiled and saved anew
            return self._load_data(self._name(key))

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self._name(key), data)

    def _name(self, key: Any) -> Any:
        digest = hashlib.sha256(repr((key, numba.__version__)).encode())
        return self._data_name(int.from_bytes(digest.digest()[:6]))


class _QuickCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _FilePerKey(self.cache_path, self._impl.filename_base, None)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Skip importing numba's whole compiler, which code without its runtime does not need."""
        return self._load_overload(signature, context)

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # a full disk costs only the next start's time
            self._save_overload(signature, data)


@cache
def _fingerprint(path: Path, module: str) -> str:
    """A hash of the file at `path` and of all the project's files that it imports."""
    files = [path]
    digest = hashlib.sha256(f"{module} {numba.config.BOUNDSCHECK}".encode())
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
