"""Kernels that turn each pool into sprites. Each appends from `n`, and returns the new count.

`lag` is how far back from the end of the last frame to draw, from 0 to 1.
"""

import math

import numpy as np

from curtainfire.sim import hazards as h
from curtainfire.sim.actors import enemy_pool as e
from curtainfire.sim.actors import items
from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.contact import last_move, optional
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Floats, Mask, kernel
from curtainfire.sim.core.looks import ITEMS
from curtainfire.sim.core.trig import heading

from ..paint.atlas import built_in
from ..paint.drawlist import Styles, put, style
from .strokes import capsule

PICTURE, HALF, TURNS, FLAP, BEAT = range(5)
"""The columns of the table of looks. An enemy narrows by FLAP, at BEAT radians a frame."""
SPAWN_FRAMES, DELAY_FRAMES, HURT_FRAMES = 6, 30, 8
BOSS_HALF = 40
"""An enemy at least this large stands on a sigil."""

_FLASH, _SIGIL, _CIRCLE, _BOX, _ARCH = map(built_in, ("flash", "sigil", "circle", "box", "arch"))
_ITEMS = tuple(map(built_in, ITEMS))
HITBOX_COLOR = NAMED["lime"]


@kernel
def put_bullets(
    shapes: Floats,
    styles: Styles,
    n: int,
    cells: Floats,
    used: Mask,
    alive: Mask,
    looks: Doubles,
    now: int,
    lag: float,
    flashes: bool,
    layer: int,
    culprit: int,
) -> int:
    """One sprite for each on a layer, in firing order. The `culprit` is drawn even if it ended."""
    ints = cells.view(np.int32)
    for i in range(len(alive)):
        if not (alive[i] or i == culprit) or optional(ints, used, c.LAYER, i) != layer:
            continue
        wakes, alpha = optional(ints, used, c.WAKES, i), 1 - optional(cells, used, c.FADE, i)
        look, age, back = ints[c.LOOK, i], max(now, wakes) - ints[c.BORN, i], lag * (wakes < now)
        x, y = np.float64(cells[c.X, i]), np.float64(cells[c.Y, i])
        half = looks[look, HALF] * (1 + optional(cells, used, c.SWELL, i))
        if wakes >= now and wakes > optional(ints, used, c.RESUMES, i):
            left = min(wakes - now, DELAY_FRAMES) / DELAY_FRAMES
            half *= 1.2 + 0.6 * left
            haze = style(_FLASH, ints[c.COLOR, i], alpha * (0.75 - 0.4 * left), 0.0)
            n = put(shapes, styles, n, (x, y, 1.0, 0.0, half, half), haze)
            continue
        if back and age > 0:
            went_x, went_y = last_move(cells, used, i)
            x, y = x - back * went_x, y - back * went_y
        cos, sin = 1.0, 0.0
        if looks[look, TURNS]:
            cos, sin = np.float64(cells[c.DX, i]), np.float64(cells[c.DY, i])
        spin = optional(cells, used, c.SPIN, i)
        if spin:
            by_cos, by_sin = heading(spin * (age - back))
            cos, sin = cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin
        fresh = 1 - age / SPAWN_FRAMES if flashes and 0 <= age < SPAWN_FRAMES else 0.0
        glow = 1.0 if ints[c.FLAGS, i] & c.GLOW else 0.0
        half *= 1 + 0.7 * fresh
        packed = style(int(looks[look, PICTURE]), ints[c.COLOR, i], alpha * (1 - 0.4 * fresh), glow)
        n = put(shapes, styles, n, (x, y, cos, sin, half, half), packed)
    return n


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
    """Up to three sprites each. They bob, flap, lean into their way, and light up when hurt."""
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
            n = put(
                shapes,
                styles,
                n,
                (x, y, cos, sin, size, size),
                style(_SIGIL, color, 0.3 - 0.3 * cells[e.FADE, i], 1.0),
            )
        beat = looks[look, FLAP] * (1 - math.cos(age * looks[look, BEAT])) / 2
        cos, sin = heading(min(max(-4.0 * went_x, -12.0), 12.0))
        shape = (x, y + 2 * math.sin(age / 18), cos, sin, half * (1 - beat), half * (1 + beat / 5))
        picture, alpha = int(looks[look, PICTURE]), 1.0 - cells[e.FADE, i]
        n = put(
            shapes, styles, n, shape, style(picture, color, alpha * min(0.5 + age / 16, 1), 0.0)
        )
        hurt = 1 - (now - ints[e.HURT, i]) / HURT_FRAMES
        if flashes and ints[e.HURT, i] and hurt > 0:
            n = put(shapes, styles, n, shape, style(picture, color, 0.55 * hurt, 1.0))
    return n


@kernel
def put_items(
    shapes: Floats, styles: Styles, n: int, cells: Floats, alive: Mask, size: float, lag: float
) -> int:
    kinds = cells[items.KIND].view(np.int32)
    for i in range(len(alive)):
        if alive[i]:
            x = cells[items.X, i] - lag * cells[items.VX, i]
            y = cells[items.Y, i] - lag * cells[items.VY, i]
            half = size * (1.0 if kinds[i] < 2 else 1.5)
            packed = style(_ITEMS[kinds[i]], 0, 0.9, 0.0)
            n = put(shapes, styles, n, (x, y, 1.0, 0.0, half, half), packed)
    return n


@kernel
def put_hitboxes(
    shapes: Floats,
    styles: Styles,
    n: int,
    hazards: Doubles,
) -> int:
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
