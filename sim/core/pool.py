"""The fixed-capacity structure-of-arrays pool that holds every kind of object.

New objects go on top, a death only clears a flag in the alive mask, and a squeeze closes the
holes without changing the order. Each object has a serial number that is never reused, so
serials rise with slots, and a handle finds its object by binary search and cannot go stale.
"""

import copy
import math
import mmap
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from .interrupts import uninterrupted
from .kernel import Floats, Ints, Longs, Mask, direct, inlined, kernel
from .threads import side_by_side
from .tracebacks import depth_of_script

BLOCK = 1024
"""Slots that a kernel works on at a time, so that they stay in the first-level cache."""
SQUEEZE_AT_ONCE = 32_768
SQUEEZE_FRAMES = 16
"""More objects than that are moved over this many frames, so that no one frame is slow."""
SQUEEZE_EACH = 25_000
"""A further thread helps for each so many that are moved in a frame."""
NO_COLUMNS = -1
_ONE = np.uint64(1)


View = tuple[Floats, Longs, Mask, int, int]
"""A pool as another's kernels see it: its cells, serials, alive mask, top and next serial."""


def _filled(name: str) -> Any:
    """One of a pool's arrays, with every reserved slot filled, so no reader need ask for that."""

    def read(pool: "Pool") -> Any:
        if pool.queued:
            pool.fill()
        return getattr(pool, name)

    return property(read)


