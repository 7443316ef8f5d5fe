"""The drawing of bullets and the player's shots: a square for each slot, in firing order.

Each loop here is vectorised, and those for rarer features run only while a bullet uses them.
A slot that is dead, or on another layer, gets a square of no size.
"""

from collections.abc import Iterable
from functools import partial

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.core.kernel import Doubles, Floats, Ints, Mask, inlined, kernel
from curtainfire.sim.core.threads import MAX_THREADS, SLOTS_EACH, shares, side_by_side
from curtainfire.sim.world import World

from ..paint import drawlist as d
from ..paint.atlas import built_in
from ..paint.drawlist import DrawList, Pixels, angle_of
from .sprites import FRAMES, HALF, PICTURE, TURNS, picture_at
from .strokes import HARMLESS_ALPHA

SPAWN_FRAMES, DELAY_FRAMES = 6, 30
SMALLEST = 1.25
"""Half a side, so that whatever can hit can be seen."""
BLOCK = 512
LOOK, SIDE, FACES, SHOWN, GROWN, ALPHA, ANGLE, ACROSS, UP, ROWS = range(10)
"""The rows of the scratch. The first three are what each bullet's look says: its picture, half its
side, and TURNS. The rest are its own, as it is drawn."""
_FLASH = built_in("flash")
_SIZE_TO_FORM = 0x8000 - (d.SIZE_BIAS << 16)
F = np.float32


class BulletDrawer:
    def __init__(self) -> None:
        self._scratches: Floats = np.empty((MAX_THREADS, ROWS * BLOCK), np.float32)

    def draw(
        self,
        sprites: DrawList,
        w: World,
        pool: BulletPool,
        layers: Iterable[int],
        looks: Doubles,
        lag: float,
        calm: bool,
    ) -> None:
        if not pool.top:
            return
        arena, hit_by = pool.arena, w.engine.hit_by
        # A bullet that hit in its last move is drawn once more, to show what it was.
        hit = hit_by is not None and hit_by[0] == pool.name
        culprit = int(pool.serial[: pool.top].searchsorted(hit_by[1])) if hit_by and hit else -1
        beyond = min(max(2.6 * arena.looks.extent * pool.largest, 64), 8192)
        if pool.used[c.WAKES]:
            sprites.pictures.add(_FLASH)
        faint = int(255 * HARMLESS_ALPHA) if pool.hostile else 255
        for layer in sorted(layers):
            run = sprites.add_run(pool.top, beyond)
            how = arena.frame, lag, pool.hostile and not calm, faint, layer, culprit
            job = partial(
                put_bullets, sprites.squares, run.start, run.origin, run.unit,
                pool.cells, pool.used, pool.alive, looks, *how,
            )  # fmt: skip
            if pool.top < 2 * SLOTS_EACH:
                job(0, pool.top, self._scratches[0])
            else:
                parts = zip(shares(pool.top, arena.threads), self._scratches, strict=False)
                side_by_side([partial(job, part.start, part.stop, it) for part, it in parts])


@inlined
def _read_looks(own: Ints, looks: Doubles, known: int, scratch: Floats) -> tuple[int, bool, bool]:
    """Fill the rows that looks decide. Gives the look if all have one, or else -1; and whether any
    may turn, or be animated. `known` is what the last block gave."""
    differ = np.int32(0)
    for i in range(len(own)):
        differ = np.int32(differ | own[i] ^ own[0])
    if differ or own[0] != known:
        for i in range(len(own) if differ else BLOCK):
            look = np.uint32(own[i if differ else 0])
            scratch[LOOK * BLOCK + i], scratch[SIDE * BLOCK + i] = (
                looks[look, PICTURE],
                looks[look, HALF],
            )
            scratch[FACES * BLOCK + i] = looks[look, TURNS]
    if differ:
        return -1, True, True
    return own[0], looks[own[0], TURNS] != 0, looks[own[0], FRAMES] > 1


@kernel
def _appear(
    cells: Floats, used: Mask, start: int, count: int, now: int, flashes: bool, scratch: Floats
) -> None:
    """Pictures, sizes and alphas. A new bullet is swollen and faint, and a delayed one a flash."""
    born = cells[c.BORN, start : start + count].view(np.int32)
    swell, fade = cells[c.SWELL, start * used[c.SWELL] :], cells[c.FADE, start * used[c.FADE] :]
    wakes = cells[c.WAKES, start * used[c.WAKES] :].view(np.int32)
    resumes = cells[c.RESUMES, start * used[c.RESUMES] :].view(np.int32)
    frame, fading = np.int32(now), F(1 / SPAWN_FRAMES)
    for i in range(count):
        left = F(np.int32(wakes[i] - frame))
        delayed = (left >= F(0)) & (wakes[i] > resumes[i])
        fresh = max(F(1) - F(np.int32(frame - born[i])) * fading, F(0))
        fresh = fresh if flashes & (resumes[i] == 0) else F(0)  # a pause would hold the flash
        left = min(left, F(DELAY_FRAMES)) * F(1 / DELAY_FRAMES)
        grown = F(1.2) + F(0.6) * left if delayed else F(1) + F(0.7) * fresh
        alpha = F(0.75) - F(0.4) * left if delayed else F(1) - F(0.4) * fresh
        scratch[SHOWN * BLOCK + i] = F(_FLASH) if delayed else scratch[LOOK * BLOCK + i]
        scratch[GROWN * BLOCK + i] = scratch[SIDE * BLOCK + i] * (F(1) + swell[i]) * grown
        scratch[ALPHA * BLOCK + i] = alpha * (F(1) - fade[i])


