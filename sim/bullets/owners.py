"""Notices when a volley that owns tasks has lost its last bullet.

Each such volley has one live bullet as its witness. A kernel checks that the witnesses are still
there, so Python looks at a volley only when its witness has died.
"""

from collections.abc import Sized
from typing import Protocol

import numpy as np

from ..core.kernel import Longs, Mask, direct
from ..core.pool import Pool, follow
from ..tasks.scopes import Scope, cancel_all

SERIAL, SLOT, LOST = range(3)
TIDY_EVERY = 512


class Owner(Protocol):
    """What is needed of a Volley here."""

    @property
    def _pool(self) -> Pool: ...
    @property
    def ended(self) -> Sized: ...
    def _slots(self) -> Longs: ...


class Owners:
    def __init__(self) -> None:
        self.pools: dict[Pool, _Witnesses] = {}
        self._scopes: set[Scope] = set()
        self._tidy_at = TIDY_EVERY

    def add(self, volley: Owner, scope: Scope) -> None:
        if scope.closed or scope in self._scopes:
            return
        witness = _witness(volley)
        if witness is None:
            scope.cancel()
            return
        if len(self._scopes) >= self._tidy_at:
            for witnesses in self.pools.values():
                self._scopes -= witnesses.take_idle()
            self._tidy_at = TIDY_EVERY + 2 * len(self._scopes)
        self._scopes.add(scope)
        if volley._pool not in self.pools:
            self.pools[volley._pool] = _Witnesses()
        self.pools[volley._pool].add(volley, scope, witness)

    def review(self) -> None:
        """Cancel the tasks of the volleys that are gone."""
        gone: list[Scope] = []
        for pool, witnesses in self.pools.items():
            for volley, scope in witnesses.take_lost(pool):
                if not scope.members:
                    self._scopes.remove(scope)
                elif (witness := _witness(volley)) is None:
                    self._scopes.remove(scope)
                    gone.append(scope)
                else:
                    witnesses.add(volley, scope, witness)
        if gone:
            cancel_all(gone)


def _witness(volley: Owner) -> tuple[int, int] | None:
    """The serial and slot of a bullet to watch, or None if the volley is gone."""
    slots = volley._slots()
    if len(slots):
        # The middle one: when bullets die in order, half of them go before the next look.
        slot = slots[len(slots) // 2]
        return volley._pool.serial[slot], slot
    # One whose life has just run out lasts a frame more, so that its script can fire from it.
    return (-1, 0) if len(volley.ended) else None


class _Witnesses:
    def __init__(self) -> None:
        self._watched: list[tuple[Owner, Scope]] = []
        self._table: Longs = np.empty((64, 3), np.int64)
        self._checked = -1
        """The version of the pool in which every witness was last seen."""

    def add(self, volley: Owner, scope: Scope, witness: tuple[int, int]) -> None:
        row, self._checked = len(self._watched), -1
        if row == len(self._table):
            self._table = np.concatenate([self._table, self._table])
        self._table[row, SERIAL], self._table[row, SLOT] = witness
        self._watched.append((volley, scope))

    def take_idle(self) -> set[Scope]:
        """Stop watching the volleys whose tasks have all ended, and give their scopes."""
        watched = self._watched
        busy = [row for row, (_, scope) in enumerate(watched) if scope.members]
        self._table[: len(busy)], self._watched = self._table[busy], [watched[row] for row in busy]
        return {scope for _, scope in watched if not scope.members}

    def take_lost(self, pool: Pool) -> list[tuple[Owner, Scope]]:
        """Stop watching the volleys whose witness has died, and give them."""
        watched, table = self._watched, self._table
        if not watched or self._checked == pool.version:
            return []
        self._checked = pool.version
        count = _lost(table, len(watched), pool.serial, pool.alive, pool.top)
        lost = []
        for row in reversed(table[:count, LOST].tolist()):
            lost.append(watched[row])
            table[row, :LOST], watched[row] = table[len(watched) - 1, :LOST], watched[-1]
            watched.pop()
        return lost[::-1]


@direct
def _lost(table: Longs, rows: int, serial: Longs, alive: Mask, top: int) -> int:
    """List, in the LOST column, the rows whose witness has died; follow those that have moved."""
    count = 0
    for row in range(rows):
        table[row, SLOT] = slot = follow(serial, alive, top, table[row, SERIAL], table[row, SLOT])
        if slot < 0:
            table[count, LOST] = row
            count += 1
    return count
