"""The fixed memory of a world's BulletML threads, and the kernels that hand it out.

A thread is a row of `threads` that never moves. The roster lists the threads, oldest first: the
frame in which each is `due`, and its row and bullet in `roster`. A frame reads only `due`, and
nobody is told when a bullet dies: a sweep now and then frees the threads that are left over.
The threads' stacks are linked lists of `cells`, so a deep one costs the others nothing.
"""

import numpy as np

from curtainfire.sim.core.kernel import Doubles, Ints, Longs, Mask, direct, inlined, kernel

Memory = tuple[Doubles, Doubles, Ints, Longs, Longs]
"""The threads, the cells, `due`, the roster and the counters."""

# A thread's row. The emitter's threads share the body in the first one's row.
PC, CLOCK, LAST_DIR, LAST_SPEED, RANK, RAND = range(6)
"""The two LASTs are NaN until they are set, and RAND is NaN unless it is fixed."""
DIR, SPEED, AX, AY = range(6, 10)
"""The body, in BulletML's terms: degrees clockwise from up, and AY downwards."""
RAMPS = 10
START, SPAN, FROM, TO, RAMP_SIZE = range(5)
"""From RAMPS on is a ramp for each of the body's values. A SPAN of 0 is no ramp."""
DEPTH, BORN, X, Y, ANCHOR, RUNNING = range(26, 32)
"""DEPTH is the size of its stack. BORN copies its bullet's, so that a pause is noticed. The rest
are for an emitter: its place, or the serial of its enemy, and how many of its threads go on."""
STACK, BODY, SLOT, WIDTH = range(32, 36)
"""Where things are: the top cell, the body's row, and the bullet's slot when last seen."""
STOPPED = -1
"""The PC of a thread of an emitter that is gone."""

# The roster.
ROW, BULLET = range(2)
EMITTER = -1
"""In place of a bullet's serial."""
NEVER = 2**31 - 1

# A cell. Cell 0 is never used, and ends each list.
VALUE, BELOW = range(2)

# The counters.
LISTED, ROWS_SEEN, FREE_CELL, CELLS_SEEN, CELLS_HELD, DRIFTING, RANDOM = range(7)
FIRED, VANISHED, ENDED, WORK, FAULT, FAULT_PC, COUNTERS = range(7, 14)
"""What happened in this frame."""


@inlined
def push(cells: Doubles, counters: Longs, stack: int, value: float) -> int:
    """The stack with `value` on top."""
    cell = int(counters[FREE_CELL])
    if cell:
        counters[FREE_CELL] = cells[cell, BELOW]
    else:
        counters[CELLS_SEEN] = cell = counters[CELLS_SEEN] + 1
    counters[CELLS_HELD] += 1
    cells[cell, VALUE], cells[cell, BELOW] = value, stack
    return cell


@inlined
def pop(cells: Doubles, counters: Longs, stack: int) -> int:
    """The stack without its top."""
    below = int(cells[stack, BELOW])
    cells[stack, BELOW], counters[FREE_CELL] = counters[FREE_CELL], stack
    counters[CELLS_HELD] -= 1
    return below


@inlined
def release(cells: Doubles, counters: Longs, stack: int) -> None:
    while stack:
        stack = pop(cells, counters, stack)


@direct
def enlist(memory: Memory, bullet: int, pc: int, frame: int, rank: float, rand: float) -> int:
    """The row of a new thread that first runs in `frame`. There must be room."""
    threads, _, due, roster, counters = memory
    place = counters[LISTED]
    counters[LISTED] += 1
    if place == counters[ROWS_SEEN]:  # the roster's spare places hold the rows that were freed
        roster[place, ROW] = place
        counters[ROWS_SEEN] += 1
    row = int(roster[place, ROW])
    due[place], roster[place, BULLET] = frame, bullet
    thread = threads[row]
    for column in range(WIDTH):
        thread[column] = 0
    thread[PC], thread[CLOCK], thread[BODY] = pc, frame, row
    thread[RANK], thread[RAND] = rank, rand
    thread[LAST_DIR] = thread[LAST_SPEED] = np.nan
    return row


@direct
def sweep(memory: Memory, serial: Longs, alive: Mask, top: int) -> None:
    """Free the threads that are over, or whose bullet or emitter is gone."""
    threads, cells, due, roster, counters = memory
    kept = slot = 0
    for place in range(counters[LISTED]):
        row, bullet = roster[place, ROW], roster[place, BULLET]
        if bullet == EMITTER:
            needed = threads[row, PC] != STOPPED
        else:
            while slot < top and serial[slot] < bullet:
                slot += 1
            needed = due[place] != NEVER and slot < top and serial[slot] == bullet and alive[slot]
        if needed:
            roster[place, ROW] = roster[kept, ROW]
            roster[kept, ROW], roster[kept, BULLET], due[kept] = row, bullet, due[place]
            kept += 1
        else:
            release(cells, counters, int(threads[row, STACK]))
    counters[LISTED] = kept


@inlined
def scramble(bits: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inlined
def draw(counters: Longs) -> float:
    """The next `$rand`, from 0 up to 1."""
    state = np.uint64(counters[RANDOM]) + np.uint64(0x9E3779B97F4A7C15)
    counters[RANDOM] = np.int64(state)
    return float(scramble(state) >> np.uint64(11)) / 2.0**53


@kernel
def digest(memory: Memory) -> np.uint64:
    """A hash of the listed threads, whatever rows and cells they lie in."""
    threads, cells, due, roster, counters = memory
    total = np.uint64(counters[RANDOM])
    thread_bits, cell_bits = threads.view(np.uint64), cells.view(np.uint64)
    for place in range(counters[LISTED]):
        row, mixed = roster[place, ROW], np.uint64(due[place])
        for column in range(STACK):
            mixed = mixed * np.uint64(0x9E3779B97F4A7C15) + thread_bits[row, column]
            mixed ^= mixed >> np.uint64(32)
        cell = int(threads[row, STACK])
        while cell:
            mixed, cell = scramble(mixed + cell_bits[cell, VALUE]), int(cells[cell, BELOW])
        total = scramble(total + mixed)
    return total
