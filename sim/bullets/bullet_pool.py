"""A pool of bullets: its queue of commands, its frame of flight, and its news."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from ..core.arena import Arena
from ..core.kernel import Bytes, Doubles, Floats, Longs, Mask, direct
from ..core.pool import Pool, untouched
from ..core.threads import SLOTS_EACH, shares, side_by_side
from ..core.trig import bearings
from . import columns as c
from .behaviors.running import Behaviors
from .data import NamedColumns
from .flight import SWEEP, fly
from .orbits import orbit
from .remains import Remains
from .spawn import FIELDS, QUEUE_ROWS, spawn
from .steering import find_targets, steerers

_NOWHERE: Longs = np.empty(0, np.int64)


class News(NamedTuple):
    """The bullets to which something happened in the last frame, copied before their slots go."""

    serials: Longs
    happened: Bytes
    ended: Remains
    """Its `index` holds their serials."""


class BulletPool(Pool):
    """The enemies' bullets if it is `hostile`, or else the player's shots."""

    __slots__ = (
        "__weakref__", "_enemies", "_flagged", "_flown", "_in_use", "_news", "arena",
        "before_a_death", "behaviors", "data", "happened", "hostile", "largest", "layers",
        "numbers", "queue", "tags", "widest",
    )  # fmt: skip

    def __init__(self, capacity: int, arena: Arena, enemies: Pool, hostile: bool = True) -> None:
        super().__init__("bullet" if hostile else "shot", capacity, c.COLUMNS, c.OPTIONAL)
        self.arena, self.hostile, self._enemies = arena, hostile, enemies
        self.numbers = arena.numbers if hostile else arena.numbers.copy()
        """The arena's, but shots never meet the player."""
        self.queue: Doubles = np.empty((QUEUE_ROWS, FIELDS))
        self.widest = 0.0
        """No hitbox that was given a `radius` is wider."""
        self.largest = 1.0
        """No bullet has had a larger `size`."""
        self.layers = {0}
        """No bullet is on another layer."""
        self.tags: dict[str, int] = {}
        self.data = NamedColumns(self, self.news)  # the news copies the data of those that ended
        self.behaviors = Behaviors(self, arena, self.data)
        self.before_a_death: list[weakref.WeakMethod[Callable[[], None]]] = []
        """Each is called once, before any bullet next dies."""
        self.happened: Bytes = untouched((self.slots,), np.uint8)
        """What became of each slot in the last flight."""
        self._in_use: Any = self._used.data  # quicker to index than the array
        self.threads = arena.threads
        self._flagged = [np.empty((2, SWEEP), np.int32) for _ in range(arena.threads)]
        self._flown = 0
        self._news: News | None = None

    def fill(self) -> None:
        rows, self.queued = self.queued, 0
        spawn(
            self._cells, self._used, self._alive, self._serial, self.queue, self.numbers,
            rows, self.top, self.issued, self.arena.frame,
        )  # fmt: skip

    def reach(self) -> float:
        """No bullet's hitbox extends further from its centre."""
        scaled = self.arena.looks.reach * self.largest
        return scaled if scaled > self.widest else self.widest  # `max` is slow in every frame

    def fly(self) -> tuple[int, int]:
        """Move, collide and cull. Gives the new grazes, and the serial that hit, or -1."""
        if self.queued:
            self.fill()
        if self.before_a_death:
            self.expect_deaths()
        if self.top > self.live:
            self.tidy()
        if not self.top:
            self._flown, self._news = 0, None
            return 0, -1
        now, looks, in_use, reach = self.arena.frame, self.arena.looks, self._in_use, 0.0
        if in_use[c.BINDING]:
            reach, largest = self.behaviors.run(self._enemies)
            self.largest = max(self.largest, largest)
        reach += self.reach()
        if in_use[c.TARGET]:
            self._used[c.TARGET_X : c.TARGET_Y + 1] = True  # the kernel writes to them
            find_targets(self.view, self._enemies.view)
        for steer in steerers(in_use.tobytes()):
            steer(self._cells, self._used, self.numbers, self.top, now)
        if in_use[c.ORBIT]:
            self._used[c.PIVOT_X : c.CARRY_Y + 1] = True
            reach += orbit(self.view, self._enemies.view, self.numbers, now)
        extent = looks.extent * self.largest
        extent = extent if extent > self.widest else self.widest
        if self.top < 2 * SLOTS_EACH:
            died, grazes, culprit = fly(
                self._cells, self._used, self._alive, self.happened, self._flagged[0],
                looks.table, self.numbers, 0, self.top, reach, extent, now,
            )  # fmt: skip
        else:
            died, grazes, culprit = self._fly_on_threads(reach, extent)
        self._flown, self._news = self.top, None
        if died:
            self.buried(died)
        return grazes, int(self._serial[culprit]) if culprit >= 0 else -1

    def _fly_on_threads(self, reach: float, extent: float) -> tuple[int, int, int]:
        arrays, arena = (self._cells, self._used, self._alive, self.happened), self.arena
        jobs = [
            partial(
                fly, *arrays, flagged, arena.looks.table, self.numbers,
                part.start, part.stop, reach, extent, arena.frame,
            )
            for part, flagged in zip(shares(self.top, self.threads), self._flagged, strict=False)
        ]  # fmt: skip
        died, grazes, culprits = zip(*side_by_side(jobs), strict=True)
        return sum(died), sum(grazes), max(culprits)

    def news(self) -> News:
        if self._news is None:
            slots = self.happened[: self._flown].view(np.bool_).nonzero()[0]
            happened = self.happened[slots]
            ended, cells = slots[happened & c.ENDED != 0], self.cells
            x, y, speed = (cells[k].take(ended).astype(float) for k in (c.X, c.Y, c.SPEED))
            data = {name: self.data.read(name, ended) for name in self.data.whole}
            tags, angle = self._ints[c.TAG][ended], self.angles(ended)
            remains = Remains(x, y, angle, speed, self._serial[ended], data, tags)
            self._news = News(self._serial[slots], happened, remains)
        return self._news

    def angles(self, slots: Longs) -> Doubles:
        """Headings, from 0 up to 360."""
        return bearings(self.cells[c.DX][slots], self._cells[c.DY][slots], positive=True)

    def within(self, x: float, y: float, radius: float, spared: int = c.BOMBPROOF) -> Longs:
        """The slots of the bullets with their centres in a circle, but for those with a flag."""
        if radius == np.inf and not spared:
            return self.live_slots()
        circle = self.cells, self._alive[: self.top], (float(x), float(y), float(radius)), spared
        slots = np.empty(_within(*circle, _NOWHERE), np.int64)
        if len(slots):
            _within(*circle, slots)
        return slots

    def sample(self, slots: Longs, most: int) -> Doubles:
        """Rows of x, y and colour, for about so many of the bullets in `slots`."""
        some, cells = slots[:: len(slots) // most + 1], self.cells
        return np.array([cells[c.X][some], cells[c.Y][some], self._ints[c.COLOR][some]], float)

    def expect_deaths(self) -> None:
        waiting, self.before_a_death = self.before_a_death, []
        for reference in waiting:
            if (call := reference()) is not None:
                call()

    def kill(self, slots: Longs) -> None:
        self.expect_deaths()
        super().kill(slots)

    def squeeze(self) -> None:
        self.news()
        super().squeeze()

    def snapshot(self, slot: int) -> Self:
        twin = super().snapshot(slot)
        twin.data = NamedColumns(twin, twin.news)
        twin.data.whole, twin.data.columns = dict(self.data.whole), dict(self.data.columns)
        return twin

    def mirror(self, source: Pool, slots: Longs) -> None:
        assert isinstance(source, BulletPool)
        self._flown = 0
        super().mirror(source, slots)
        self.widest, self.largest = source.widest, source.largest
        self.data.whole, self.data.columns = dict(source.data.whole), dict(source.data.columns)
        self.behaviors.mirror(source.behaviors)


@direct
def _within(
    cells: Floats, alive: Mask, circle: tuple[float, float, float], spared: int, slots: Longs
) -> int:
    """Count them, in a loop that is vectorised; or with `slots`, list them there."""
    (x, y, radius), count, listing = circle, 0, len(slots) > 0
    xs, ys, flags = cells[c.X], cells[c.Y], cells[c.FLAGS].view(np.int32)
    for i in range(len(alive)):
        off_x, off_y = xs[i] - x, ys[i] - y
        near = off_x * off_x + off_y * off_y <= radius * radius
        inside = alive[i] & near & (flags[i] & spared == 0)
        if listing and inside:
            slots[count] = i
        count += inside
    return count
