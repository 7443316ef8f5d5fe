"""The decorator that compiles every kernel, and the array types that kernels take."""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from .jit import dispatchers

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_IMPORT = re.compile(r"\nfrom ((?:\.|curtainfire\.)[\w.]*) import (\([^)]*|.*)")


def kernel(function: _Function) -> _Function:
    """Compile `function` on first use, and cache the machine code on disk."""
    return cast(_Function, dispatchers.cached(function, fingerprint(function.__module__)))


def direct(function: _Function) -> _Function:
    """A kernel that costs half as much to call, since only its first call's types are looked at.

    So give it only arrays that the engine made, with one dtype and layout for each argument.
    """
    return cast(_Function, dispatchers.direct(kernel(function)))


def inlined(function: _Function) -> _Function:
    """A part of other kernels, compiled into them: a real call would copy each array's header."""
    return cast(_Function, dispatchers.Part(function, inlined=True))


def apart(function: _Function) -> _Function:
    """A large or rare part of other kernels, kept out of them so that their loops stay tight."""
    return cast(_Function, dispatchers.Part(function, inlined=False))


@cache
def fingerprint(name: str) -> str:
    """A hash of a module, and of all the project's modules that it imports at its top."""
    module = sys.modules[name]
    source = Path(str(module.__file__)).read_text("utf-8")
    digest = hashlib.sha256(f"{name} {source}".encode())
    for origin, names in _IMPORT.findall(f"\n{source}"):
        origin = resolve_name(origin, module.__package__)
        for it in (origin, *(f"{origin}.{inner}" for inner in re.findall(r"\w+", names))):
            if it in sys.modules and not hasattr(sys.modules[it], "__path__"):
                digest.update(fingerprint(it).encode())
    return digest.hexdigest()[:12]
