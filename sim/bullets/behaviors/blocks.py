"""The kernel that takes one behavior's loop over the pool, a block of bullets at a time."""

import numpy as np

from ...core import jit
from ...core.anchors import locate
from ...core.kernel import Doubles, Floats, Ints, Longs, Mask, inlined, kernel
from ...core.pool import View
from .. import columns as c
from .bullet import ACTIVE, ARGUMENTS, BLOCK, CROWD, FRAME, SEED, mixed
from .crowd import SUMS, cell_of

ROW_BITS = 22
"""A binding is its program's number, and then so many bits for its row of arguments."""
ROW_MASK = (1 << ROW_BITS) - 1
RANDOM, SHIFTS, SIZES = 1, 2, 4
"""Bits for what a loop needs or does."""
RAISED = -2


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
    bindings: Ints, alive: Mask, wakes: Ints, number: int, now: int, active: Doubles
) -> tuple[int, int, int]:
    """Fill `active`. Gives how many belong to the program, and the least and greatest active."""
    members, least, greatest = np.int32(0), np.int32(2**31 - 1), np.int32(0)
    for i in range(len(bindings)):
        member = alive[i] & (np.int32(bindings[i] >> ROW_BITS) == np.int32(number))
        awake = member & (wakes[i] <= np.int32(now))
        members = np.int32(members + np.int32(member))
        least = min(least, bindings[i] if awake else np.int32(2**31 - 1))
        greatest = max(greatest, bindings[i] if awake else np.int32(0))
        active[i] = 1.0 if awake else 0.0
    return int(members), int(least), int(greatest)


@inlined
def _spread_arguments(bindings: Ints, arguments: Doubles, scratch: Doubles) -> None:
    last = np.uint32(len(arguments) - 1)  # another program's bullet may have a higher row
    for k in range(arguments.shape[1]):
        out = scratch[ARGUMENTS + k]
        for i in range(len(bindings)):
            out[i] = arguments[min(np.uint32(bindings[i] & ROW_MASK), last), k]


@inlined
def _greatest(values: Floats, alive: Mask) -> int:
    """Rounded up, since LLVM will not vectorise a maximum of floats."""
    most = np.int32(0)
    for i in range(len(values)):
        most = max(
            most, np.int32(np.int32(abs(values[i]) + np.float32(0.999)) * np.int32(alive[i]))
        )
    return int(most)


@kernel
def run_blocks(
    loop: int,
    number: int,
    needs: int,
    cells: Floats,
    used: Mask,
    alive: Mask,
    serial: Longs,
    first: int,
    top: int,
    arguments: Doubles,
    crowd: Doubles,
    crowd_frame: Doubles,
    salt: int,
    setting: Doubles,
    scratch: Doubles,
) -> tuple[int, int, int, int, int]:
    """Run program `number`, whose loop is at an address, on the slots from `first` up to `top`.

    Gives how many bullets it has, bounds on how far one was shifted and on their sizes less 1, the
    start of the block in which it failed or -1, and what the loop gave there.
    """
    ints, now = cells.view(np.int32), int(setting[FRAME])
    members = shift = swell = filled_for = 0
    for start in range(first, top, BLOCK):
        stop = min(start + BLOCK, top)
        bindings, living = ints[c.BINDING, start:stop], alive[start:stop]
        wakes = ints[c.WAKES, start if used[c.WAKES] else 0 :]
        count, least, greatest = _mark(bindings, living, wakes, number, now, scratch[ACTIVE])
        members += count
        if not greatest:
            continue
        if least != greatest:
            _spread_arguments(bindings, arguments, scratch)
            filled_for = 0
        elif least != filled_for:
            for k in range(arguments.shape[1]):
                scratch[ARGUMENTS + k, :] = arguments[least & ROW_MASK, k]
            filled_for = least
        if needs & RANDOM:
            serials, seeds = serial[start:stop], scratch[SEED]
            for i in range(len(serials)):
                seeds[i] = mixed(mixed(serials[i] + salt & 0xFFFF_FFFF) ^ now)
        if len(crowd):
            x, y = cells[c.X, start:stop], cells[c.Y, start:stop]
            for i in range(len(x)):
                cell = crowd[cell_of(crowd, crowd_frame, x[i], y[i])]
                for k in range(SUMS):
                    scratch[CROWD + k, i] = cell[k]
        bad = jit.call(loop, (cells, scratch, setting, start, stop - start), RAISED)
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
