"""The laser pool. Every laser is a line of nodes with a width, which is both picture and hitbox.

A beam stands on its muzzle, a bolt flies, and a trail is the recent path of a bullet, its head.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..actors import enemies as e
from ..bullets import columns as c
from ..core.arena import GRAZE_RADIUS, HEIGHT, HIT_RADIUS, MARGIN, PLAYER_X, PLAYER_Y, WIDTH
from ..core.geometry import gap_squared, leaving
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, inlined, kernel
from ..core.pool import Pool, find
from ..core.trig import heading

if TYPE_CHECKING:
    from ..world import World

BEAM, BOLT, TRAIL = range(3)
X, Y, ANGLE, TURN, SPEED, LENGTH, FULL_WIDTH, GIRTH = range(8)
"""X and Y are the muzzle, from the anchor if there is one. GIRTH is the width in this frame:
0 during the warning, when the nodes show where the laser will be. A trail's LENGTH is in frames."""
KIND, COLOR, WAKES, ENDS, GRAZES_AT, ANCHOR, HEAD_HIGH, HEAD_LOW, COUNT = range(8, 17)
"""ints. ANCHOR is an enemy's serial plus 1, and HEAD a bullet's serial, in two halves."""
NODE = 17
"""Node k is at columns NODE + 2k and NODE + 2k + 1, for k below COUNT. Node 0 is the front."""
MAX_NODES = 121
COLUMNS = NODE + 2 * MAX_NODES
CAPACITY = 4096
OPENING = 8
"""Frames that a beam takes to open, and to close."""
CORE = 0.35
"""The hit radius, as a share of the width."""
GRAZE_EVERY = 10


class LaserPool(Pool):
    def __init__(self, world: World) -> None:
        super().__init__("laser", CAPACITY, COLUMNS)
        self.world = world

    def move(self) -> tuple[int, int]:
        """Move, collide and cull. Gives the new grazes, and the serial that hit, or -1."""
        self.tidy()
        world = self.world
        bullets, enemies = world.bullet_pool, world.enemy_pool
        died, grazes, culprit = _fly(
            self.cells, self.alive, self.top, world.arena, world.frame,
            (bullets.cells, bullets.serial, bullets.alive, bullets.top),
            (enemies.cells, enemies.serial, enemies.alive, enemies.top),
        )  # fmt: skip
        self.buried(died)
        return grazes, int(self.serial[culprit]) if culprit >= 0 else -1


Others = tuple[Floats, Longs, Mask, int]
"""Another pool's cells, serials, alive mask and top."""


@inlined
def taper(kind: int, segment: int, count: int) -> float:
    """The share of the girth that a segment has. A trail thins towards its tail."""
    along = segment / count if kind == TRAIL else 0.0
    return 1 - along * along * along


@inlined
def _line(cells: Floats, i: int, x: float, y: float, near: float, far: float) -> None:
    cells[COUNT].view(np.int32)[i] = 2
    dx, dy = heading(np.float64(cells[ANGLE, i]))
    cells[NODE, i], cells[NODE + 1, i] = x + dx * far, y + dy * far
    cells[NODE + 2, i], cells[NODE + 3, i] = x + dx * near, y + dy * near


@inlined
def _beam(cells: Floats, ints: Ints, i: int, now: int, enemies: Others) -> bool:
    x, y = np.float64(cells[X, i]), np.float64(cells[Y, i])
    if ints[ANCHOR, i]:
        slot = find(enemies[1], enemies[2], enemies[3], ints[ANCHOR, i] - 1)
        if slot < 0:
            return False
        x, y = x + enemies[0][e.X, slot], y + enemies[0][e.Y, slot]
    if now >= ints[WAKES, i]:
        cells[ANGLE, i] = (np.float64(cells[ANGLE, i]) + cells[TURN, i]) % 360
        opened = min(now + 1 - ints[WAKES, i], ints[ENDS, i] - now, OPENING) / OPENING
        cells[GIRTH, i] = cells[FULL_WIDTH, i] * opened
    _line(cells, i, x, y, 0.0, cells[LENGTH, i])
    return True


@inlined
def _bolt(cells: Floats, ints: Ints, i: int, now: int, arena: Doubles) -> bool:
    width, height = arena[WIDTH], arena[HEIGHT]
    x, y = np.float64(cells[X, i]), np.float64(cells[Y, i])
    if now < ints[WAKES, i]:
        _line(cells, i, x, y, 0.0, abs(x) + abs(y) + width + height)
        return True
    far = (now + 1 - ints[WAKES, i]) * np.float64(cells[SPEED, i])
    _line(cells, i, x, y, max(far - cells[LENGTH, i], 0.0), far)
    cells[GIRTH, i] = cells[FULL_WIDTH, i]
    # Judged by where the tail was, so that the frame in which it leaves can still hit.
    dx, dy = heading(np.float64(cells[ANGLE, i]))
    was = max(far - cells[LENGTH, i] - cells[SPEED, i], 0.0)
    margin = max(arena[MARGIN], cells[GIRTH, i])
    return not leaving(x + dx * was, y + dy * was, dx, dy, width, height, margin)


