"""Which line of a script fired each live bullet and laser."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Container
from types import FrameType
from typing import NamedTuple

import numpy as np

from curtainfire.sim.bullets.volley import Volley
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.core.tracebacks import is_script
from curtainfire.sim.lasers.lasers import Lasers

from .sources import Site

SLACK = 4096
"""Dead volleys that may be remembered, beyond as many as there are live ones."""


class Origin(NamedTuple):
    site: Site | None
    frame: int
    place: int
    """Among the `number` that were fired together."""
    number: int


class Origins:
    """One row for each volley of a pool, found by serial number. `own` names the stage's files."""

    def __init__(self, pool: Pool, own: Container[str]) -> None:
        self._pool, self._own = pool, own
        self._firsts = array("q")
        self._rows: list[tuple[int, int, tuple[str, int] | None]] = []
        self._prune_at = SLACK

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, fired: Volley | Lasers, frame: int) -> None:
        """Call it while the script that fired is on the stack."""
        if fired.stop_serial > fired.first:
            source = getattr(fired, "source", None) or self._caller()  # BulletML brings its own
            self._firsts.append(fired.first)
            self._rows.append((fired.stop_serial, frame, source))

    def find(self, serial: int) -> Origin | None:
        row = bisect_right(self._firsts, serial) - 1
        if row < 0 or serial >= self._rows[row][0]:
            return None
        first, (stop, frame, source) = self._firsts[row], self._rows[row]
        return Origin(Site(*source) if source else None, frame, serial - first, stop - first)

    def prune(self) -> None:
        """Forget the volleys that are gone, once they are worth it. The pool must be flushed."""
        if len(self._rows) > self._prune_at:
            live = self._pool.serial[self._pool.live_slots()]
            firsts = np.array(self._firsts)
            kept = np.flatnonzero(np.diff(live.searchsorted(firsts), append=len(live)))
            self._firsts = array("q", firsts[kept].tobytes())
            self._rows = [self._rows[row] for row in kept.tolist()]
            self._prune_at = 2 * len(kept) + SLACK

    def _caller(self) -> tuple[str, int] | None:
        frame: FrameType | None = sys._getframe(3)
        while frame is not None:
            file = frame.f_code.co_filename
            if file in self._own or is_script(file):
                return file, frame.f_lineno
            frame = frame.f_back
        return None
