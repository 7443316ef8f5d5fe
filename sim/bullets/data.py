"""The columns that scripts and behaviors name, such as `v.data["heat"]`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..core import checks
from ..core.kernel import Longs
from ..core.pool import Pool
from . import columns as c


class Numbers(np.ndarray[Any, Any]):
    """A read-only copy, for which `-=` and its kin give a new array, to be assigned to `v.data`."""

    def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False, /) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def _anew(operator: str) -> Callable[[Numbers, Any], Any]:
    in_place, plain = (getattr(np.ndarray, f"__{i}{operator}__") for i in ("i", ""))
    return lambda self, other: (in_place if self.flags.writeable else plain)(self, other)


for _operator in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor"):
    setattr(Numbers, f"__i{_operator}__", _anew(_operator))


class NamedColumns:
    """Which column each name has, and whether it holds whole numbers. A bullet's default is 0."""

    def __init__(self, pool: Pool, before_reuse: Callable[[], object]) -> None:
        self._pool, self._before_reuse = pool, before_reuse
        self.whole: dict[str, bool] = {}
        """Every name so far."""
        self.columns: dict[str, int] = {}
        """A name whose values are all 0 may have had to give up its column."""

    def declare(self, whole: Mapping[str, bool], busy: Callable[[], set[str]]) -> list[int]:
        """Give each name a column of that type. Those that are `busy` must stay as they are."""
        for name in whole:
            if name not in self.columns:
                self.columns[name] = self._free_column(name, {*busy(), *whole})
            elif whole[name] != self.whole[name]:
                self._convert(name, whole[name], name in busy())
            self.whole[name] = whole[name]
        return [self.columns[name] for name in whole]

    def make_room(self, values: Mapping[str, Any], busy: Callable[[], set[str]]) -> None:
        """Declare a script's names. A column holds whole numbers until it is given a fraction."""
        whole = {}
        for name, value in values.items():
            given_ints = np.asarray(value).dtype.kind == "i"
            whole[name] = self.whole.get(name, given_ints) and (given_ints or not np.any(value % 1))
        self.declare(whole, busy)

    def write(self, name: str, slots: slice | Longs, value: Any) -> None:
        self._pool.use(self.columns[name], self.whole[name])[slots] = value

    def read(self, name: str, slots: Longs) -> np.ndarray[Any, Any]:
        if checks.text("name", name) not in self.whole:
            known = checks.hint(name, self.whole) if self.whole else ""
            raise KeyError(f"no bullet has had data named {name!r}{known}")
        table, kind = (self._pool.ints, int) if self.whole[name] else (self._pool.cells, float)
        if name not in self.columns:
            return np.zeros(len(slots), kind)
        return np.array(table[self.columns[name]][slots], kind)

    def _free_column(self, name: str, busy: set[str]) -> int:
        if len(self.columns) < c.COLUMNS - c.DATA:
            return c.DATA + len(self.columns)
        self._before_reuse()
        slots = self._pool.live_slots()
        for old, column in self.columns.items():
            if old not in busy and not self._pool.ints[column][slots].any():
                return self.columns.pop(old)
        raise ValueError(
            f"there is no room for data named {name!r}: live bullets already use "
            f"{len(self.columns)} names ({', '.join(self.columns)})"
        )

    def _convert(self, name: str, whole: bool, busy: bool) -> None:
        self._before_reuse()
        slots = self._pool.live_slots()
        values = self.read(name, slots)
        if busy or (whole and (values % 1).any()):
            now, wanted = ("floats", "whole numbers") if whole else ("whole numbers", "floats")
            raise ValueError(f"the data named {name!r} holds {now}, so it cannot take {wanted}")
        self._pool.use(self.columns[name], whole)[slots] = values
