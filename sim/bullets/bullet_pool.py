"""A pool of bullets: its queue of commands, its frame of flight, and its news."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..core.kernel import Bytes, Doubles, Floats, Longs, Mask, kernel
from ..core.pool import Pool, untouched
from ..core.trig import bearings
from . import columns as c
from .flight import SWEEP, fly
from .spawn import FIELDS, QUEUE_ROWS, spawn
from .steering import STEERERS, orbit

if TYPE_CHECKING:
    from ..world import World
    from .volley import Volley

_NOWHERE: Longs = np.empty(0, np.int64)


class News(NamedTuple):
    """The bullets that ended or bounced in the last frame, copied before their slots go."""

    ended: Longs
    state: Doubles
    """Rows of x, y, angle and speed, for those that ended."""
    bounced: Longs


class BulletPool(Pool):
    def __init__(self, name: str, capacity: int, world: World, arena: Doubles) -> None:
        super().__init__(name, capacity, c.COLUMNS, c.OPTIONAL)
        self.world = world
        self.arena = arena
        self.queue: Doubles = np.empty((QUEUE_ROWS, FIELDS))
        self.queued = 0
        self.widest = 0.0
        """No hitbox that was given a `radius` is wider."""
        self.largest = 1.0
        """No bullet has had a larger `size`."""
        self.whole: list[weakref.ref[Volley]] = []
        """Volleys of "every bullet now", which need not list them until one dies."""
        self._in_use = self.used.data  # quicker to index than the array
        self.happened: Bytes = untouched((self.slots,), np.uint8)
        """What became of each slot in the last flight."""
        self._flagged = np.empty((2, SWEEP), np.int32)
        self._flown = 0
        self._news: News | None = None

    def flush(self) -> None:
        """Apply the queued commands. Whatever reads or changes bullets does this first."""
        if self.queued:
            spawn(
                self.cells, self.used, self.alive, self.serial, self.queue, self.arena,
                self.queued, self.top, self.issued, self.world.frame,
            )  # fmt: skip
            self.queued = 0

    def reach(self) -> float:
        """No bullet's hitbox extends further from its centre."""
        return max(self.world.looks.reach * self.largest, self.widest)

    def fly(self) -> tuple[int, int]:
        """Move, collide and cull. Gives the new grazes, and the serial that hit, or -1."""
        if self.whole:
            self.pin()
        self.tidy()
        now, in_use = self.world.frame, self._in_use
        looks = self.world.looks
        reach = self.reach()
        extent = max(looks.extent * self.largest, self.widest)
        for column, other, steer in STEERERS:
            if in_use[column] or in_use[other]:
                steer(self.cells, self.arena, self.top, now)
        if in_use[c.ORBIT]:
            enemies = self.world.enemy_pool
            self.used[c.PIVOT_X : c.CARRY_Y + 1] = True  # the kernel writes to them
            reach += orbit(
                self.cells, self.alive, self.arena, self.top, now,
                enemies.cells, enemies.serial, enemies.alive, enemies.top,
            )  # fmt: skip
        died, grazes, culprit = fly(
            self.cells, self.used, self.alive, self.happened, self._flagged,
            looks.table, self.arena, self.top, reach, extent, now,
        )  # fmt: skip
        self._flown, self._news = self.top, None
        if died:
            self.buried(died)
        return grazes, int(self.serial[culprit]) if culprit >= 0 else -1

    def news(self) -> News:
        if self._news is None:
            slots = np.flatnonzero(self.happened[: self._flown].view(np.bool_))
            ended, bounced = (slots[self.happened[slots] == what] for what in (c.ENDED, c.BOUNCED))
            x, y, speed = (self.cells[column][ended] for column in (c.X, c.Y, c.SPEED))
            state = np.array([x, y, self.angles(ended), speed])
            self._news = News(self.serial[ended], state, self.serial[bounced])
        return self._news

    def angles(self, slots: Longs) -> Doubles:
        """Headings, from 0 up to 360."""
        angles = bearings(self.cells[c.DX][slots], self.cells[c.DY][slots])
        angles += 360 * (angles < 0)
        angles *= angles < 360
        return angles

    def slots_within(self, x: float, y: float, radius: float) -> Longs:
        """The slots of the bullets whose centres are in a circle."""
        self.flush()
        count = _within(self.cells, self.alive, self.top, x, y, radius, _NOWHERE)
        slots = np.empty(count, np.int64)
        _within(self.cells, self.alive, self.top, x, y, radius, slots)
        return slots

    def pin(self) -> None:
        """Have each volley of "every bullet now" list its bullets, before any of them dies."""
        volleys, self.whole = self.whole, []
        for reference in volleys:
            if (volley := reference()) is not None:
                volley.pin()

    def allocate(self, count: int) -> slice:
        self.flush()
        return super().allocate(count)

    def kill(self, slots: Longs) -> None:
        self.pin()
        super().kill(slots)

    def squeeze(self) -> None:
        self.flush()
        self.news()
        super().squeeze()


@kernel
def _within(
    cells: Floats, alive: Mask, top: int, x: float, y: float, radius: float, slots: Longs
) -> int:
    """Count the live bullets in a circle, and list as many as `slots` has room for."""
    count = 0
    for i in range(top):
        off_x, off_y = cells[c.X, i] - x, cells[c.Y, i] - y
        if alive[i] & (off_x * off_x + off_y * off_y <= radius * radius):
            if count < len(slots):
                slots[count] = i
            count += 1
    return count
