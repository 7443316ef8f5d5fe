"""Checks for users' arguments. Input is checked once, here, and kernels trust their arrays."""

import difflib
import reprlib
from collections.abc import Callable, Collection, Sequence
from operator import attrgetter
from typing import Any, Protocol, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from .kernel import Doubles

LARGEST = 1e9
"""No argument is larger, so that float32 state cannot overflow, nor a frame number an int32."""

Numbers = float | Doubles
_PLAIN = frozenset({int, float, np.float64})
_Handle = TypeVar("_Handle")
_Choice = TypeVar("_Choice", bound=str)
_Array = TypeVar("_Array", bound=NDArray[Any])

Number: TypeAlias = float | np.floating[Any] | np.integer[Any]
Each: TypeAlias = Number | NDArray[Any] | Sequence[Number] | Sequence[Sequence[Number]]
"""One number for all, or an array with one for each."""


class Placed(Protocol):
    """An enemy, or the player."""

    @property
    def position(self) -> tuple[float, float]: ...


Point: TypeAlias = Sequence[Number] | NDArray[Any] | Placed


def numbers(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> Numbers:
    """`value` as a float or a float64 array, each within `low` to `high`."""
    if type(value) in _PLAIN:
        if low <= value <= high:
            return float(value)
        wrong = "a huge one" if type(value) is int and value.bit_length() > 128 else value
    else:
        array = as_array(name, value)
        if array.dtype.kind not in "fiub":
            raise TypeError(f"{name} must be a number or numbers, not {reprlib.repr(value)}")
        array = array.astype(np.float64, copy=False)
        # argmin is several times as quick as min on a short array, and also finds NaN.
        if (
            not array.size
            or low <= array.item(array.argmin()) <= array.item(array.argmax()) <= high
        ):
            return array if array.ndim else float(array)
        wrong = array[~((array >= low) & (array <= high))][0]
    raise ValueError(f"{name} must be a finite number from {low:g} to {high:g}, not {wrong}")


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    if type(value) in _PLAIN and low <= value <= high:
        return float(value)
    checked = numbers(name, value, low, high)
    if not isinstance(checked, float):
        raise TypeError(f"{name} must be one number, not an array")
    return checked


def wholes(name: str, value: Any, low: float = 0, high: float = LARGEST) -> Numbers:
    checked = numbers(name, value, low, high)
    fraction = checked % 1 if isinstance(checked, float) else (checked != np.rint(checked)).any()
    if fraction:
        raise ValueError(f"{name} must be a whole number, not {reprlib.repr(value)}")
    return checked


def whole(name: str, value: Any, low: float = 0, high: float = LARGEST) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, np.integer) and low <= value <= high:
        return int(value)  # exactly, which a float could not be for a large seed
    return int(number(name, wholes(name, value, low, high), low, high))


def flags(name: str, value: Any) -> Numbers:
    """True or False, or an array of them, as 1 and 0."""
    return wholes(name, value, 0, 1)


def flag(name: str, value: Any) -> bool:
    if type(value) is bool:
        return value
    if not isinstance(value, np.bool_ | int) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {reprlib.repr(value)}")
    return value


def choice(name: str, value: Any, choices: Collection[_Choice]) -> _Choice:
    if text(name, value) not in choices:
        raise ValueError(f"unknown {name} {value!r}{hint(value, choices)}")
    return cast(_Choice, str(value))


def hint(value: str, choices: Collection[str]) -> str:
    """The end of a message about an unknown name."""
    close = difflib.get_close_matches(value, choices, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(choices)}"


def pair(name: str, value: Any) -> tuple[Any, Any]:
    if not isinstance(value, tuple | list | np.ndarray) or getattr(value, "ndim", 1) == 0:
        raise TypeError(f"{name} must be a pair such as (x, y), not {reprlib.repr(value)}")
    if len(value) != 2:
        raise ValueError(f"{name} must be a pair such as (x, y), but has {len(value)} values")
    return value[0], value[1]


def point(name: str, value: Any) -> tuple[float, float]:
    """One point: `(x, y)`, or something with a `position`, such as an enemy or the player."""
    x, y = pair(name, getattr(value, "position", value))
    return number(f"{name}'s x", x), number(f"{name}'s y", y)


def ours(name: str, handle: _Handle, world: object) -> _Handle:
    """A handle, such as an enemy, that must belong to `world`."""
    if getattr(handle, "_world", world) is not world:
        raise ValueError(f"{name} belongs to another world")
    return handle


def as_array(name: str, value: Any) -> np.ndarray[Any, Any]:
    if type(value) is np.ndarray:
        return value
    if isinstance(value, np.ndarray) and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked values; fill them first")
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None


def spread(name: str, value: Numbers, shape: tuple[int, ...]) -> Numbers:
    """`value` for each bullet of a volley of that shape, flat. One number stays one number."""
    if isinstance(value, float):
        return value
    if value.shape == shape:
        return value.ravel()
    full = np.empty(shape)
    if value.shape == (full.size,):
        return value
    try:
        full[...] = value
    except ValueError:
        raise ValueError(
            f"{name} has shape {value.shape}, which does not fit bullets of shape {shape}"
        ) from None
    return full.ravel()


def exposed(path: str, about: str, check: Callable[[str, Any], Any] | None = None) -> Any:
    """A handle's property that shows `self.<path>`. With a `check`, it can be set too."""
    holder, _, name = path.rpartition(".")

    def assign(handle: object, value: Any) -> None:
        if check is None:
            raise AttributeError(f"{name.lstrip('_')} cannot be changed")
        setattr(attrgetter(holder)(handle), name, check(name, value))

    return property(attrgetter(path), assign, doc=about)


def frozen(array: _Array) -> _Array:
    """Make a copy read-only, so that writing to it is an error, not a change that is lost."""
    array.setflags(write=False)
    return array
