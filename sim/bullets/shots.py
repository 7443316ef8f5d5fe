"""Player shots against enemies, through a grid so that neither count multiplies the other."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..actors import enemies as e
from ..core.arena import HEIGHT, WIDTH
from ..core.geometry import gap_squared
from ..core.kernel import Doubles, Floats, Ints, Mask, inlined, kernel
from . import columns as c
from .contact import hitbox, last_move, optional

if TYPE_CHECKING:
    from .bullet_pool import BulletPool

CAPACITY = 16_384
GRID = 32
"""Cells along each side of the field."""
LARGE = GRID * GRID
"""A cell more, for the enemies that are wider than a cell. Every shot checks those."""


class Targets:
    """The grid: for each cell, a chain of the enemies whose centres are in it."""

    def __init__(self, enemies: e.EnemyPool) -> None:
        self._enemies = enemies
        self._first: Ints = np.empty(LARGE + 1, np.int32)
        self._next: Ints = np.empty(enemies.slots, np.int32)

    def strike(self, shots: BulletPool) -> tuple[int, float, float]:
        """Spend each shot on the oldest enemy it touches. Gives how many, and where one was."""
        enemies, world = self._enemies, shots.world
        _fill(enemies.cells, enemies.alive, enemies.top, shots.arena, self._first, self._next)
        spent, x, y = _strike(
            shots.cells, shots.used, shots.alive, shots.top, world.looks.table,
            enemies.cells, self._first, self._next, shots.arena, world.frame,
        )  # fmt: skip
        shots.buried(spent)
        return spent, x, y


@inlined
def _cell(position: float, size: float) -> int:
    cell = position * (GRID / size)
    return int(min(cell, GRID - 1.0)) if cell > 0 else 0  # 0 for NaN too


@inlined
def _small(arena: Doubles) -> float:
    return max(min(arena[WIDTH], arena[HEIGHT]) / GRID, 16.0)


@kernel
def _fill(enemies: Floats, alive: Mask, top: int, arena: Doubles, first: Ints, link: Ints) -> None:
    first[:] = -1
    for i in range(top - 1, -1, -1):
        if alive[i]:
            row, column = (
                _cell(enemies[e.Y, i], arena[HEIGHT]),
                _cell(enemies[e.X, i], arena[WIDTH]),
            )
            cell = LARGE if enemies[e.RADIUS, i] > _small(arena) else row * GRID + column
            link[i], first[cell] = first[cell], i


@inlined
def _oldest(
    enemies: Floats, link: Ints, i: int, best: int, path: tuple[float, ...], radius: float
) -> int:
    """The oldest enemy that `path` touches, of `best` and the chain from `i`, which is by age."""
    while 0 <= i < best:
        reach = radius + enemies[e.RADIUS, i]
        gap = gap_squared(path[0], path[1], path[2], path[3], enemies[e.X, i], enemies[e.Y, i])
        if gap <= reach * reach and enemies[e.HP, i] > 0:
            return i
        i = link[i]
    return best


@kernel
def _strike(
    shots: Floats,
    used: Mask,
    alive: Mask,
    top: int,
    looks: Doubles,
    enemies: Floats,
    first: Ints,
    link: Ints,
    arena: Doubles,
    now: int,
) -> tuple[int, float, float]:
    ints, nobody = shots.view(np.int32), len(link)
    spent, spark_x, spark_y = 0, 0.0, 0.0
    for i in range(top):
        if not alive[i] or optional(ints, used, c.WAKES, i) > now:
            continue
        x, y = np.float64(shots[c.X, i]), np.float64(shots[c.Y, i])
        went_x, went_y = last_move(shots, used, i)
        path = x - went_x, y - went_y, x, y
        radius = hitbox(shots, ints, used, looks, i)[0]
        reach = radius + _small(arena)
        left = _cell(min(x, path[0]) - reach, arena[WIDTH])
        right = _cell(max(x, path[0]) + reach, arena[WIDTH])
        bottom = _cell(min(y, path[1]) - reach, arena[HEIGHT])
        victim = _oldest(enemies, link, first[LARGE], nobody, path, radius)
        for row in range(bottom, _cell(max(y, path[1]) + reach, arena[HEIGHT]) + 1):
            for cell in range(row * GRID + left, row * GRID + right + 1):
                victim = _oldest(enemies, link, first[cell], victim, path, radius)
        if victim != nobody:
            enemies[e.HP, victim] -= 1
            enemies[e.HURT].view(np.int32)[victim] = now + 1
            alive[i] = False
            spent, spark_x, spark_y = spent + 1, x, y
    return spent, spark_x, spark_y
