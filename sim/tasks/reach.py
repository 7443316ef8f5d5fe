"""All that a script can reach through its author's own modules."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ..core.tracebacks import is_script

LONGEST = 1000
"""A longer collection is taken to hold plain data."""


def reachable(start: object) -> Iterator[object]:
    """Globals, closures and code. It does not go into libraries."""
    seen, waiting = {id(start): start}, [start]
    while waiting:
        yield (value := waiting.pop())
        for inner in _within(value):
            if id(inner) not in seen:
                seen[id(inner)] = inner
                waiting.append(inner)


def _is_authors(namespace: dict[str, Any]) -> bool:
    loaded = str(namespace.get("__name__")).startswith("curtainfire_stage_")
    file = namespace.get("__file__")
    return loaded or is_script(file) if isinstance(file, str) else not namespace.get("__spec__")


def _within(value: Any) -> Iterator[object]:
    if isinstance(value, FunctionType):
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                yield cell.cell_contents
        if _is_authors(value.__globals__):
            yield from (value.__code__, value.__defaults__)
            yield from (it for name, it in value.__globals__.items() if not name.startswith("__"))
    elif isinstance(value, CodeType):
        yield from (inner for inner in value.co_consts if isinstance(inner, CodeType))
    elif isinstance(value, ModuleType):
        if _is_authors(vars(value)):
            yield from (it for name, it in vars(value).items() if not name.startswith("__"))
    elif isinstance(value, list | tuple | set | dict):
        if len(value) <= LONGEST:
            yield from value.values() if isinstance(value, dict) else value
    elif isinstance(value, type):
        yield from (it for it in vars(value).values() if isinstance(it, FunctionType))
    elif isinstance(value, MethodType | partial):
        yield value.__func__ if isinstance(value, MethodType) else value.func
    elif type(value).__module__ != "builtins":  # such as another stage, or an author's own object
        yield from (type(value), getattr(value, "__dict__", {}).get("script"))