@kernel
def _turn(
    cells: Floats, used: Mask, start: int, count: int, now: int, lag: float, scratch: Floats
) -> None:
    dx, dy = cells[c.DX, start : start + count], cells[c.DY, start:]
    for i in range(count):
        faces = scratch[FACES * BLOCK + i]
        angle = angle_of(dx[i], dy[i]) + (F(5) - faces) * F(d.TURN / 4)
        scratch[ANGLE * BLOCK + i] = angle if faces > F(0) else F(0)
    if used[c.SPIN]:
        spin, born = cells[c.SPIN, start:], cells[c.BORN, start:].view(np.int32)
        wakes = cells[c.WAKES, start * used[c.WAKES] :].view(np.int32)
        for i in range(count):
            turns = spin[i] * (max(now - lag, wakes[i] * 1.0) - born[i]) * (1 / 360)
            scratch[ANGLE * BLOCK + i] += F(turns - np.floor(turns)) * F(d.TURN)


@kernel
def _go_back(
    cells: Floats, used: Mask, start: int, count: int, now: int, lag: float, scratch: Floats
) -> None:
    """Where each was `lag` of a frame ago."""
    speed, born = cells[c.SPEED, start:], cells[c.BORN, start:].view(np.int32)
    wakes = cells[c.WAKES, start * used[c.WAKES] :].view(np.int32)
    for axis in range(2):
        at, heading = cells[c.X + axis, start:], cells[c.DX + axis, start:]
        carry = cells[c.CARRY_X + axis, start * used[c.CARRY_X + axis] :]
        shift = cells[c.SHIFT_X + axis, start * used[c.SHIFT_X + axis] :]
        out = scratch[(ACROSS + axis) * BLOCK :]
        for i in range(count):
            back = F(lag) if max(wakes[i], born[i]) < np.int32(now) else F(0)
            out[i] = at[i] - back * (speed[i] * heading[i] + carry[i] + shift[i])


@kernel
def put_bullets(
    squares: Pixels,
    offset: int,
    origin: float,
    unit: float,
    cells: Floats,
    used: Mask,
    alive: Mask,
    looks: Doubles,
    now: int,
    lag: float,
    flashes: bool,
    faint: int,
    layer: int,
    culprit: int,
    first: int,
    top: int,
    scratch: Floats,
) -> None:
    """Fill the squares, from `offset`, of the slots from `first` up to `top`.

    `faint` is the most alpha, of 255, that a harmless bullet has.
    """
    ints, words, known = cells.view(np.int32), squares.view(np.int32), -1
    scale, zero = F(1 / unit), F(0.5 - origin / unit)
    for start in range(first, top, BLOCK):
        count = min(BLOCK, top - start)
        own = ints[c.LOOK, start : start + count]
        known, turns, animated = _read_looks(own, looks, known, scratch)
        _appear(cells, used, start, count, now, flashes, scratch)
        for i in range(count if animated else 0):
            if looks[own[i], FRAMES] > 1 and scratch[SHOWN * BLOCK + i] != _FLASH:
                age = max(now, ints[c.WAKES, start + i]) - ints[c.BORN, start + i]
                scratch[SHOWN * BLOCK + i] = picture_at(looks, own[i], age)
        turned = turns or used[c.SPIN]
        if turned:
            _turn(cells, used, start, count, now, lag, scratch)
        x, y = cells[c.X, start:], cells[c.Y, start:]
        if lag:
            _go_back(cells, used, start, count, now, lag, scratch)
            x, y = scratch[ACROSS * BLOCK :], scratch[UP * BLOCK :]
        colors, flags = ints[c.COLOR, start:], ints[c.FLAGS, start:]
        layers, living = ints[c.LAYER, start * used[c.LAYER] :], alive[start:]
        places, forms = words[d.PLACE, offset + start :], words[d.FORM, offset + start :]
        inks, also = words[d.INK, offset + start :], np.int32(culprit - start)
        for i in range(count):
            across, up = x[i] * scale + zero, y[i] * scale + zero
            seen = (min(across, up) >= F(0)) & (max(across, up) < F(0x10000))
            seen &= (living[i] | (np.int32(i) == also)) & (layers[i] == np.int32(layer))
            half = min(max(scratch[GROWN * BLOCK + i], F(SMALLEST)), F(30_000))
            size = np.int32(F(half).view(np.int32) + _SIZE_TO_FORM) >> 16
            angle = np.int32(scratch[ANGLE * BLOCK + i] + F(0.5)) & (d.TURN - 1 if turned else 0)
            form = np.int32(scratch[SHOWN * BLOCK + i]) | (flags[i] & c.GLOW) * (d.GLOWS // c.GLOW)
            alpha = np.int32(scratch[ALPHA * BLOCK + i] * F(255) + F(0.5))
            alpha = min(alpha, np.int32(faint if np.int32(flags[i] & c.HARMLESS) else 255))
            seen &= alpha > 0
            places[i] = np.int32(across) | np.int32(up) << 16 if seen else 0
            forms[i] = form | angle << d.ANGLE_SHIFT | size << d.SIZE_SHIFT if seen else 0
            inks[i] = colors[i] & 0xFFFFFF | alpha << 24
