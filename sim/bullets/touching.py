"""Which of one set of hitboxes overlap those of another, through a grid.

The smaller set is entered in every cell from which a bullet could touch it. Each bullet of the
larger then looks in one cell, so the time grows with the sum of the two, not their product.
"""

from typing import Any

import numpy as np

from ..core.geometry import between_squared, gap_squared
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, inlined, kernel
from ..core.pool import fill
from . import columns as c
from .bullet_pool import BulletPool
from .contact import centre_line, delay_left, hitbox

RADIUS, SLOT, WIDTH = 4, 5, 6
"""A capsule is a row of x and y for each end, its radius, and its bullet's slot or -1."""
MOST_CELLS = 256
"""Along the field's longer side."""
RUN = 256
"""Neighbouring slots whose cells are worked out together."""


def capsules(pool: BulletPool, slots: Longs) -> Doubles:
    """The hitboxes of some bullets. A delayed one has none, and a radius of minus infinity."""
    rows, looks = np.empty((len(slots), WIDTH)), pool.arena.looks.table
    _capsules(pool.cells, pool.used, looks, slots, pool.arena.frame, rows)
    return rows


def overlaps(
    pool: BulletPool, slots: Longs, others: Doubles, room: float, mark_others: bool
) -> Mask:
    """For each bullet in `slots`, whether it touches any of `others`; or the other way round."""
    marks = np.zeros(len(others) if mark_others else len(slots), np.bool_)
    if len(others) and len(slots):
        (width, height), reach = pool.arena.size, pool.reach() + room
        usual = max(others.item(len(others) // 2, RADIUS), 0)
        side = max(reach + usual, max(width, height) / MOST_CELLS)
        grid = np.empty((int(height / side) + 1, int(width / side) + 1), np.int32)
        chains = np.empty((16 * len(others), 2), np.int32)
        while (needed := _enter(others, reach, side, grid, chains)) > len(chains):
            chains = np.empty((needed, 2), np.int32)
        _probe(
            pool.cells, pool.used, pool.arena.looks.table, slots, pool.arena.frame,
            others, room, side, grid, chains, mark_others, marks, np.empty(RUN, np.int32),
        )  # fmt: skip
    return marks


@kernel
def _capsules(
    cells: Floats, used: Mask, looks: Doubles, slots: Longs, now: int, rows: Doubles
) -> None:
    ints = cells.view(np.int32)
    for k, slot in enumerate(slots):
        radius, stretch = hitbox(cells, ints, used, looks, slot)
        rows[k, 0], rows[k, 1], rows[k, 2], rows[k, 3] = centre_line(cells, slot, stretch)
        rows[k, RADIUS] = -np.inf if delay_left(ints, used, slot, now) else radius
        rows[k, SLOT] = slot


@inlined
def _cell(position: float, cells: int) -> int:
    """The cells at the rim also hold all that lies beyond them."""
    return int(min(max(position, 0.0), cells - 1.0))


@kernel
def _enter(rows: Doubles, reach: float, side: float, grid: Ints, chains: Ints) -> int:
    """Give each cell a chain of (capsule, next link). Gives the number of links that takes."""
    fill(grid.reshape(-1), -1)
    (lines, columns), count = grid.shape, 0
    for k in range(len(rows)):
        if rows[k, RADIUS] < 0:
            continue
        x0, y0, x1, y1 = rows[k, 0] / side, rows[k, 1] / side, rows[k, 2] / side, rows[k, 3] / side
        near = (rows[k, RADIUS] + reach) / side + 1e-6
        left, right = _cell(min(x0, x1) - near, columns), _cell(max(x0, x1) + near, columns)
        for line in range(_cell(min(y0, y1) - near, lines), _cell(max(y0, y1) + near, lines) + 1):
            for column in range(left, right + 1):
                gap = gap_squared(x0, y0, x1, y1, column + 0.5, line + 0.5)
                rim = not (0 < line < lines - 1 and 0 < column < columns - 1)
                if rim or gap <= (near + 0.71) * (near + 0.71):
                    if count < len(chains):
                        chains[count, 0], chains[count, 1] = k, grid[line, column]
                        grid[line, column] = count
                    count += 1
    return count


@inlined
def _place_in_grid(xs: Floats, ys: Floats, side: float, grid: Ints, out: Ints) -> None:
    (lines, columns), scale = grid.shape, 1 / side
    for i in range(len(xs)):
        line = np.int32(min(max(ys[i] * scale, 0.0), lines - 1.0))
        out[i] = line * np.int32(columns) + np.int32(min(max(xs[i] * scale, 0.0), columns - 1.0))


@kernel
def _probe(
    cells: Floats,
    used: Mask,
    looks: Doubles,
    slots: Longs,
    now: int,
    rows: Doubles,
    room: float,
    side: float,
    grid: Ints,
    chains: Ints,
    mark_rows: bool,
    marks: Mask,
    places: Ints,
) -> None:
    ints, xs, ys, heads = cells.view(np.int32), cells[c.X], cells[c.Y], grid.reshape(-1)
    first = stop = 0
    for k in range(len(slots)):
        slot: Any = np.uint32(slots[k])
        if slot >= stop:
            dense = slots[min(k + RUN // 8, len(slots) - 1)] < slot + RUN
            first, stop = slots[k], min(slot + (RUN if dense else 1), slots[-1] + 1)
            _place_in_grid(xs[first:stop], ys[first:stop], side, grid, places)
        cell = np.uint32(places[np.uint32(slot - first)])
        link, before = heads[cell], -1
        if link < 0 or delay_left(ints, used, slot, now):
            continue
        radius, stretch = hitbox(cells, ints, used, looks, slot)
        while link >= 0:
            other, after = chains[link, 0], chains[link, 1]
            ends = rows[other, 0], rows[other, 1], rows[other, 2], rows[other, 3]
            gap, reach = gap_squared(*ends, xs[slot], ys[slot]), rows[other, RADIUS] + radius + room
            if stretch and gap <= (reach + stretch) * (reach + stretch):
                gap = between_squared(ends, centre_line(cells, slot, stretch))
            if gap <= reach * reach and rows[other, SLOT] != slot:
                marks[other if mark_rows else k] = True
                if not mark_rows:
                    break
            if not (mark_rows and marks[other]):
                before = link
            elif before < 0:  # a marked capsule leaves the chain, so that a crowd stays cheap
                heads[cell] = after
            else:
                chains[before, 1] = after
            link = after