class Pool:
    """`cells[column, slot]` is float32, and `ints` is the same memory seen as int32.

    Columns from `optional` on are idle until `use` is called for them. An idle column is all
    zeros, and is never filled or squeezed, so zero must mean "not used". In every pool, the
    first two columns are x and y.
    """

    # Python finds attributes slowly once there are over 30, unless they are slots.
    __slots__ = (
        "_alive", "_cells", "_high", "_ints", "_kept", "_packed", "_scanned", "_serial", "_tidied",
        "_used", "capacity", "dropped", "issued", "live", "name", "on_fire", "optional", "queued",
        "slots", "threads", "top", "version",
    )  # fmt: skip
    cells: Floats = _filled("_cells")
    ints: Ints = _filled("_ints")
    serial: Longs = _filled("_serial")
    alive: Mask = _filled("_alive")
    used: Mask = _filled("_used")

    def __init__(self, name: str, capacity: int, columns: int, optional: int | None = None) -> None:
        self.name = name
        self.capacity = capacity
        # Spare slots let a full pool squeeze rarely. An odd number of cache lines
        # keeps the columns from competing for the same cache sets.
        self.slots = ((capacity + capacity // 3) // 16 + 1 | 1) * 16
        self._cells: Floats = untouched((columns, self.slots), np.float32)
        self._ints: Ints = self._cells.view(np.int32)
        self._serial: Longs = untouched((self.slots,), np.int64)
        self._alive: Mask = untouched((self.slots,), np.bool_)
        self.optional = columns if optional is None else optional
        self._used: Mask = np.arange(columns) < self.optional
        self.queued = 0
        """Commands that have reserved slots, and wait for `fill`."""
        self.threads = 1
        self.top = 0
        """Every live object is below this slot."""
        self.live = 0
        self.issued = 0
        """The next serial number."""
        self.dropped = 0
        self.version = 0
        """Changes whenever an object dies or changes slots."""
        self.on_fire: list[Callable[[int, int, tuple[str, int] | None], None]] = []
        """For tools: each is told the first serial and the stop of what a command made, while its
        script is on the stack; and for BulletML, the file and the line."""
        self._high = 0
        self._packed = self._scanned = self._tidied = 0
        self._kept: Ints = np.empty(BLOCK, np.int32)

    def fill(self) -> None:
        """Carry out the queued commands. Only a pool with a queue has any."""

    @property
    def view(self) -> View:
        if self.queued:
            self.fill()
        return self._cells, self._serial, self._alive, self.top, self.issued

    def reserve(self, count: int) -> int:
        """Take the slots below the new `top` for as many of `count` as fit, and say how many.

        The caller must `claim` them before the pool is next used.
        """
        if count > self.capacity - self.live:
            count = self._overflow(count)
        if self.top + count > self.slots:
            self.squeeze()
        self.top += count
        self.live += count
        self.issued += count
        return count

    def allocate(self, count: int) -> slice:
        """The zeroed slots of up to `count` new objects."""
        arrays = self.ints, self._used, self._alive, self._serial
        count = self.reserve(count)
        start = self.top - count
        claim(*arrays, start, self.top, self.issued - count)
        return slice(start, self.top)

    def announce(self, count: int) -> None:
        """Tell those on `on_fire` that one command has made the newest `count` objects."""
        for listener in self.on_fire:
            listener(self.issued - count, self.issued, None)

    def kill(self, slots: Longs) -> None:
        """Remove the objects in `slots`, which must be alive and distinct."""
        self.alive[slots] = False
        self.buried(len(slots))

    def buried(self, count: int) -> None:
        """Account for `count` objects whose alive flags a kernel has cleared."""
        self.live -= count
        self.version += 1

    def clear(self) -> None:
        self.alive[: self.top] = False
        self.buried(self.live)

    def use(self, column: int, whole: bool = False) -> np.ndarray[Any, Any]:
        """A column to write to, as ints if it is `whole`. An optional one is woken."""
        if self.queued:
            self.fill()
        self._used[column] = True
        row: np.ndarray[Any, Any] = (self._ints if whole else self._cells)[column]
        return row

    def slot_of(self, serial: int) -> int:
        """The slot of a live object, or -1."""
        return find(self.serial, self._alive, self.top, serial)

    def live_slots(self, first: int = 0, stop: int | None = None) -> Longs:
        """The slots of the live objects with serials from `first` up to `stop`, in order."""
        stop = self.issued if stop is None else stop
        slots = np.empty(1 + (stop - first if stop - first < self.live else self.live), np.int64)
        return slots[: _live_between(self.serial, self._alive, self.top, first, stop, slots)]

    def locate(self, serials: Longs) -> tuple[Longs, Longs]:
        """The slots of those of the rising `serials` that live, and their places in `serials`."""
        found = np.empty((2, len(serials)), np.int64)
        count = _locate(self.serial, self._alive, self.top, serials, found)
        return found[0, :count], found[1, :count]

    def tidy(self) -> None:
        """Do one frame's share of squeezing, if the holes are worth it."""
        if self.top and not self.live:
            self.squeeze_some(0)  # none is left to move
        elif self._scanned or self.top - self.live > self.live // 4 + 16:
            # One that is under way also has to keep up with what was added since.
            added = self.issued - self._tidied if self._scanned else 0
            self.squeeze_some(max(SQUEEZE_AT_ONCE, self.live // SQUEEZE_FRAMES) + added)
            self._tidied = self.issued

    def squeeze(self) -> None:
        """Close every hole now."""
        self._packed = self._scanned = 0
        self.squeeze_some(self.slots)

    def squeeze_some(self, count: int) -> None:
        """Go on with the squeeze, until about `count` more objects are in place."""
        self._high = max(self._high, self.top)
        arrays = self.ints, self._used, self._alive, self._serial
        span = self._packed, self._scanned, self.top, count
        self._packed = self._scanned = 0  # after Ctrl-C, it begins again
        self.version += 1
        if not self.live:
            packed, scanned = 0, self.top
        elif (parts := min(min(count, self.top) // SQUEEZE_EACH, self.threads)) > 1:
            share, scratches = partial(_squeeze, *arrays, *span), np.empty((parts, BLOCK), np.int32)
            with uninterrupted():  # half way, objects have each other's columns
                side_by_side([partial(share, k, parts, it) for k, it in enumerate(scratches)])
                packed, scanned = share(NO_COLUMNS, 1, self._kept)
        else:
            packed, scanned = _squeeze(*arrays, *span, 0, 1, self._kept)
        if scanned < self.top:
            self._packed, self._scanned = packed, scanned
        else:
            self.top = packed
            _retire(self._ints, self._used, self.optional, packed, self._high)

    def snapshot(self, slot: int) -> Self:
        """A stand-in for reading one object later, in slot 0, as it is now."""
        cells, twin = self.cells[:, [slot]].copy(), copy.copy(self)
        twin._cells, twin._ints, twin._used = cells, cells.view(np.int32), self._used.copy()
        return twin

    def mirror(self, source: "Pool", slots: Longs) -> None:
        """Hold copies of just those objects, under the serials by which others refer to them."""
        if self.top:
            self.clear()
            self.squeeze()
        if len(slots):
            self._used |= source.used
            self.allocate(len(slots))
            _take(source.ints, source.used, slots, self._ints)
            self._serial[: len(slots)], self.issued = source.serial[slots], source.issued

    def digest(self) -> int:
        """A hash of the live objects in order, whatever their slots and the idle columns."""
        return int(_digest(self.ints, self._used, self._alive, self.top, self._kept))

    def validate(self) -> None:
        """Assert the invariants. For tests."""
        alive = np.flatnonzero(self.alive)
        assert len(alive) == self.live <= self.capacity and self.top <= self.slots
        assert not self.alive[self.top :].any()
        assert (np.diff(self.serial[: self.top]) >= 0).all()
        assert (np.searchsorted(self.serial[: self.top], self.serial[alive]) == alive).all()
        assert (self.serial[alive] < self.issued).all()
        assert not any(self.ints[column].any() for column in np.flatnonzero(~self.used))

    def _overflow(self, count: int) -> int:
        room = self.capacity - self.live
        first_time = not self.dropped
        self.dropped += count - room
        if first_time:
            message = f"the {self.name} pool is full at {self.capacity:,}"
            message += ": what does not fit is dropped"
            warnings.warn(message, RuntimeWarning, stacklevel=depth_of_script())
        return room


def untouched(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray[Any, Any]:
    """Zeros straight from the system, which backs a page with memory only once it is written."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


@inlined
def fill(cells: Any, value: Any) -> None:
    """As `cells[:] = value`, which numba compiles slowly, and to slower code."""
    for i in range(len(cells)):
        cells[i] = value


@direct
def claim(
    ints: Ints, used: Mask, alive: Mask, serial: Longs, start: int, stop: int, first: int
) -> None:
    """Make reserved slots live, with serials from `first`, and zero them in `ints`."""
    for column in range(len(used)):
        if used[column]:
            fill(ints[column, start:stop], 0)
    flags, serials = alive[start:stop], serial[start:stop]
    for i in range(len(flags)):
        flags[i] = True
        serials[i] = first + i


@inlined
def search(serial: Longs, low: int, high: int, wanted: int) -> int:
    """The first slot from `low` up to `high` whose serial is not below `wanted`."""
    while low < high:
        middle = (low + high) >> 1
        below = serial[middle] < wanted
        low, high = (middle + 1 if below else low), (high if below else middle)
    return low


@direct
def find(serial: Longs, alive: Mask, top: int, wanted: int) -> int:
    """The slot of the live object with that serial, or -1."""
    slot = search(serial, 0, top, wanted)
    return slot if slot < top and serial[slot] == wanted and alive[slot] else -1


@inlined
def follow(serial: Longs, alive: Mask, top: int, wanted: int, slot: int) -> int:
    """`find`, for an object that was last seen in `slot` and is probably still there."""
    return slot if alive[slot] and serial[slot] == wanted else find(serial, alive, top, wanted)


@direct
def _live_between(serial: Longs, alive: Mask, top: int, first: int, stop: int, out: Longs) -> int:
    start = search(serial, 0, top, first)
    count = 0
    for slot in range(start, search(serial, start, top, stop)):
        out[np.uint32(count)] = slot
        count += alive[np.uint32(slot)]
    return count


@direct
def _locate(serial: Longs, alive: Mask, top: int, wanted: Longs, found: Longs) -> int:
    count, slot, slots, places = np.uint64(0), 0, found[0], found[1]
    ahead = 0  # of its slot, the last one's serial; the next's too, if no squeeze parted them
    for place in range(len(wanted)):
        sought = wanted[place]
        at: Any = np.uint64(sought - ahead)
        # A squeeze's gap repeats a serial, so only the first will do.
        if at >= np.uint64(top) or serial[at] != sought or not at or serial[at - _ONE] == sought:
            # The next one is usually close by: count past a few without a branch, then gallop.
            slot = max(slot, slots[count - _ONE]) if count else slot
            if slot + 8 <= top:
                near = serial[slot : slot + 8]
                for k in range(8):
                    slot += near[k] < sought
            leap = 1
            while slot + leap < top and serial[slot + leap] < sought:
                slot, leap = slot + leap, leap * 2
            slot = search(serial, slot, min(slot + leap, top), sought)
            if slot == top or serial[slot] != sought:
                continue
            at, ahead = np.uint64(slot), sought - slot
        slots[count], places[count] = at, place
        count += np.uint64(alive[at])
    return int(count)


@inlined
def _survivors(alive: Mask, kept: Ints) -> int:
    """Fill `kept` with the places of the true flags, and count them."""
    count = 0
    for i in range(len(alive)):
        kept[np.uint32(count)] = i
        count += alive[i]
    return count


@inlined
def _count(alive: Mask) -> int:
    count = 0
    for i in range(len(alive)):
        count += alive[i]
    return count


@inlined
def _gather(source: Any, target: Any, kept: Ints) -> None:
    if kept[-1] == len(kept) - 1:  # with no holes, it is a copy, which is vectorised
        for k in range(len(kept)):
            target[k] = source[k]
    else:
        for k in range(len(kept)):
            target[k] = source[np.uint32(kept[k])]


@direct
def _squeeze(
    ints: Ints,
    used: Mask,
    alive: Mask,
    serial: Longs,
    packed: int,
    scanned: int,
    top: int,
    count: int,
    part: int,
    parts: int,
    scratch: Ints,
) -> tuple[int, int]:
    """Move about `count` live slots down from `scanned` to `packed`, and give those two anew.

    Each of the `parts` moves every so-manyth column. The mask follows only if `parts` is 1.
    """
    start = packed
    while scanned < top and packed - start < count:
        flags = alive[scanned : min(scanned + min(BLOCK, count), top)]
        kept = _count(flags) if part == NO_COLUMNS else _survivors(flags, scratch)
        if part != NO_COLUMNS and kept and (packed < scanned or kept < len(flags)):
            turn = 1
            for column in range(len(used)):
                turn += used[column]
                if used[column] and turn % parts == part:
                    _gather(ints[column, scanned:], ints[column, packed:], scratch[:kept])
            if part == parts - 1:
                _gather(serial[scanned:], serial[packed:], scratch[:kept])
        if parts == 1:
            fill(flags, False)
            fill(alive[packed : packed + kept], True)
        packed, scanned = packed + kept, scanned + len(flags)
    if parts == 1:  # the gap repeats the serial below it, so a search finds the live one first
        fill(serial[packed:scanned], serial[packed - 1] if packed else -1)
    return packed, scanned


@kernel
def _take(source: Ints, used: Mask, slots: Longs, target: Ints) -> None:
    for column in range(len(used)):
        if used[column]:
            for k in range(len(slots)):
                target[column, k] = source[column, slots[k]]


@direct
def _retire(ints: Ints, used: Mask, optional: int, top: int, high: int) -> None:
    """Let the optional columns that no live object needs go idle again."""
    for column in range(optional, len(used)):
        if used[column]:
            slot = 0
            while slot < top and ints[column, slot] == 0:
                slot += 1
            if slot == top:
                fill(ints[column, top:high], 0)
                used[column] = False


@inlined
def _scramble(value: np.uint64) -> np.uint64:
    value = (value + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ value >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return value ^ value >> np.uint64(32) | np.uint64(1)


@direct
def _digest(ints: Ints, used: Mask, alive: Mask, top: int, scratch: Ints) -> np.uint64:
    """The sum of every cell, times odd weights for its column and for its rank among the living.

    So a hole or an idle column adds nothing.
    """
    total, rank, weights = np.uint64(0), np.uint64(0), scratch.view(np.uint32)
    for block in range(0, top, BLOCK):
        flags = alive[block : min(block + BLOCK, top)]
        for i in range(len(flags)):
            weights[i] = rank
            rank += np.uint64(flags[i])
        for i in range(len(flags)):  # apart from the counting, so that it is vectorised
            weights[i] = np.uint32(_scramble(np.uint64(weights[i]))) * np.uint32(flags[i])
        for column in range(len(used)):
            if used[column]:
                cells, part = ints[column, block:].view(np.uint32), np.uint64(0)
                for i in range(len(flags)):
                    part += np.uint64(cells[i]) * np.uint64(weights[i])
                total += part * _scramble(np.uint64(column << 40))
    return total + rank