@inlined
def _trail(cells: Floats, ints: Ints, i: int, now: int, bullets: Others) -> bool:
    head = np.int64(ints[HEAD_HIGH, i]) << 30 | ints[HEAD_LOW, i]
    slot = find(bullets[1], bullets[2], bullets[3], head)
    if slot < 0:  # the head is gone, and the tail catches up
        ints[COUNT, i] -= 1
        return bool(ints[COUNT, i] > 1)
    if bullets[0][c.WAKES].view(np.int32)[slot] <= now:
        ints[COUNT, i] = min(ints[COUNT, i] + 1, int(cells[LENGTH, i]) + 1)
        for column in range(NODE + 2 * ints[COUNT, i] - 1, NODE + 1, -1):
            cells[column, i] = cells[column - 2, i]
        cells[GIRTH, i] = cells[FULL_WIDTH, i]
    cells[NODE, i], cells[NODE + 1, i] = bullets[0][c.X, slot], bullets[0][c.Y, slot]
    return True


@inlined
def _clearance(cells: Floats, ints: Ints, i: int, x: float, y: float) -> float:
    """How far a point is from the hitbox, or infinity if it is out of grazing range."""
    least, core = np.inf, CORE * cells[GIRTH, i]
    for k in range(ints[COUNT, i] - 1):
        at = NODE + 2 * k
        front_x, front_y = np.float64(cells[at, i]), np.float64(cells[at + 1, i])
        back_x, back_y = np.float64(cells[at + 2, i]), np.float64(cells[at + 3, i])
        reach = core + GRAZE_RADIUS
        if min(front_x, back_x) - reach <= x <= max(front_x, back_x) + reach:
            gap = np.sqrt(gap_squared(front_x, front_y, back_x, back_y, x, y))
            least = min(least, gap - core * taper(ints[KIND, i], k, ints[COUNT, i]))
    return least


@inlined
def _passed_over(
    cells: Floats, i: int, kind: int, old: tuple[float, ...], x: float, y: float
) -> bool:
    """Whether a straight laser went over a point between its `old` nodes and its new ones."""
    front_x, front_y = np.float64(cells[NODE, i]), np.float64(cells[NODE + 1, i])
    back_x, back_y = np.float64(cells[NODE + 2, i]), np.float64(cells[NODE + 3, i])
    if kind == BOLT:
        reach = CORE * cells[GIRTH, i] + HIT_RADIUS
        fast = cells[SPEED, i] > cells[LENGTH, i]
        return bool(fast and gap_squared(old[0], old[1], back_x, back_y, x, y) <= reach * reach)
    along_x, along_y, to_x, to_y = front_x - back_x, front_y - back_y, x - back_x, y - back_y
    side = along_x * to_y - along_y * to_x
    old_side = (old[0] - old[2]) * (y - old[3]) - (old[1] - old[3]) * (x - old[2])
    within = to_x * to_x + to_y * to_y <= cells[LENGTH, i] * cells[LENGTH, i]
    return bool(side * old_side < 0 and within and along_x * to_x + along_y * to_y > 0)


@kernel
def _fly(
    cells: Floats, alive: Mask, top: int, arena: Doubles, now: int, bullets: Others, enemies: Others
) -> tuple[int, int, int]:
    ints, x, y = cells.view(np.int32), arena[PLAYER_X], arena[PLAYER_Y]
    died, grazes, culprit = 0, 0, -1
    for i in range(top):
        if not alive[i]:
            continue
        kind, was_open = ints[KIND, i], cells[GIRTH, i] > 0
        old: tuple[float, ...] = (
            np.float64(cells[NODE, i]), np.float64(cells[NODE + 1, i]),
            np.float64(cells[NODE + 2, i]), np.float64(cells[NODE + 3, i]),
        )  # fmt: skip
        if kind == BEAM:
            lives = _beam(cells, ints, i, now, enemies)
        elif kind == BOLT:
            lives = _bolt(cells, ints, i, now, arena)
        else:
            lives = _trail(cells, ints, i, now, bullets)
        if lives and cells[GIRTH, i] > 0 and x < np.inf:
            clearance = _clearance(cells, ints, i, x, y)
            if kind == BOLT and not was_open:
                old = np.float64(cells[X, i]), np.float64(cells[Y, i]), 0.0, 0.0
            swept = kind == BOLT or (kind == BEAM and was_open)
            if clearance <= HIT_RADIUS or (swept and _passed_over(cells, i, kind, old, x, y)):
                culprit = i
            if clearance <= GRAZE_RADIUS and now >= ints[GRAZES_AT, i]:
                ints[GRAZES_AT, i] = now + GRAZE_EVERY
                grazes += 1
        if not lives or ints[ENDS, i] == now + 1:
            alive[i] = False
            died += 1
    return died, grazes, culprit
