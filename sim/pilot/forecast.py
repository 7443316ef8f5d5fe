"""Where the hazards will be if no script interferes: a copy of them, flown by the real kernels."""

from collections.abc import Iterator

import numpy as np

from ..bullets import columns as c
from ..bullets.contact import optional
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, kernel
from ..core.pool import Pool
from ..hazards import Hazards, around
from ..world import World


class Forecast:
    def __init__(self, w: World) -> None:
        self._world = w
        self._ghost = World(capacity=w.capacity, size=w.size, margin=w.margin)
        self._ghost.looks = w.looks
        self._hazards = Hazards()
        self._slots: Longs = np.empty(w.bullet_pool.slots, np.int64)

    def frames(self, reaches: list[float]) -> Iterator[Doubles]:
        """For each coming frame, the capsules within its reach of where the player is now."""
        ghost, (x, y) = self._ghost, self._world.player.position
        self._copy(x, y, max(reaches), len(reaches))
        bullets, lasers, enemies = ghost.bullet_pool, ghost.laser_pool, ghost.enemy_pool
        for reach in reaches:
            if not (bullets.live or lasers.live or enemies.live):
                return
            if enemies.live:
                enemies.move()
            bullets.fly()
            if lasers.live:
                lasers.move()
            yield self._hazards.gather(ghost, around(x, y, reach))
            ghost.frame += 1

    def _copy(self, x: float, y: float, reach: float, frames: int) -> None:
        w, ghost, bullets = self._world, self._ghost, self._world.bullet_pool
        bullets.flush()
        ghost.frame, ghost.arena[:] = w.frame, w.arena
        ghost.bullet_pool.widest, ghost.bullet_pool.largest = bullets.widest, bullets.largest
        reach += bullets.reach()
        count = _approaching(
            bullets.cells, bullets.used, bullets.alive, bullets.top, x, y, reach, frames,
            self._slots,
        )  # fmt: skip
        _mirror(bullets, self._slots[:count], ghost.bullet_pool)
        _mirror(w.laser_pool, w.laser_pool.live_slots(), ghost.laser_pool)
        _mirror(w.enemy_pool, w.enemy_pool.live_slots(), ghost.enemy_pool)


def _mirror(source: Pool, slots: Longs, target: Pool) -> None:
    """Make `target` hold just those objects, under the serials by which others refer to them."""
    if target.top:
        target.clear()
        target.squeeze()
    if len(slots):
        target.used |= source.used
        target.allocate(len(slots))
        _take(source.ints, source.used, slots, target.ints)
        target.serial[: len(slots)], target.issued = source.serial[slots], source.issued


@kernel
def _take(source: Ints, used: Mask, slots: Longs, target: Ints) -> None:
    for column in range(len(used)):
        if used[column]:
            for k in range(len(slots)):
                target[column, k] = source[column, slots[k]]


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
    slots: Longs,
) -> int:
    """List the bullets that might come within `reach` of a point in so many frames."""
    ints, count = cells.view(np.int32), 0
    for i in range(top):
        speed = abs(cells[c.SPEED, i])
        accel, limit = optional(cells, used, c.ACCEL, i), optional(cells, used, c.LIMIT, i)
        speed = max(speed, min(speed + abs(accel) * frames / 2, abs(limit)))
        speed = max(speed, abs(optional(cells, used, c.RAMP_TO, i)))
        pull = abs(optional(cells, used, c.PULL_X, i)) + abs(optional(cells, used, c.PULL_Y, i))
        carry = abs(optional(cells, used, c.CARRY_X, i)) + abs(optional(cells, used, c.CARRY_Y, i))
        range_ = reach + frames * (speed + 1.5 * carry + pull * frames / 2)
        near = max(abs(cells[c.X, i] - x), abs(cells[c.Y, i] - y)) <= range_
        wraps = optional(ints, used, c.EDGE, i) & c.EDGE_MODE == c.WRAP
        slots[count] = i
        count += alive[i] & (near | wraps)
    return count
