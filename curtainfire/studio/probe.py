"""Probe: what the studio learns of a world as it runs, without changing how it runs."""

import math
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.volley import Volley
from curtainfire.sim.core.kernel import Doubles, Floats, Longs
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.lasers import laser_pool as la
from curtainfire.sim.lasers.lasers import Lasers
from curtainfire.sim.world import World, phase_name

from .origins import Origin, Origins
from .readings import Values, bullet_values, laser_nodes, laser_values

Hazard = tuple[str, int]
"""A kind and a serial number, as in `World.hit_by`."""
SMOOTHING = 1 / 20


class Sample(NamedTuple):
    """A hazard as it was with `frame` frames finished. An enemy has no cells and no origin."""

    hazard: Hazard
    frame: int
    cells: Floats | None
    origin: Origin | None


class Probe:
    def __init__(self, w: World, files: Iterable[Path]) -> None:
        self.world = w
        self.hit: Sample | None = None
        """What touched the player last."""
        self.seconds: dict[str, float] = {}
        """For each phase of a frame, over the last twenty or so."""
        own = set(map(str, files))
        self._pools: dict[str, Pool] = {"bullet": w.bullet_pool, "laser": w.laser_pool}
        self.origins = {pool.name: Origins(pool, own) for pool in self._pools.values()}
        w.on_fire = self._fired
        w.phases[:] = [*map(self._timed, w.phases), self._review]

    def sample(self, hazard: Hazard) -> Sample | None:
        """None unless it is alive."""
        pool = self._pools.get(hazard[0])
        return None if pool is None or pool.slot_of(hazard[1]) < 0 else self._copy(hazard)

    def values(self, sample: Sample) -> Values:
        if sample.cells is None:
            return {}
        if sample.hazard[0] == "laser":
            return laser_values(sample.cells, sample.frame)
        return bullet_values(self.world, sample.cells, sample.frame)

    def pick(self, x: float, y: float, slack: float) -> Hazard | None:
        """Of the hazards whose pictures are within `slack` of a point, the most central."""
        nearest = self._bullet_at(x, y, slack), self._laser_at(x, y, slack)
        return min(nearest, key=lambda it: it[0])[1]

    def _bullet_at(self, x: float, y: float, slack: float) -> tuple[float, Hazard | None]:
        pool = self.world.bullet_pool
        slots = pool.live_slots()
        gaps = np.hypot(pool.cells[c.X, slots] - x, pool.cells[c.Y, slots] - y)
        halves = self.world.looks.table[pool.ints[c.LOOK, slots], c.LOOK_EXTENT]
        return _nearest(pool, slots, gaps, halves * (1 + pool.cells[c.SWELL, slots]) + slack)

    def _laser_at(self, x: float, y: float, slack: float) -> tuple[float, Hazard | None]:
        pool = self.world.laser_pool
        slots = pool.live_slots()
        gaps = np.array([_gap(laser_nodes(pool.cells[:, slot].copy()), x, y) for slot in slots])
        return _nearest(pool, slots, gaps, pool.cells[la.GIRTH, slots] / 2 + slack)

    def _copy(self, hazard: Hazard) -> Sample:
        """A bullet that died in this frame is still in its slot."""
        kind, serial = hazard
        if kind not in self._pools:
            return Sample(hazard, self.world.frame, None, None)
        pool = self._pools[kind]
        slot = pool.serial[: pool.top].searchsorted(serial)
        cells = (
            pool.cells[:, slot].copy() if slot < pool.top and pool.serial[slot] == serial else None
        )
        return Sample(hazard, self.world.frame, cells, self.origins[kind].find(serial))

    def _fired(self, fired: Volley | Lasers) -> None:
        if (origins := self.origins.get(fired.pool.name)) is not None:
            origins.add(fired, self.world.frame)

    def _review(self) -> None:
        self.world.bullet_pool.flush()
        if self.world.hit_by:
            self.hit = self._copy(self.world.hit_by)
        for origins in self.origins.values():
            origins.prune()

    def _timed(self, phase: Callable[[], None]) -> Callable[[], None]:
        name, seconds, clock = phase_name(phase), self.seconds, time.perf_counter
        seconds[name] = 0.0

        def timed() -> None:
            began = clock()
            phase()
            seconds[name] += (clock() - began - seconds[name]) * SMOOTHING

        return timed


def _nearest(
    pool: Pool, slots: Longs, gaps: Doubles, reaches: Doubles | Floats
) -> tuple[float, Hazard | None]:
    within = np.flatnonzero(gaps <= reaches)[::-1]  # of equals, the one drawn last
    if not len(within):
        return math.inf, None
    best = within[gaps[within].argmin()]
    return float(gaps[best]), (pool.name, int(pool.serial[slots[best]]))


def _gap(nodes: Floats, x: float, y: float) -> float:
    """From a point to the line through `nodes`."""
    along, to = np.diff(nodes, axis=0, append=nodes[-1:]), np.array([x, y]) - nodes
    share = (to * along).sum(axis=1) / np.maximum((along * along).sum(axis=1), 1e-9)
    return float(np.hypot(*(to - share.clip(0, 1)[:, None] * along).T).min())
