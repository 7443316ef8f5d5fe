"""The enemies' pool: their columns, their paths and their health."""

import numpy as np

from ..core import arena as a
from ..core.arena import Arena
from ..core.geometry import eased, gap_squared, leaving
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, direct, inlined, kernel
from ..core.pool import Pool
from ..core.trig import heading, within_a_turn

X, Y, LAST_X, LAST_Y, RADIUS, EXTENT, HP, HP_REST, FADE = range(9)
"""EXTENT is half the picture's width. HP is infinite for one that cannot be hurt, and HP_REST is
what a float32 leaves out of it. FADE is 1 less the alpha."""
LOOK, COLOR, BORN, HURT, HARMLESS, RESUMES, PATH, CURVE, LEFT, SPAN = range(9, 19)
"""ints. HURT is the frame after the last damage, and RESUMES the one in which a pause is over.
LEFT and SPAN count a glide's frames."""
FROM_X, FROM_Y, VIA_X, VIA_Y, TO_X, TO_Y, ANGLE, SPEED, TURN = range(19, 28)
PUSH_X, PUSH_Y, COLUMNS = range(28, 31)
"""What is to be added to its next move."""
STILL, GLIDING, ARRIVED, FLYING, FLOWN = range(5)
CAPACITY = 8192


class EnemyPool(Pool):
    def __init__(self, arena: Arena) -> None:
        super().__init__("enemy", CAPACITY, COLUMNS)
        self.arena = arena
        self._due: Longs = np.empty(CAPACITY, np.int64)

    def move(self) -> int:
        """Move every enemy. Gives the serial of one that touched the player, or -1."""
        self.tidy()
        slot = _move(self._cells, self._alive, self.arena.numbers, self.top, self.arena.frame)
        return int(self._serial[slot]) if slot >= 0 else -1

    def moving(self) -> bool:
        return _any_moving(self._ints, self._alive, self.top)

    def hurt_within(self, x: float, y: float, radius: float, damage: float) -> None:
        """Hurt those whose centres are in a circle."""
        _hurt_within(self._cells, self.top, x, y, radius, float(damage))

    def due(self) -> list[int]:
        """The serials of those that have arrived, left the field or run out of health."""
        count = _due(self._cells, self._alive, self._serial, self.top, self._due)
        serials: list[int] = self._due[:count].tolist() if count else []
        return serials


@direct
def _any_moving(ints: Ints, alive: Mask, top: int) -> bool:
    moving = False
    for i in range(top):
        moving |= alive[i] and ints[PATH, i] != STILL
    return moving


@inlined
def hurt(cells: Floats, slot: int, damage: float) -> None:
    left = np.float64(cells[HP, slot]) + cells[HP_REST, slot] - damage
    cells[HP, slot] = left
    cells[HP_REST, slot] = left - cells[HP, slot] if left < np.inf else 0.0


@inlined
def push(cells: Floats, slot: int, x: float, y: float) -> None:
    cells[PUSH_X, slot] += x
    cells[PUSH_Y, slot] += y


@kernel
def _hurt_within(cells: Floats, top: int, x: float, y: float, radius: float, damage: float) -> None:
    for i in range(top):
        off_x, off_y = cells[X, i] - np.float32(x), cells[Y, i] - np.float32(y)
        if off_x * off_x + off_y * off_y <= np.float32(radius * radius):
            hurt(cells, i, damage)


@direct
def _move(cells: Floats, alive: Mask, arena: Doubles, top: int, now: int) -> int:
    ints = cells.view(np.int32)
    culprit = -1
    for i in range(top):
        if not alive[i]:
            continue
        last_x = x = np.float64(cells[X, i])
        last_y = y = np.float64(cells[Y, i])
        awake = ints[RESUMES, i] <= now
        if awake and ints[PATH, i] == GLIDING:
            ints[LEFT, i] -= 1
            t = eased(ints[CURVE, i], 1 - ints[LEFT, i] / ints[SPAN, i])
            start, bend, end = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
            x = start * cells[FROM_X, i] + bend * cells[VIA_X, i] + end * cells[TO_X, i]
            y = start * cells[FROM_Y, i] + bend * cells[VIA_Y, i] + end * cells[TO_Y, i]
            ints[PATH, i] = GLIDING if ints[LEFT, i] else ARRIVED
        elif awake:
            x, y = x + cells[PUSH_X, i], y + cells[PUSH_Y, i]
        if awake and ints[PATH, i] == FLYING:
            cells[ANGLE, i] = within_a_turn(np.float64(cells[ANGLE, i]) + cells[TURN, i])
            dx, dy = heading(np.float64(cells[ANGLE, i]))
            dx, dy = dx * cells[SPEED, i], dy * cells[SPEED, i]
            x, y = x + dx, y + dy
            margin = max(arena[a.MARGIN], cells[EXTENT, i])
            if leaving(x, y, dx, dy, arena[a.WIDTH], arena[a.HEIGHT], margin):
                ints[PATH, i] = FLOWN
        cells[X, i], cells[Y, i], cells[LAST_X, i], cells[LAST_Y, i] = x, y, last_x, last_y
        cells[PUSH_X, i] = cells[PUSH_Y, i] = 0
        # The enemy's move as the player saw it, who was moving too.
        from_x, from_y = last_x + arena[a.MOVED_X], last_y + arena[a.MOVED_Y]
        gap = gap_squared(from_x, from_y, x, y, arena[a.PLAYER_X], arena[a.PLAYER_Y])
        reach = cells[RADIUS, i] + arena[a.PLAYER_RADIUS]
        if gap <= reach * reach and not ints[HARMLESS, i]:
            culprit = i
    return culprit


@direct
def _due(cells: Floats, alive: Mask, serial: Longs, top: int, due: Longs) -> int:
    path = cells[PATH].view(np.int32)
    count = 0
    for i in range(top):
        if alive[i] and (cells[HP, i] <= 0 or path[i] == ARRIVED or path[i] == FLOWN):
            due[count] = serial[i]
            count += 1
    return count
