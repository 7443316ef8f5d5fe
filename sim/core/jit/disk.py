"""Keep machine code on disk, safely and so that it loads quickly."""

import contextlib
import hashlib
from collections.abc import Callable
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile


class _FilePerKey(IndexDataCacheFile):  # type: ignore[misc]
    """numba numbers its files through an index, which two first runs at once can mix up."""

    def load(self, key: Any) -> Any:
        with contextlib.suppress(Exception):  # missing or damaged: it is compiled and saved anew
            return self._load_data(self._name(key))

    def save(self, key: Any, data: Any) -> None:
        # The last part would import, for nothing, each module of numba's that the code came from.
        self._save_data(self._name(key), (*data[:-1], ()))

    def _name(self, key: Any) -> Any:
        digest = hashlib.sha256(repr(key).encode())
        return self._data_name(int.from_bytes(digest.digest()[:6]))


class Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _FilePerKey(self.cache_path, self._impl.filename_base, None)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return signature, codegen.magic_tuple(), numba.__version__, numba.config.BOUNDSCHECK

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Skip importing numba's whole compiler, which code without its runtime does not need."""
        return self._load_overload(signature, context)

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # a full disk costs only the next start's time
            self._save_overload(signature, data)
