"""Kernels that draw lines with a width: lasers and their warnings."""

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
THINNEST = 2.2
"""The least half width of the picture, so that whatever can hit can be seen."""
SHORTEST = 6.0
"""Closer nodes of a trail are skipped."""
HARMLESS_ALPHA = 0.4
"""A harmless bullet or laser is never more opaque, so it differs in any colour vision."""
WARNING_FRAMES = 45
"""Over these last frames of a warning, its band widens to the laser's own width."""
_BEAM, _CAP, _LINE, _FLASH, _BAND = map(built_in, ("beam", "cap", "line", "flash", "box"))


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
    shapes: Floats,
    styles: Styles,
    n: int,
    ends: Ends,
    half: float,
    bar: int,
    tip: int,
    color: int,
    alpha: float,
) -> int:
    n = put(shapes, styles, n, _bar(ends, half, 0.0), style(bar, color, alpha, 0.0))
    for front in (True, False):
        n = put(shapes, styles, n, _tip(ends, half, front), style(tip, color, alpha, 0.0))
    return n


@inlined
def _node(cells: Floats, i: int, k: int) -> tuple[float, float]:
    return np.float64(cells[la.NODE + 2 * k, i]), np.float64(cells[la.NODE + 2 * k + 1, i])


@inlined
def _straight(cells: Floats, i: int, kind: int, lag: float) -> Ends:
    """Where a beam or a bolt was, `lag` of a frame ago."""
    ends = (*_node(cells, i, 0), *_node(cells, i, 1))
    _, _, length = _direction(ends)
    back_x, back_y = lag * cells[la.WENT_X, i], lag * cells[la.WENT_Y, i]
    if kind == la.BOLT:
        tail = 1.0 if length >= cells[la.LENGTH, i] - 0.01 else 0.0
        return ends[0] - back_x, ends[1] - back_y, ends[2] - tail * back_x, ends[3] - tail * back_y
    cos, sin = heading(cells[la.ANGLE, i] - lag * cells[la.TURNED, i])
    x, y, length = ends[2] - back_x, ends[3] - back_y, np.float64(cells[la.LENGTH, i])
    return x + cos * length, y + sin * length, x, y


@inlined
def _trail(
    shapes: Floats,
    styles: Styles,
    n: int,
    cells: Floats,
    i: int,
    half: float,
    lag: float,
    thinnest: float,
    color: int,
    alpha: float,
) -> int:
    """A chain of bars, each reaching far enough into the one before to close the bend."""
    count = cells[la.COUNT].view(np.int32)[i]
    (x, y), (next_x, next_y) = _node(cells, i, 0), _node(cells, i, min(1, count - 1))
    if next_x < np.inf:
        x, y = x + lag * (next_x - x), y + lag * (next_y - y)
    last_cos = last_sin = 0.0
    bars, tips = style(_BEAM, color, alpha, 0.0), style(_CAP, color, alpha, 0.0)
    for k in range(1, count):
        ends = (x, y, *_node(cells, i, k))
        if la.is_gap(ends):
            x, y, last_cos, last_sin = ends[2], ends[3], 0.0, 0.0
            continue
        cos, sin, length = _direction(ends)
        last = k == count - 1 or _node(cells, i, k + 1)[0] == np.inf
        if length < SHORTEST and not last:
            continue
        width = max(half * la.taper(la.TRAIL, k - 1, count), thinnest)
        bend = abs(cos * last_sin - sin * last_cos)
        if cos * last_cos + sin * last_sin < 0.8:  # the head, or a corner
            bend, n = 0.0, put(shapes, styles, n, _tip(ends, width, True), tips)
        n = put(shapes, styles, n, _bar(ends, width, bend * width), bars)
        if last:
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
    zoom: float,
    pulses: bool,
) -> int:
    """Up to three sprites for each node. A beam is drawn in every frame in which it could hit."""
    ints, thinnest = cells.view(np.int32), THINNEST * zoom
    for i in range(len(alive)):
        if not (alive[i] or la.just_closed(cells, i, now - 1)) or ints[la.COUNT, i] < 2:
            continue
        kind, color, alpha = ints[la.KIND, i], ints[la.COLOR, i], 1.0 - cells[la.FADE, i]
        alpha = min(alpha, HARMLESS_ALPHA) if ints[la.HARMLESS, i] else alpha
        half = max(HALF_WIDTH * cells[la.GIRTH, i], thinnest)
        if kind == la.TRAIL:
            n = _trail(shapes, styles, n, cells, i, half, lag, thinnest, color, alpha)
        elif cells[la.GIRTH, i] > 0:
            ends = _straight(cells, i, kind, lag)
            n = capsule(shapes, styles, n, ends, half, _BEAM, _CAP, color, alpha)
        else:
            ends = _straight(cells, i, kind, 0.0)
            left = max(ints[la.WAKES, i] - now + lag, 0.0)
            near = 1 - min(left / WARNING_FRAMES, 1.0)
            pulse = 0.5 + 0.5 * math.cos(left * math.tau / 20) if pulses else 0.6
            half = 1.5 * zoom + near * max(cells[la.FULL_WIDTH, i] / 2 - 1.5 * zoom, zoom)
            band = style(_BAND, color, alpha * (0.2 + 0.25 * near + 0.3 * pulse), 0.0)
            n = put(shapes, styles, n, _bar(ends, half, 0.0), band)
            line = style(_LINE, color, alpha * (0.6 + 0.4 * pulse), 0.0)
            n = put(shapes, styles, n, _bar(ends, 1.4 * zoom, 0.0), line)
            half = cells[la.FULL_WIDTH, i] * (0.5 + near / 2)
            muzzle = (ends[2], ends[3], 1.0, 0.0, half, half)
            n = put(shapes, styles, n, muzzle, style(_FLASH, color, alpha * 0.7, 0.0))
    return n
