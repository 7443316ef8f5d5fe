"""The values that a behavior may take from its own code, its globals and its closure."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any

import numpy as np

from ...core import colors


def numeric(value: Any) -> Any:
    """`value` with a number for each colour's name, and for each member of an IntEnum."""

    def number(it: Any) -> Any:
        if isinstance(it, Enum) and isinstance(it, int):
            return int(it)
        return colors.NAMED.get(it, it) if type(it) is str else it

    return _mapped(number, value)


def as_floats(value: Any) -> Any:
    """numba can index or loop over a tuple only if it is all of one type."""
    if isinstance(value, tuple) and any(isinstance(it, float) for it in parts(value)):
        return _mapped(lambda it: float(it) if type(it) is int else it, value)
    return value


def parts(value: Any) -> Iterator[Any]:
    """A value, and all that is inside it if it is a tuple."""
    yield value
    for inner in value if isinstance(value, tuple) else ():
        yield from parts(inner)


def is_data(value: Any) -> bool:
    """A table, a number, None, or a tuple of numbers and None."""
    return isinstance(value, list | np.ndarray) or all(
        it is None
        or isinstance(it, tuple | float | bool | np.number | np.bool_)
        or (type(it) is int and abs(it) < 2**63)
        for it in parts(value)
    )


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, frozenset) and all(type(it) in (int, str) for it in value):
        value = tuple(sorted(value, key=repr))  # Python makes one of the set in `k in {1, 2}`
    if isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))(_mapped(change, it) for it in value)
    return change(value)
