"""Where the hazards will be if no script interferes: a copy of them, flown by the real kernels."""

import copy
from collections.abc import Iterator

import numpy as np

from ..bullets import columns as c
from ..bullets.contact import optional
from ..core.anchors import bullet_serials
from ..core.kernel import Doubles, Floats, Longs, Mask, inlined, kernel
from ..core.stopwatch import Stopwatch
from ..engine import Engine, move_hazards, new_pools
from ..lasers.laser_pool import ANCHOR
from .sweeps import Sweeps

ALL_FORESEEN = 20_000
"""Up to so many bullets, every one with a behavior is flown, however far away it is."""


class Forecast:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._arena = engine, copy.copy(engine.arena)
        self._arena.numbers, self._arena.stopwatch = engine.arena.numbers.copy(), Stopwatch()
        self._copies = new_pools(self._arena, engine.bullets.capacity)
        self._sweeps = Sweeps()
        self._slots: Longs = np.empty(engine.bullets.slots, np.int64)

    def frames(self, reaches: list[float]) -> Iterator[Doubles]:
        """For each coming frame, the capsules within its reach of where the player is now."""
        copies, (x, y) = self._copies, self._engine.player.position
        self._copy(x, y, max(reaches), len(reaches))
        for reach in reaches:
            if not (copies.bullets.live or copies.lasers.live or copies.enemies.live):
                return
            try:
                move_hazards(copies)
            except ValueError:  # a behavior will fail, unless a script steps in first
                return
            yield self._sweeps.gather(copies, x, y, reach)
            self._arena.frame += 1

    def _copy(self, x: float, y: float, reach: float, frames: int) -> None:
        engine, arena, bullets = self._engine, self._arena, self._engine.bullets
        arena.frame, arena.player_at = engine.arena.frame, (x, y)
        arena.numbers[:] = engine.arena.numbers
        count = _approaching(
            bullets.cells, bullets.used, bullets.alive, bullets.top, x, y, reach + bullets.reach(),
            frames, bullets.live <= ALL_FORESEEN, self._slots,
        )  # fmt: skip
        slots = self._slots[:count]
        lasers, enemies = engine.lasers, engine.enemies
        if lasers.live or bullets.used[c.TARGET] or bullets.used[c.ORBIT]:
            anchors = bullets.ints[c.TARGET][slots], bullets.ints[c.ORBIT][slots]
            # What something follows must come too, or it would seem to be gone.
            followed = np.concatenate([*anchors, lasers.ints[ANCHOR, : lasers.top]])
            if len(serials := bullet_serials(followed, bullets.issued)):
                slots = np.union1d(slots, bullets.locate(serials)[0])
        self._copies.bullets.mirror(bullets, slots)
        self._copies.lasers.mirror(lasers, lasers.live_slots())
        self._copies.enemies.mirror(enemies, enemies.live_slots())


@inlined
def _size(cells: Floats, used: Mask, x_column: int, i: int) -> float:
    """At least the length of a vector that is held in two optional columns."""
    x, y = optional(cells, used, x_column, i), optional(cells, used, x_column + 1, i)
    return float(abs(x) + abs(y))


@kernel
def _approaching(
    cells: Floats,
    used: Mask,
    alive: Mask,
    top: int,
    x: float,
    y: float,
    reach: float,
    frames: int,
    thorough: bool,
    slots: Longs,
) -> int:
    """List the bullets that might come within `reach` of a point in so many frames."""
    ints, count = cells.view(np.int32), 0
    for i in range(top):
        speed = abs(cells[c.SPEED, i])
        accel, limit = optional(cells, used, c.ACCEL, i), optional(cells, used, c.LIMIT, i)
        speed = max(speed, min(speed + abs(accel) * frames / 2, abs(limit)))
        speed = max(speed, abs(optional(cells, used, c.RAMP_TO, i)))
        pull, carry = _size(cells, used, c.PULL_X, i), _size(cells, used, c.CARRY_X, i)
        behaves = optional(ints, used, c.BINDING, i) != 0
        if behaves:  # there is no telling, so allow for twice its present speed and more
            speed = 2 * (speed + _size(cells, used, c.SHIFT_X, i)) + 1
        range_ = reach + frames * (speed + 1.5 * carry + pull * frames / 2)
        near = max(abs(cells[c.X, i] - x), abs(cells[c.Y, i] - y)) <= range_
        wraps = optional(ints, used, c.EDGE, i) & c.EDGE_MODE == c.WRAP
        slots[count] = i
        count += alive[i] & (near | wraps | (behaves & thorough))
    return count
