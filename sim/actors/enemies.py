"""Enemies: their pool, their paths, and the handle that scripts hold."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core import checks
from ..core.arena import HEIGHT, HIT_RADIUS, MARGIN, PLAYER_X, PLAYER_Y, WIDTH
from ..core.catalog import color as color_id
from ..core.geometry import curve_id, eased, gap_squared, leaving
from ..core.kernel import Doubles, Floats, Longs, Mask, kernel
from ..core.looks import ITEMS, Look
from ..core.pool import Pool
from ..core.trig import heading
from ..tasks.events import Event
from ..tasks.scheduler import Scope

if TYPE_CHECKING:
    from ..world import World

X, Y, LAST_X, LAST_Y, HP, RADIUS, EXTENT = range(7)
"""HP is infinite for one that cannot be hurt. EXTENT is half the picture's width."""
LOOK, COLOR, BORN, HURT, PATH, CURVE, LEFT, SPAN = range(7, 15)
"""ints. HURT is the frame after the last damage; LEFT and SPAN count a glide's frames."""
FROM_X, FROM_Y, VIA_X, VIA_Y, TO_X, TO_Y, ANGLE, SPEED, TURN, COLUMNS = range(15, 25)
STILL, GLIDING, ARRIVED, FLYING, FLOWN = range(5)
CAPACITY = 8192


class Enemy:
    """A handle on one enemy. Once it is gone it keeps its last position, and obeys nothing."""

    def __init__(self, pool: EnemyPool, slot: int, clears: bool, drops: dict[str, int]) -> None:
        self._pool, self.clears, self._drops = pool, clears, drops
        self._slot, self._version = slot, pool.version
        self._last = 0.0, 0.0, 0.0
        self._arrival: Event | None = None
        self.serial = int(pool.serial[slot])
        self._alive = True
        self.max_hp = self.hp
        self.defeated = Event()
        """Happens when its health runs out, or on `kill`."""
        self.gone = Event()
        """Happens when it is defeated or leaves."""
        self.scope = Scope()
        """The tasks that it owns."""

    def __repr__(self) -> str:
        return f"<Enemy at ({self.x:g}, {self.y:g}){'' if self._alive else ', gone'}>"

    @property
    def alive(self) -> bool:
        return self._alive

    @property
    def world(self) -> World:
        return self._pool.world

    @property
    def slot(self) -> int:
        if self._version != self._pool.version:
            self._slot, self._version = self._pool.slot_of(self.serial), self._pool.version
        return self._slot

    @property
    def position(self) -> tuple[float, float]:
        if not self._alive:
            return self._last[:2]
        cell, slot = self._pool.cells.item, self.slot
        return cell(X, slot), cell(Y, slot)

    @property
    def x(self) -> float:
        return self.position[0]

    @property
    def y(self) -> float:
        return self.position[1]

    @property
    def hp(self) -> float:
        """Each player shot takes 1. Set it to None to make the enemy immune: it reads infinite."""
        return max(self._pool.cells.item(HP, self.slot), 0.0) if self._alive else self._last[2]

    @hp.setter
    def hp(self, hp: float | None) -> None:
        hp = np.inf if hp is None else checks.number("hp", hp)
        if self._alive:
            self._pool.cells[HP, self.slot] = hp

    @property
    def drops(self) -> Mapping[str, int]:
        return MappingProxyType(self._drops)

    @drops.setter
    def drops(self, drops: Mapping[str, int]) -> None:
        self._drops = _checked_drops(drops)

    def move_to(self, to: Any, frames: int, *, curve: str = "smooth", via: Any = None) -> Event:
        """Glide to a point, bending towards `via`. The event happens when the glide is over."""
        (x, y), (to_x, to_y) = self.position, checks.point("to", to)
        bend = ((x + to_x) / 2, (y + to_y) / 2) if via is None else checks.point("via", via)
        frames, shape = checks.whole("frames", frames), curve_id(curve)
        arrival = self._set_path(GLIDING if frames else STILL)
        if self._alive:
            self._pool.ints[CURVE : SPAN + 1, self.slot] = shape, frames, frames
            self._pool.cells[FROM_X : TO_Y + 1, self.slot] = x, y, *bend, to_x, to_y
            if not frames:
                self._pool.cells[X : LAST_Y + 1, self.slot] = to_x, to_y, to_x, to_y
                self.arrive()
        return arrival

    def fly(self, angle: float, speed: float, turn: float = 0) -> Event:
        """Fly on, and leave once out of the field. The event happens when this path is over."""
        angle, turn = checks.number("angle", angle), checks.number("turn", turn)
        speed = checks.number("speed", speed)
        arrival = self._set_path(FLYING)
        if self._alive:
            self._pool.cells[ANGLE : TURN + 1, self.slot] = angle % 360, speed, turn
        return arrival

    def kill(self) -> None:
        """Defeat it now."""
        if self._alive:
            self.hp = 0
            self._pool.world.rules.defeat(self)

    def leave(self) -> None:
        """Remove it, with no reward, and cancel its tasks."""
        if self._alive:
            pool, slot = self._pool, self.slot
            self._last, self._alive = (*self.position, self.hp), False
            pool.alive[slot] = False
            pool.buried(1)
            del pool.handles[self.serial]
            self.arrive()
            self.gone.set()
            self.scope.cancel()

    def arrive(self) -> None:
        """End the wait for its path."""
        if self._arrival is not None:
            self._arrival.set()

    def _set_path(self, path: int) -> Event:
        self.arrive()
        self._arrival = Event()
        if self._alive:
            self._pool.ints[PATH, self.slot] = path
        else:
            self.arrive()
        return self._arrival


