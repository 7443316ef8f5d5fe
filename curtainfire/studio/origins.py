"""Which line of a script fired each live bullet and laser."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Container
from types import FrameType
from typing import NamedTuple

import numpy as np

from curtainfire.sim.core.arena import Arena
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.core.tracebacks import is_script

from .sources import Site

SLACK = 4096
"""Rows are pruned once there are twice as many as were last kept, and this many more."""


class Origin(NamedTuple):
    site: Site | None
    frame: int
    place: int
    """Among the `number` that were fired together."""
    number: int


class Origins:
    """One row for each volley of a pool, found by serial number. `own` names the stage's files."""

    def __init__(self, pool: Pool, arena: Arena, own: Container[str]) -> None:
        self._pool, self._arena, self._own = pool, arena, own
        pool.on_fire.append(self._add)
        self._firsts = array("q")
        self._rows: list[tuple[int, int, tuple[str, int] | None]] = []
        self._prune_at = SLACK

    def __len__(self) -> int:
        return len(self._rows)

    def _add(self, first: int, stop: int, source: tuple[str, int] | None) -> None:
        if stop > first:
            self._firsts.append(first)
            self._rows.append((stop, self._arena.frame, source or self._caller()))

    def find(self, serial: int) -> Origin | None:
        row = bisect_right(self._firsts, serial) - 1
        if row < 0 or serial >= self._rows[row][0]:
            return None
        first, (stop, frame, source) = self._firsts[row], self._rows[row]
        return Origin(Site(*source) if source else None, frame, serial - first, stop - first)

    def prune(self) -> None:
        """Forget the volleys that are gone, if there may be many of them."""
        if len(self._rows) > self._prune_at:
            live = self._pool.serial[self._pool.live_slots()]
            firsts = np.array(self._firsts)
            kept = np.flatnonzero(np.diff(live.searchsorted(firsts), append=len(live)))
            self._firsts = array("q", firsts[kept].tobytes())
            self._rows = [self._rows[row] for row in kept.tolist()]
            self._prune_at = 2 * len(kept) + SLACK

    def _caller(self) -> tuple[str, int] | None:
        frame: FrameType | None = sys._getframe(4)  # whatever called `fire`
        while frame is not None:
            file = frame.f_code.co_filename
            if file in self._own or is_script(file):
                return file, frame.f_lineno
            frame = frame.f_back
        return None
