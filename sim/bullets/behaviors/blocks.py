"""The kernel that takes one behavior's loop over the pool, a block of bullets at a time."""

import numpy as np

from ...core.anchors import locate
from ...core.jit.extending import call
from ...core.kernel import Bytes, Doubles, Floats, Ints, Longs, Mask, inlined, kernel
from ...core.pool import View, fill, search
from .. import columns as c
from .bullet import ACTIVE, ARGUMENTS, BLOCK, CROWD, FRAME, SEED, mixed
from .crowd import SUMS, cell_of

ROW_BITS = 22
"""A binding is its program's number, and then so many bits for its row of arguments."""
ROW_MASK = (1 << ROW_BITS) - 1
RANDOM, SHIFTS, SIZES = 1, 2, 4
"""Bits for what a loop needs or does."""
RAISED = -2
TURN = 16 * BLOCK
"""Threads take this many slots in turn, since a behavior's bullets are often all together."""


@kernel
def follow_enemies(arguments: Doubles, anchors: Ints, enemies: View) -> None:
    """Bring the places of the enemies among the arguments up to date."""
    for row in range(len(anchors)):
        for k in range(anchors.shape[1]):
            if anchors[row, k]:
                slot, x, y = locate(anchors[row, k], enemies, enemies)
                if slot >= 0:
                    arguments[row, k], arguments[row, k + 1] = x, y


@inlined
def _mark(
    bindings: Ints, alive: Bytes, wakes: Ints, number: int, now: int, active: Doubles
) -> tuple[bool, int, int]:
    """Fill `active`. Gives whether the program has any of these bullets, and then the bits that
    all of the active ones' bindings have, and that any has."""
    members, all_have, any_has = np.int32(0), np.int32(-1), np.int32(0)
    for i in range(len(bindings)):
        ours = np.int32(np.int32(bindings[i] >> ROW_BITS) == np.int32(number)) & np.int32(alive[i])
        awake = np.int32(np.int32(ours) & np.int32(wakes[i] <= np.int32(now)))
        members = np.int32(members | ours)
        all_have = np.int32(all_have & (bindings[i] | np.int32(awake - 1)))
        any_has = np.int32(any_has | bindings[i] & np.int32(-awake))
        active[i] = awake
    return bool(members), int(all_have), int(any_has)


@inlined
def _spread_arguments(bindings: Ints, arguments: Doubles, scratch: Doubles) -> None:
    last, start = len(arguments) - 1, 0  # another program's bullet may have a higher row
    while start < len(bindings):
        stop = start + 1
        while stop < len(bindings) and bindings[np.uint32(stop)] == bindings[np.uint32(start)]:
            stop += 1
        for k in range(arguments.shape[1]):
            value = arguments[min(bindings[start] & ROW_MASK, last), k]
            fill(scratch[ARGUMENTS + k, start:stop], value)
        start = stop


@inlined
def _greatest(values: Floats, alive: Bytes) -> int:
    """Rounded up, since LLVM will not vectorise a maximum of floats."""
    most = np.int32(0)
    for i in range(len(values)):
        value = np.int32(abs(values[i]) + np.float32(0.999))
        most = max(most, np.int32(value * np.int32(alive[i])))
    return int(most)


@kernel
def run_blocks(
    loop: int,
    number: int,
    needs: int,
    serials: tuple[int, int],
    cells: Floats,
    used: Mask,
    alive: Mask,
    serial: Longs,
    top: int,
    part: int,
    parts: int,
    arguments: Doubles,
    crowd: Doubles,
    crowd_frame: Doubles,
    salt: int,
    setting: Doubles,
    scratch: Doubles,
) -> tuple[int, int, int, int, int]:
    """Run program `number`, whose loop is at an address, on every so-manyth turn of the slots.

    Gives whether it has any bullets, bounds on how far one was shifted and on their sizes less 1,
    the start of the block in which it failed or -1, and what the loop gave there.
    """
    ints, now = cells.view(np.int32), int(setting[FRAME])
    members = shift = swell = filled_for = 0
    first = search(serial, 0, top, serials[0])
    for start in range(first & -BLOCK, search(serial, first, top, serials[1] + 1), BLOCK):
        if parts > 1 and start // TURN % parts != part:
            continue
        stop = min(start + BLOCK, top)
        bindings, living = ints[c.BINDING, start:stop], alive[start:stop].view(np.uint8)
        wakes = ints[c.WAKES, start if used[c.WAKES] else 0 :]
        some, binding, bits = _mark(bindings, living, wakes, number, now, scratch[ACTIVE])
        members |= some
        if not bits:
            continue
        if binding != bits:
            _spread_arguments(bindings, arguments, scratch)
            filled_for = 0
        elif binding != filled_for:
            for k in range(arguments.shape[1]):
                fill(scratch[ARGUMENTS + k], arguments[binding & ROW_MASK, k])
            filled_for = binding
        if needs & RANDOM:
            own, seeds = serial[start:stop], scratch[SEED]
            for i in range(len(own)):
                seeds[i] = mixed(mixed(own[i] + salt & 0xFFFF_FFFF) ^ now)
        if len(crowd):
            x, y = cells[c.X, start:stop], cells[c.Y, start:stop]
            for i in range(len(x)):
                cell = crowd[cell_of(crowd, crowd_frame, x[i], y[i])]
                for k in range(SUMS):
                    scratch[CROWD + k, i] = cell[k]
        bad = call(loop, (cells, scratch, setting, start, stop - start), RAISED)
        if bad != -1:
            return members, shift, swell, start, bad
        if needs & SHIFTS:
            across, up = cells[c.SHIFT_X, start:stop], cells[c.SHIFT_Y, start:stop]
            shift = max(shift, _greatest(across, living) + _greatest(up, living))
        if needs & SIZES:
            swell = max(swell, _greatest(cells[c.SWELL, start:stop], living))
    return members, shift, swell, -1, -1


@kernel
def mark_rows(bindings: Ints, alive: Mask, number: int, live: Mask) -> None:
    """Mark the rows of a program's arguments that live bullets have."""
    for i in range(len(bindings)):
        if alive[i] and bindings[i] >> ROW_BITS == number:
            live[bindings[i] & ROW_MASK] = True