class EnemyPool(Pool):
    def __init__(self, world: World) -> None:
        super().__init__("enemy", CAPACITY, COLUMNS)
        self.world = world
        self.handles: dict[int, Enemy] = {}
        """The live enemies, by serial."""
        self._due: Longs = np.empty(CAPACITY, np.int64)

    def add(
        self,
        at: Any,
        hp: float | None,
        clears: bool = False,
        *,
        look: str | Look | None = None,
        color: Any = "purple",
        radius: float | None = None,
        drops: dict[str, int] | None = None,
    ) -> Enemy:
        """A new enemy. `hp=None` cannot be hurt; `clears` makes its death cancel every hazard.

        `drops` counts the items that it leaves, such as `{"power": 2, "point": 5}`.
        """
        x, y = checks.point("at", at)
        hp = np.inf if hp is None else checks.number("hp", hp, 1e-6)
        clears, paint, drops = (
            checks.flag("clears", clears),
            color_id("color", color),
            _checked_drops(drops),
        )
        radius = None if radius is None else checks.number("radius", radius, 0, 4096)
        row = self.world.looks.row(("peacock" if clears else "wisp") if look is None else look)
        shape = self.world.looks[row]
        slots = self.allocate(1)
        if slots.start == slots.stop:
            return self._stillborn(x, y)
        radius = shape.radius if radius is None else radius
        self.cells[: EXTENT + 1, slots.start] = x, y, x, y, hp, radius, shape.width / 2
        self.ints[LOOK : BORN + 1, slots.start] = row, paint, self.world.frame
        enemy = Enemy(self, slots.start, clears, drops)
        self.handles[enemy.serial] = enemy
        return enemy

    def _stillborn(self, x: float, y: float) -> Enemy:
        """The handle of an enemy for which there was no room. It counts as defeated."""
        enemy = Enemy(self, 0, False, {})
        enemy.serial, enemy._last, enemy._alive = self.issued + 2**30, (x, y, 0.0), False
        enemy.defeated.set()
        enemy.gone.set()
        enemy.scope.cancel()
        return enemy

    def move(self) -> bool:
        """Move every enemy, and say whether one touched the player."""
        self.tidy()
        return _move(self.cells, self.alive, self.world.arena, self.top)

    def moving(self) -> bool:
        return bool((self.alive[: self.top] & (self.ints[PATH, : self.top] != STILL)).any())

    def settle(self) -> None:
        """Deal with those that have arrived, left the field or run out of health."""
        count = _due(self.cells, self.alive, self.serial, self.top, self._due)
        for serial in self._due[:count].tolist() if count else ():
            if (enemy := self.handles.get(serial)) is None:
                continue
            path = self.ints[PATH, enemy.slot]
            if path == ARRIVED:
                self.ints[PATH, enemy.slot] = STILL
                enemy.arrive()
            if enemy.hp <= 0:
                self.world.rules.drained(enemy)
            elif path == FLOWN:
                enemy.leave()


def _checked_drops(drops: Any) -> dict[str, int]:
    if drops is None:
        return {}
    if not isinstance(drops, Mapping):
        raise TypeError(f"drops must be a dict such as {{'power': 2}}, not {drops!r}")
    return {
        checks.choice("item in drops", kind, ITEMS): checks.whole("drops", count, 0, 1000)
        for kind, count in drops.items()
    }


@kernel
def _move(cells: Floats, alive: Mask, arena: Doubles, top: int) -> bool:
    ints = cells.view(np.int32)
    touched = False
    for i in range(top):
        if not alive[i]:
            continue
        last_x = x = np.float64(cells[X, i])
        last_y = y = np.float64(cells[Y, i])
        if ints[PATH, i] == GLIDING:
            ints[LEFT, i] -= 1
            t = eased(ints[CURVE, i], 1 - ints[LEFT, i] / ints[SPAN, i])
            start, bend, end = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
            x = start * cells[FROM_X, i] + bend * cells[VIA_X, i] + end * cells[TO_X, i]
            y = start * cells[FROM_Y, i] + bend * cells[VIA_Y, i] + end * cells[TO_Y, i]
            ints[PATH, i] = GLIDING if ints[LEFT, i] else ARRIVED
        elif ints[PATH, i] == FLYING:
            cells[ANGLE, i] = (np.float64(cells[ANGLE, i]) + cells[TURN, i]) % 360
            dx, dy = heading(np.float64(cells[ANGLE, i]))
            dx, dy = dx * cells[SPEED, i], dy * cells[SPEED, i]
            x, y = x + dx, y + dy
            margin = max(arena[MARGIN], cells[EXTENT, i])
            if leaving(x, y, dx, dy, arena[WIDTH], arena[HEIGHT], margin):
                ints[PATH, i] = FLOWN
        cells[X, i], cells[Y, i], cells[LAST_X, i], cells[LAST_Y, i] = x, y, last_x, last_y
        reach = cells[RADIUS, i] + HIT_RADIUS
        gap = gap_squared(last_x, last_y, x, y, arena[PLAYER_X], arena[PLAYER_Y])
        touched |= gap <= reach * reach
    return touched


@kernel
def _due(cells: Floats, alive: Mask, serial: Longs, top: int, due: Longs) -> int:
    path = cells[PATH].view(np.int32)
    count = 0
    for i in range(top):
        if alive[i] and (cells[HP, i] <= 0 or path[i] == ARRIVED or path[i] == FLOWN):
            due[count] = serial[i]
            count += 1
    return count
