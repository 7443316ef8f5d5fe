"""Probe: what the studio learns of a world as it runs, without changing how it runs."""

import copy
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.bullets.options import OPTIONS
from curtainfire.sim.core.catalog import LOOK_EXTENT
from curtainfire.sim.core.kernel import Doubles, Floats, Longs
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.engine import Hazard
from curtainfire.sim.lasers import laser_pool as la
from curtainfire.sim.world import World

from .origins import Origin, Origins
from .values import Values, bullet_values, laser_nodes, laser_values

SMOOTHING = 1 / 20
TIMED_FRAMES = 100
"""A seek times only its last few frames, since timing slows every task."""


class Sample(NamedTuple):
    """A hazard as it was with `frame` frames finished. An enemy has no snapshot or origin."""

    hazard: Hazard
    frame: int
    snapshot: Pool | None
    origin: Origin | None

    @property
    def values(self) -> Values:
        if isinstance(self.snapshot, BulletPool):
            return bullet_values(self.snapshot)
        return laser_values(self.snapshot) if isinstance(self.snapshot, la.LaserPool) else {}


class Probe:
    def __init__(self, w: World, files: Iterable[Path], target: Callable[[], int]) -> None:
        """`target` gives the frame that is to be shown."""
        self.world, self._target = w, target
        self.hit: Sample | None = None
        """What touched the player last."""
        self.seconds: dict[str, float] = {}
        """For each phase of a frame, over the last twenty or so."""
        own = set(map(str, files))
        self._pools: dict[str, Pool] = {"bullet": w.engine.bullets, "laser": w.engine.lasers}
        self.origins = {name: Origins(it, w.engine.arena, own) for name, it in self._pools.items()}
        self._listeners = w.engine.arena.stopwatch.listeners
        self._listeners.append(self._timed)
        w.engine.on_moved.append(self._review)

    def sample(self, hazard: Hazard) -> Sample | None:
        """None unless it is alive."""
        pool = self._pools.get(hazard[0])
        alive = pool is not None and pool.slot_of(hazard[1]) >= 0
        return self._copy(hazard, self.world.frame) if alive else None

    def pick(self, x: float, y: float, slack: float) -> Hazard | None:
        """Of the hazards whose pictures are within `slack` of a point, the most central."""
        nearest = self._bullet_at(x, y, slack), self._laser_at(x, y, slack)
        return min(nearest, key=lambda it: it[0])[1]

    def _bullet_at(self, x: float, y: float, slack: float) -> tuple[float, Hazard | None]:
        pool = self.world.engine.bullets
        slots = pool.live_slots()
        gaps = np.hypot(pool.cells[c.X, slots] - x, pool.cells[c.Y, slots] - y)
        halves = pool.arena.looks.table[pool.ints[c.LOOK, slots], LOOK_EXTENT]
        return _nearest(pool, slots, gaps, halves * OPTIONS["size"].read(pool, slots) + slack)

    def _laser_at(self, x: float, y: float, slack: float) -> tuple[float, Hazard | None]:
        pool = self.world.engine.lasers
        slots = pool.live_slots()
        gaps = np.array([_gap(laser_nodes(pool.cells[:, slot].copy()), x, y) for slot in slots])
        return _nearest(pool, slots, gaps, pool.cells[la.GIRTH, slots] / 2 + slack)

    def _copy(self, hazard: Hazard, frame: int) -> Sample:
        """A bullet that died in this frame is still in its slot."""
        kind, serial = hazard
        if kind not in self._pools:
            return Sample(hazard, frame, None, None)
        pool = self._pools[kind]
        snapshot: Any = pool.snapshot(int(pool.serial[: pool.top].searchsorted(serial)))
        snapshot.arena = copy.copy(snapshot.arena)
        snapshot.arena.frame = frame
        return Sample(hazard, frame, snapshot, self.origins[kind].find(serial))

    def _review(self) -> None:
        if hit_by := self.world.engine.hit_by:
            self.hit = self._copy(hit_by, self.world.frame + 1)
        for origins in self.origins.values():
            origins.prune()
        near = self._target() - self.world.frame < TIMED_FRAMES
        if near != (self._timed in self._listeners):
            (self._listeners.append if near else self._listeners.remove)(self._timed)

    def _timed(self, kind: str, name: str, began: float, ended: float) -> None:
        if kind == "phase":
            seconds = self.seconds.get(name, 0.0)
            self.seconds[name] = seconds + (ended - began - seconds) * SMOOTHING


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
