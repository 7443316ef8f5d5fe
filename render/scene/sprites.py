"""Kernels that draw enemies and hitboxes. Each appends from `n`, and returns the new count.

`lag` is how far back from the end of the last frame to draw, from 0 to 1.
"""

import math

import numpy as np

from curtainfire.sim import hazards as h
from curtainfire.sim.actors import enemy_pool as e
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Floats, Mask, inlined, kernel
from curtainfire.sim.core.trig import heading

from ..art import NAMES
from ..paint.atlas import built_in
from ..paint.drawlist import Styles, put, style
from .strokes import capsule

PICTURE, FRAMES, EVERY, HALF, TURNS, FLAP, BEAT = range(7)
"""The columns of the table of looks. It shows FRAMES pictures from PICTURE on, for EVERY frames
each. TURNS is 0, or 1 to 4 for a picture that faces its heading and points right, up, left or
down. An enemy narrows by FLAP, at BEAT radians a frame."""
HURT_FRAMES = 8
BOSS_HALF = 40
"""An enemy at least this large stands on a sigil."""
HEAVY_HP = 20, 80
"""A smaller one with a built-in look wears a ring of armour for each of these that it still has."""

_SIGIL, _ARMOR, _CIRCLE, _BOX, _ARCH = map(built_in, ("sigil", "armor", "circle", "box", "arch"))
_BUILT_IN = len(NAMES)
HITBOX_COLOR = NAMED["lime"]


@inlined
def picture_at(looks: Doubles, look: int, age: int) -> int:
    """The picture that a look shows in something's frame `age`, which is 1 when first seen."""
    first, frames = int(looks[look, PICTURE]), int(looks[look, FRAMES])
    return first + max(age - 1, 0) // int(looks[look, EVERY]) % frames if frames > 1 else first


@kernel
def put_enemies(
    shapes: Floats,
    styles: Styles,
    n: int,
    cells: Floats,
    alive: Mask,
    looks: Doubles,
    now: int,
    lag: float,
    flashes: bool,
) -> int:
    """Up to four sprites each. They bob, flap, lean into their way, and light up when hurt."""
    ints = cells.view(np.int32)
    for i in range(len(alive)):
        if not alive[i]:
            continue
        look, color, age = ints[e.LOOK, i], ints[e.COLOR, i], now - ints[e.BORN, i] - lag
        went_x, went_y = cells[e.X, i] - cells[e.LAST_X, i], cells[e.Y, i] - cells[e.LAST_Y, i]
        x, y, half = cells[e.X, i] - lag * went_x, cells[e.Y, i] - lag * went_y, looks[look, HALF]
        if half >= BOSS_HALF:
            cos, sin = heading(0.4 * age)
            size = half * 1.5 * min(age / 40, 1.0)
            packed = style(_SIGIL, color, 0.3 - 0.3 * cells[e.FADE, i], 1.0)
            n = put(shapes, styles, n, (x, y, cos, sin, size, size), packed)
        elif looks[look, PICTURE] < _BUILT_IN and cells[e.HP, i] < np.inf:
            for ring in range(len(HEAVY_HP)):
                left = 4 * cells[e.HP, i] / HEAVY_HP[ring] - 3
                if left > 0:
                    cos, sin = heading((0.9 - 1.5 * ring) * age)
                    size = half * (1.3 + 0.4 * ring) * min(0.5 + age / 40, 1.0)
                    packed = style(_ARMOR, color, min(left, 1.0) * (1 - cells[e.FADE, i]), 0.0)
                    n = put(shapes, styles, n, (x, y, cos, sin, size, size), packed)
        beat = looks[look, FLAP] * (1 - math.cos(age * looks[look, BEAT])) / 2
        cos, sin = heading(min(max(-4.0 * went_x, -12.0), 12.0))
        shape = (x, y + 2 * math.sin(age / 18), cos, sin, half * (1 - beat), half * (1 + beat / 5))
        picture, alpha = picture_at(looks, look, now - ints[e.BORN, i]), 1.0 - cells[e.FADE, i]
        n = put(
            shapes, styles, n, shape, style(picture, color, alpha * min(0.5 + age / 16, 1), 0.0)
        )
        hurt = 1 - (now - ints[e.HURT, i]) / HURT_FRAMES
        if flashes and ints[e.HURT, i] and hurt > 0:
            n = put(shapes, styles, n, shape, style(picture, color, 0.55 * hurt, 1.0))
    return n


@kernel
def put_hitboxes(shapes: Floats, styles: Styles, n: int, hazards: Doubles) -> int:
    """Up to three sprites for each hazard that can hit now."""
    for row in hazards:
        ends, radius = (row[h.X1], row[h.Y1], row[h.X0], row[h.Y0]), row[h.RADIUS]
        if row[h.DELAY]:
            continue
        if ends[0] != ends[2] or ends[1] != ends[3]:
            n = capsule(shapes, styles, n, ends, radius, _BOX, _ARCH, HITBOX_COLOR, 1.0)
        else:
            packed = style(_CIRCLE, HITBOX_COLOR, 1.0, 0.0)
            n = put(shapes, styles, n, (ends[0], ends[1], 1.0, 0.0, radius, radius), packed)
    return n
