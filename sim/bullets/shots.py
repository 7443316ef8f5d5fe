"""Player shots against enemies, through a grid so that neither count multiplies the other."""

from typing import Any

import numpy as np

from ..actors import enemy_pool as e
from ..core.arena import HEIGHT, SWEPT, WIDTH
from ..core.geometry import Segment, gap_squared
from ..core.kernel import Bytes, Doubles, Floats, Ints, Mask, direct, inlined
from ..core.pool import fill
from . import columns as c
from .bullet_pool import BulletPool
from .contact import centre_line, hitbox, last_move, optional, path

CAPACITY = 16_384
GRID = 32
"""Cells along each side of the field."""
LARGE = GRID * GRID
"""A cell more, for the enemies that are wider or faster than a cell. Every shot checks those."""


class Targets:
    """The grid: for each cell, a chain of the enemies whose centres are in it."""

    def __init__(self, enemies: e.EnemyPool) -> None:
        self._enemies = enemies
        self._first: Ints = np.empty(LARGE + 1, np.int32)
        self._next: Ints = np.empty(enemies.slots, np.int32)

    def strike(self, shots: BulletPool) -> tuple[int, float, float]:
        """Land each shot on the oldest enemy it touches. Gives how many, and where one was."""
        enemies, arena = self._enemies.cells, shots.numbers
        band = _enter(
            enemies, self._enemies.alive, self._enemies.top, arena, self._first, self._next
        )
        landed, spent, x, y = _strike(
            shots.cells, shots.used, shots.alive, shots.happened, shots.top,
            shots.arena.looks.table, enemies, self._first, self._next, arena, shots.arena.frame,
            *band,
        )  # fmt: skip
        shots.buried(spent)
        return landed, x, y


@inlined
def _cell(position: float, scale: float) -> int:
    cell = position * scale
    return int(min(cell, GRID - 1.0)) if cell > 0 else 0  # 0 for NaN too


@inlined
def _grid(arena: Doubles) -> tuple[float, float, float]:
    """Cells to a pixel across and up, and the reach of the largest enemy that is not LARGE."""
    width, height = arena[WIDTH], arena[HEIGHT]
    return GRID / width, GRID / height, max(min(width, height) / GRID, 18.0)


@inlined
def _moved(enemies: Floats, i: int, arena: Doubles) -> tuple[float, float]:
    x, y = enemies[e.X, i] - enemies[e.LAST_X, i], enemies[e.Y, i] - enemies[e.LAST_Y, i]
    return x * arena[SWEPT], y * arena[SWEPT]


@direct
def _enter(
    enemies: Floats, alive: Mask, top: int, arena: Doubles, first: Ints, link: Ints
) -> tuple[float, float]:
    """Fill the grid. Gives heights below and above which a shot can touch no enemy."""
    fill(first, -1)
    low, high = np.inf, -np.inf
    across, up, small = _grid(arena)
    for i in range(top - 1, -1, -1):
        if alive[i]:
            row = _cell(enemies[e.Y, i], up)
            column = _cell(enemies[e.X, i], across)
            moved_x, moved_y = _moved(enemies, i, arena)
            reach = enemies[e.RADIUS, i] + max(abs(moved_x), abs(moved_y))
            cell = LARGE if reach > small else row * GRID + column
            link[i], first[cell] = first[cell], i
            low, high = min(low, enemies[e.Y, i] - reach), max(high, enemies[e.Y, i] + reach)
    return low - 1, high + 1


@inlined
def _oldest(
    enemies: Floats, link: Ints, i: int, best: int, way: Segment, radius: float, arena: Doubles
) -> int:
    """The oldest enemy that `way` touches, of `best` and the chain from `i`, which is by age."""
    while 0 <= i < best:
        slot: Any = np.uint32(i)  # unsigned, so that indexing need not wrap round
        reach = radius + enemies[e.RADIUS, slot]
        moved_x, moved_y = _moved(enemies, slot, arena)  # the shot's way, as the enemy saw it
        from_x, from_y = way[0] + moved_x, way[1] + moved_y
        gap = gap_squared(from_x, from_y, way[2], way[3], enemies[e.X, slot], enemies[e.Y, slot])
        if gap <= reach * reach and enemies[e.HP, slot] > 0:
            return i
        i = link[slot]
    return best


@direct
def _strike(
    shots: Floats,
    used: Mask,
    alive: Mask,
    happened: Bytes,
    top: int,
    looks: Doubles,
    enemies: Floats,
    first: Ints,
    link: Ints,
    arena: Doubles,
    now: int,
    low: float,
    high: float,
) -> tuple[int, int, float, float]:
    ints, nobody = shots.view(np.int32), len(link)
    landed, spent, spark_x, spark_y = 0, 0, 0.0, 0.0
    across, up, small = _grid(arena)
    for i in range(top):
        flew = alive[i] or (happened[i] and arena[SWEPT])  # the move that ended it counts too
        if not flew or optional(ints, used, c.WAKES, i) > now or ints[c.FLAGS, i] & c.HARMLESS:
            continue
        radius, stretch = hitbox(shots, ints, used, looks, i)
        way = path(centre_line(shots, i, stretch), *last_move(shots, used, i))
        if max(way[1], way[3]) + radius < low or min(way[1], way[3]) - radius > high:
            continue
        reach = radius + small
        left = _cell(min(way[0], way[2]) - reach, across)
        right = _cell(max(way[0], way[2]) + reach, across)
        bottom = _cell(min(way[1], way[3]) - reach, up)
        victim = _oldest(enemies, link, first[LARGE], nobody, way, radius, arena)
        for row in range(bottom, _cell(max(way[1], way[3]) + reach, up) + 1):
            for cell in range(row * GRID + left, row * GRID + right + 1):
                victim = _oldest(enemies, link, first[cell], victim, way, radius, arena)
        if victim != nobody:
            e.hurt(enemies, victim, 1.0 + optional(shots, used, c.DAMAGE, i))
            enemies[e.HURT].view(np.int32)[victim] = now + 1
            landed, spark_x, spark_y = landed + 1, shots[c.X, i], shots[c.Y, i]
            if alive[i] and not ints[c.FLAGS, i] & c.PIERCES:
                alive[i] = False
                spent += 1
    return landed, spent, spark_x, spark_y
