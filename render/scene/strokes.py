"""Kernels that draw lines with a width: lasers, their warnings and their hitboxes."""

import math

import numpy as np

from curtainfire.sim.core.kernel import Floats, Mask, inlined, kernel
from curtainfire.sim.core.trig import heading
from curtainfire.sim.lasers import laser_pool as la

from ..art.props import BEAM_SOLID
from ..paint.atlas import built_in
from ..paint.drawlist import Styles, put, style

Ends = tuple[float, float, float, float]
"""The x and y of the front, then of the back."""

HALF_WIDTH = 1.1 * la.CORE / BEAM_SOLID
"""As a share of the girth. The picture's solid part is a tenth wider than the hitbox."""
SHORTEST = 6.0
"""Closer nodes of a trail are skipped."""
_BEAM, _CAP, _LINE, _FLASH, _BOX, _ARCH = map(
    built_in, ("beam", "cap", "line", "flash", "box", "arch")
)


@inlined
def _direction(ends: Ends) -> tuple[float, float, float]:
    """The heading from back to front, and the length."""
    dx, dy = ends[0] - ends[2], ends[1] - ends[3]
    length = math.sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length, length) if length else (1.0, 0.0, 0.0)


@inlined
def _bar(
    ends: Ends, half: float, overlap: float
) -> tuple[float, float, float, float, float, float]:
    """The shape between two points, which reaches `overlap` beyond the front."""
    cos, sin, length = _direction(ends)
    along = (length + overlap) / 2
    return ends[2] + cos * along, ends[3] + sin * along, cos, sin, along, half


@inlined
def _tip(ends: Ends, half: float, front: bool) -> tuple[float, float, float, float, float, float]:
    """The shape of the round end at the front, or the back."""
    cos, sin, _ = _direction(ends)
    x, y, cos, sin = (ends[0], ends[1], cos, sin) if front else (ends[2], ends[3], -cos, -sin)
    return x + cos * half / 2, y + sin * half / 2, cos, sin, half / 2, half


@kernel
def capsule(
    shapes: Floats, styles: Styles, n: int, ends: Ends, half: float, bar: int, tip: int, color: int
) -> int:
    n = put(shapes, styles, n, _bar(ends, half, 0.0), style(bar, color, 1.0, 0.0))
    for front in (True, False):
        n = put(shapes, styles, n, _tip(ends, half, front), style(tip, color, 1.0, 0.0))
    return n


@inlined
def _node(cells: Floats, i: int, k: int) -> tuple[float, float]:
    return np.float64(cells[la.NODE + 2 * k, i]), np.float64(cells[la.NODE + 2 * k + 1, i])


@inlined
def _straight(cells: Floats, i: int, kind: int, lag: float) -> Ends:
    """Where a beam or a bolt was, `lag` of a frame ago."""
    ends = (*_node(cells, i, 0), *_node(cells, i, 1))
    cos, sin, length = _direction(ends)
    if kind == la.BOLT:
        front = lag * cells[la.SPEED, i]
        back = front if length >= cells[la.LENGTH, i] - 0.01 else 0.0
        return (
            ends[0] - cos * front,
            ends[1] - sin * front,
            ends[2] - cos * back,
            ends[3] - sin * back,
        )
    cos, sin = heading(cells[la.ANGLE, i] - lag * cells[la.TURN, i])
    return ends[2] + cos * length, ends[3] + sin * length, ends[2], ends[3]


@inlined
def _trail(
    shapes: Floats,
    styles: Styles,
    n: int,
    cells: Floats,
    i: int,
    half: float,
    lag: float,
    bar: int,
    tip: int,
    color: int,
) -> int:
    """A chain of bars, each reaching far enough into the one before to close the bend."""
    count = cells[la.COUNT].view(np.int32)[i]
    (x, y), (next_x, next_y) = _node(cells, i, 0), _node(cells, i, min(1, count - 1))
    x, y = x + lag * (next_x - x), y + lag * (next_y - y)
    last_cos = last_sin = 0.0
    bars, tips = style(bar, color, 1.0, 0.0), style(tip, color, 1.0, 0.0)
    for k in range(1, count):
        ends = (x, y, *_node(cells, i, k))
        cos, sin, length = _direction(ends)
        if length < SHORTEST and k < count - 1:
            continue
        width = half * la.taper(la.TRAIL, k - 1, count)
        bend = abs(cos * last_sin - sin * last_cos)
        if cos * last_cos + sin * last_sin < 0.8:  # the head, or a corner
            bend, n = 0.0, put(shapes, styles, n, _tip(ends, width, True), tips)
        n = put(shapes, styles, n, _bar(ends, width, bend * width), bars)
        if k == count - 1:
            n = put(shapes, styles, n, _tip(ends, width, False), tips)
        x, y, last_cos, last_sin = ends[2], ends[3], cos, sin
    return n


@kernel
def put_lasers(
    shapes: Floats,
    styles: Styles,
    n: int,
    cells: Floats,
    alive: Mask,
    now: int,
    lag: float,
    hitbox: int,
) -> int:
    """Up to two sprites for each node. With a colour as `hitbox`, and not -1, draws hitboxes."""
    ints = cells.view(np.int32)
    share, bar, tip = (HALF_WIDTH, _BEAM, _CAP) if hitbox < 0 else (la.CORE, _BOX, _ARCH)
    for i in range(len(alive)):
        if not alive[i] or ints[la.COUNT, i] < 2:
            continue
        kind, half = ints[la.KIND, i], share * cells[la.GIRTH, i]
        color = ints[la.COLOR, i] if hitbox < 0 else hitbox
        if kind == la.TRAIL:
            n = _trail(shapes, styles, n, cells, i, half, lag, bar, tip, color)
        elif half > 0:
            n = capsule(shapes, styles, n, _straight(cells, i, kind, lag), half, bar, tip, color)
        elif hitbox < 0:
            ends = _straight(cells, i, kind, 0.0)
            near = 1 - min(max(ints[la.WAKES, i] - now, 0), 30) / 30
            line = style(_LINE, color, 0.45 + 0.4 * near, 0.0)
            n = put(shapes, styles, n, _bar(ends, 1.2, 0.0), line)
            half = cells[la.FULL_WIDTH, i] * (0.5 + near / 2)
            muzzle = (ends[2], ends[3], 1.0, 0.0, half, half)
            n = put(shapes, styles, n, muzzle, style(_FLASH, color, 0.7, 0.0))
    return n
