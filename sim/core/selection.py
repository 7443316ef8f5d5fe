"""Selection: some of a pool's objects, known by serial number so that it cannot go stale."""

from typing import Generic, TypeVar

from .kernel import Longs
from .pool import Pool

_Pool = TypeVar("_Pool", bound=Pool)


class Selection(Generic[_Pool]):
    """The objects with serials from `first` up to `stop`, or just the `listed` ones among them."""

    __slots__ = ("_first", "_found", "_listed", "_pool", "_stop")

    def __init__(self, pool: _Pool, first: int, stop: int, listed: Longs | None = None) -> None:
        self._pool, self._first, self._stop, self._listed = pool, first, stop, listed
        self._found: tuple[int, Longs, Longs | None] | None = None

    def __len__(self) -> int:
        return len(self._slots())

    def _slots(self) -> Longs:
        """Where the live ones are in the pool, until the next step or command."""
        return self._find()[1]

    def _find(self) -> tuple[int, Longs, Longs | None]:
        """The pool's version, the slots, and for listed objects their places in the list."""
        pool = self._pool
        if self._found is None or self._found[0] != pool.version:
            if self._listed is None:
                self._found = pool.version, pool.live_slots(self._first, self._stop), None
            else:
                self._found = pool.version, *pool.locate(self._listed)
        return self._found
