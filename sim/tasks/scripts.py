"""What a script is, and the checks that catch the usual slips in passing one."""

import inspect
import reprlib
from collections.abc import Callable, Generator
from types import GeneratorType
from typing import Any, TypeAlias

from .events import Wait

MYPY = False
if MYPY:  # it would refuse every bare `yield`, as it does unless the type is Any or None
    _Yielded: TypeAlias = Any
else:
    _Yielded: TypeAlias = Wait | None
Script: TypeAlias = Generator[_Yielded, None, Any]
"""It yields nothing, a number of frames, a task, an event, `any_of` or `all_of`."""


def as_script(function: Callable[..., object], *arguments: object) -> Script:
    """A call of a function, which need not yield, as a script of the same name."""

    def call() -> Script:
        if isinstance(steps := function(*arguments), GeneratorType):
            yield from steps

    script = call()
    script.__name__ = getattr(function, "__name__", "script")  # type: ignore[attr-defined]
    return script


def check_script(script: object, name: str = "a script") -> None:
    if isinstance(script, GeneratorType):
        if inspect.getgeneratorstate(script) != inspect.GEN_CREATED:
            raise ValueError(f"the script has already been started; call {script.__name__} again")
    elif callable(script):
        called = getattr(script, "__name__", "script")
        raise TypeError(f"the function {called} was passed uncalled; write {called}(...)")
    else:
        raise TypeError(
            f"{name} must be a generator, not {reprlib.repr(script)}; "
            "call a function that has a `yield` in it"
        )


def check_script_function(script: object) -> None:
    if isinstance(script, GeneratorType):
        raise TypeError(f"script takes the function itself; write script={script.__name__}")
    if not callable(script):
        raise TypeError(f"script must be a generator function, not {reprlib.repr(script)}")


def check_function(function: Callable[..., object], *parameters: str) -> None:
    """Refuse one that could not be called with `parameters`, while its line is still at hand."""
    name = getattr(function, "__name__", "function")
    wanted = f"write def {name}({', '.join(parameters)}):"
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"the function {name} cannot be async; {wanted}, and yield to wait")
    try:
        inspect.signature(function, follow_wrapped=False).bind(*parameters)
    except (TypeError, ValueError):
        raise TypeError(f"the function {name} takes the wrong arguments; {wanted}") from None
