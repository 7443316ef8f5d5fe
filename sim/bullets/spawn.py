"""Where every bullet is born: `spawn` expands rows, each of which is an even fan from one point.

A `fire` with plain numbers is one row. One with arrays is a blank row, whose options are then set.
BulletML makes a row for each bullet.
"""

import struct
from typing import Any

import numpy as np

from ..core.arena import HEIGHT, MARGIN, WIDTH
from ..core.geometry import outside
from ..core.kernel import Doubles, Floats, Longs, Mask, direct, inlined, kernel
from ..core.pool import claim, fill
from ..core.trig import bearing, heading
from . import columns as c

QUEUE_ROWS = 512
FIELDS = 17
COUNT, X, Y, ANGLE, STEP, AIM, AIM_X, AIM_Y, SPEED, ACCEL, LIMIT, TURN = range(12)
BORN, LIFE, LOOK, COLOR, RADIUS = range(12, FIELDS)
ROW = struct.Struct(f"{FIELDS}d")


@inlined
def _starts_outside(x: Any, y: Any, arena: Doubles) -> bool:
    """Such a bullet is SPARED, so that it is not culled before it comes in."""
    x, y = np.float32(x), np.float32(y)
    return outside(x, y, arena[WIDTH], arena[HEIGHT], arena[MARGIN])


@kernel
def place(
    cells: Floats, arena: Doubles, start: int, stop: int, x: Doubles, y: Doubles, angle: Doubles
) -> None:
    """Give the new bullets of a blank row their own places and headings."""
    own_x, own_y = cells[c.X, start:stop], cells[c.Y, start:stop]
    dx, dy = cells[c.DX, start:stop], cells[c.DY, start:stop]
    flags = cells[c.FLAGS, start:stop].view(np.int32)
    for i in range(len(dx)):
        own_x[i], own_y[i] = x[i], y[i]
        flags[i] = c.SPARED * _starts_outside(x[i], y[i], arena)
    for i in range(len(dx)):
        dx[i], dy[i] = heading(angle[i])


@inlined
def _wake(table: Any, used: Mask, column: int, start: int, stop: int, value: float) -> None:
    fill(table[column, start:stop], value)
    used[column] = True


@direct
def spawn(
    cells: Floats,
    used: Mask,
    alive: Mask,
    serial: Longs,
    queue: Doubles,
    arena: Doubles,
    rows: int,
    top: int,
    issued: int,
    now: int,
) -> None:
    """Fill the slots that the first `rows` of the queue reserved, which end at `top`."""
    ints = cells.view(np.int32)
    start = top
    for r in range(rows):
        start -= int(queue[r, COUNT])
    # The columns before ENDS are always written, and so need no zeros first.
    claim(ints[c.ENDS :], used[c.ENDS :], alive, serial, start, top, issued - (top - start))
    for r in range(rows):
        row = queue[r]
        stop = start + int(row[COUNT])
        fill(ints[c.BORN, start:stop], int(row[BORN]))
        if not row[COLOR]:  # it is blank
            start = stop
            continue
        x, y, angle, step = row[X], row[Y], row[ANGLE], row[STEP]
        if row[AIM]:
            angle += bearing(row[AIM_X] - x, row[AIM_Y] - y)
        dx, dy = cells[c.DX, start:stop], cells[c.DY, start:stop]
        if step:
            for i in range(len(dx)):
                dx[i], dy[i] = heading(angle + step * i)
        else:
            cos, sin = heading(angle)
            fill(dx, cos)
            fill(dy, sin)
        for column, field in ((c.X, X), (c.Y, Y), (c.SPEED, SPEED)):
            fill(cells[column, start:stop], row[field])
        for column, field in ((c.LOOK, LOOK), (c.COLOR, COLOR)):
            fill(ints[column, start:stop], int(row[field]))
        if _starts_outside(x, y, arena):
            fill(ints[c.FLAGS, start:stop], c.SPARED)
        if row[LIFE]:
            fill(ints[c.ENDS, start:stop], int(row[BORN] + row[LIFE]))
        if row[BORN] > now:
            _wake(ints, used, c.WAKES, start, stop, int(row[BORN]))
        if row[ACCEL]:
            _wake(cells, used, c.ACCEL, start, stop, row[ACCEL])
            _wake(cells, used, c.LIMIT, start, stop, row[LIMIT])
        if row[TURN]:
            cos, sin = heading(row[TURN])
            _wake(cells, used, c.TURN_COS, start, stop, cos - 1)
            _wake(cells, used, c.TURN_SIN, start, stop, sin)
        if row[RADIUS]:
            _wake(cells, used, c.RADIUS, start, stop, row[RADIUS])
        start = stop
