"""`@cf.behavior`, and what calling a behavior gives: its arguments, checked and bound."""

import hashlib
import inspect
import reprlib
import weakref
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, overload

import numpy as np

from ...actors.enemies import Enemy
from ...actors.player import Player
from ...core import anchors, checks, colors
from .. import columns as c
from .bullet import CHANGES, MAX_ARGUMENTS, READ_ONLY, Bullet, Place

MAX_TABLE = 1 << 24
_P = ParamSpec("_P")
Kind = str
"""Of an argument: "float", "int", "place", or a table's type and dimensions, such as "float 2"."""
_tables: "weakref.WeakValueDictionary[bytes, np.ndarray[Any, Any]]" = weakref.WeakValueDictionary()


class Behavior(Generic[_P]):
    """A function of one bullet. Call it with its other arguments, and give that to `behavior=`."""

    def __init__(
        self,
        function: Callable[Concatenate[Bullet, _P], object],
        state: Mapping[str, float],
        sight: float | None,
    ) -> None:
        if not isinstance(function, FunctionType):
            raise TypeError(f"behavior decorates a function, not {function!r}; write state=...")
        self.function, self.state, self.sight = function, state, sight
        self.__name__, self.__doc__ = function.__name__, function.__doc__
        parameters = list(inspect.signature(function, follow_wrapped=False).parameters.values())
        if not parameters or any(
            it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD) for it in parameters
        ):
            raise TypeError(f"write def {self.__name__}(b, ...), with a name for each argument")
        self._signature = inspect.Signature(parameters[1:])
        self._names = tuple(self._signature.parameters)

    def __repr__(self) -> str:
        return f"<behavior {self.__name__}>"

    def __call__(self, *given: _P.args, **named: _P.kwargs) -> "Binding":
        """Bind its arguments: numbers, points, enemies, or arrays to read as tables."""
        values: Any = given
        if named or len(given) != len(self._names):
            try:
                bound = self._signature.bind(*given, **named)
            except TypeError as error:
                raise TypeError(f"the behavior {self.__name__}: {error}") from None
            bound.apply_defaults()
            values = bound.arguments.values()
        return Binding(self, dict(zip(self._names, values, strict=True)))


class Binding:
    """A behavior with its arguments, as calling one gives it and `behavior=` takes it."""

    __slots__ = ("_anchors", "_arguments", "_kinds", "_numbers", "behavior")

    def __init__(self, behavior: Behavior[...], arguments: dict[str, Any]) -> None:
        self.behavior = behavior
        self._arguments: list[Any] = []
        self._numbers: list[float] = []
        """What the loop reads. A place takes two, and a table its address and its shape."""
        self._anchors: dict[int, int] = {}
        """The enemy of each place, by where that is in the numbers."""
        self._kinds = tuple(self._add(name, value) for name, value in arguments.items())
        if len(self._numbers) > MAX_ARGUMENTS:
            raise ValueError(
                f"the arguments of {behavior.__name__} take more than {MAX_ARGUMENTS} numbers; "
                "put some in a table"
            )

    def __repr__(self) -> str:
        shown = (f"table{it.shape}" if isinstance(it, np.ndarray) else it for it in self._arguments)
        return f"{self.behavior.__name__}({', '.join(map(str, shown))})"

    def _add(self, name: str, value: Any) -> Kind:
        name = f"the argument {name} of {self.behavior.__name__}"
        if isinstance(value, Player):
            raise TypeError(f"{name} cannot be the player; a behavior reads b.player.x and .y")
        if isinstance(value, str):
            value = colors.color(name, value)
        elif isinstance(value, tuple | list | np.ndarray) and _are_colors(value):
            value = np.array(colors.colors(name, value), np.int64)
        numbers: Any
        if isinstance(value, int | np.integer | np.bool_):
            kind, numbers = "int", [checks.number(name, value)]
        elif isinstance(value, Enemy) or (isinstance(value, tuple) and np.shape(value) == (2,)):
            kind, numbers = "place", Place(*checks.point(name, value))
            if isinstance(value, Enemy):
                self._anchors[len(self._numbers)] = anchors.of_enemy(value._serial)
        elif isinstance(checked := checks.numbers(name, value), float):
            kind, numbers = "float", [checked]
        else:
            value = _table(name, np.asarray(value))
            kind = f"{'float' if value.dtype.kind == 'f' else 'int'} {value.ndim}"
            numbers = value.ctypes.data, *value.shape
        self._arguments.append(value)
        self._numbers += numbers
        return kind


def _are_colors(values: Any) -> bool:
    """Names, or a pair that would otherwise be taken as a point."""
    if isinstance(values, np.ndarray):
        return bool(values.dtype.kind == "U")
    return any(isinstance(it, str) for it in values) or (
        len(values) == 2 and all(type(it) is int and it >= colors.BLACK for it in values)
    )


def _table(name: str, array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """A read-only copy, which volleys with equal tables share."""
    if array.ndim > 3 or array.size > MAX_TABLE:
        raise ValueError(f"{name} may have at most 3 dimensions and {MAX_TABLE:,} numbers")
    array = np.array(array, np.float64 if array.dtype.kind == "f" else np.int64, order="C")
    key = hashlib.sha256(array.data).digest() + f"{array.dtype}{array.shape}".encode()
    return _tables.setdefault(key, checks.frozen(array))


class _Decorator(Protocol):
    def __call__(self, function: Callable[Concatenate[Bullet, _P], object], /) -> Behavior[_P]: ...


@overload
def behavior(function: Callable[Concatenate[Bullet, _P], object], /) -> Behavior[_P]: ...
@overload
def behavior(
    *, state: Mapping[str, float] | None = None, sight: float | None = None
) -> _Decorator: ...
def behavior(
    function: Any = None, /, *, state: Mapping[str, float] | None = None, sight: float | None = None
) -> Any:
    """Make a behavior of `function(b, ...)`, which runs for each of its bullets in each frame.

    `state` names numbers that each bullet keeps, with their first values: an int makes a whole
    number. With `sight`, `b.crowd` tells of the like bullets within about so many pixels.
    """
    checked = _checked_state({} if state is None else state)
    sight = None if sight is None else checks.number("sight", sight, 2, 8192)

    def decorate(function: Any) -> Behavior[...]:
        return Behavior(function, checked, sight)

    return decorate if function is None else decorate(function)


def _checked_state(state: Any) -> dict[str, float]:
    if not isinstance(state, Mapping) or len(state) > c.COLUMNS - c.DATA:
        raise TypeError(
            f"state must be a dict of up to {c.COLUMNS - c.DATA} numbers, such as "
            f"{{'heat': 0.0}}, not {reprlib.repr(state)}"
        )
    checked: dict[str, float] = {}
    for name, value in state.items():
        if not checks.text("a name in state", name).isidentifier() or name.startswith("_"):
            raise ValueError(f"{name!r} in state must be a plain name, such as 'heat'")
        if name in CHANGES or name in READ_ONLY:
            raise ValueError(f"every bullet has {name!r} already; choose another name in state")
        number = checks.number(f"{name} in state", value)
        checked[name] = number if isinstance(value, float | np.floating) else int(number)
    return checked


def checked_behavior(name: str, value: Any) -> Binding:
    if isinstance(value, Behavior):
        return value()
    if not isinstance(value, Binding):
        raise TypeError(f"{name} takes a function with @cf.behavior above it, not {value!r}")
    return value
