"""All that a script can reach through its author's own modules."""

import sys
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


def is_authors(namespace: dict[str, Any]) -> bool:
    loaded = str(namespace.get("__name__")).startswith("curtainfire_stage_")
    file = namespace.get("__file__")
    return loaded or is_script(file) if isinstance(file, str) else not namespace.get("__spec__")


def _within(value: Any) -> Iterator[object]:
    if isinstance(value, FunctionType):
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                yield cell.cell_contents
        if is_authors(value.__globals__):
            yield from (value.__code__, value.__defaults__)
            yield from (it for name, it in value.__globals__.items() if not name.startswith("__"))
    elif isinstance(value, CodeType):
        yield from (inner for inner in value.co_consts if isinstance(inner, CodeType))
    elif isinstance(value, ModuleType):
        if is_authors(vars(value)):
            yield from (it for name, it in vars(value).items() if not name.startswith("__"))
    elif isinstance(value, list | tuple | set | dict):
        if len(value) <= LONGEST:
            yield from value.values() if isinstance(value, dict) else value
    elif isinstance(value, type):
        own = _is_authors_class(value)
        yield from (it for it in vars(value).values() if own or isinstance(it, FunctionType))
        yield from value.__bases__
    elif isinstance(value, MethodType | staticmethod | classmethod):
        yield from (value.__func__, getattr(value, "__self__", None))
    elif isinstance(value, partial):
        yield from (value.func, value.args, value.keywords)
    elif type(value).__module__ != "builtins":  # such as another stage, or an author's own object
        held = getattr(value, "__dict__", {})
        yield from (type(value), held.get("script"), held.get("__wrapped__"))
        if _is_authors_class(type(value)):
            yield held


def _is_authors_class(kind: type) -> bool:
    """A stage file that has been loaded anew is no longer among the modules."""
    module = sys.modules.get(kind.__module__)
    return module is None or is_authors(vars(module))
