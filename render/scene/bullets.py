"""The drawing of bullets and the player's shots."""

from collections.abc import Iterable

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.bullets.contact import last_move, optional
from curtainfire.sim.core.kernel import Doubles, Floats, Mask, kernel
from curtainfire.sim.core.trig import heading
from curtainfire.sim.world import World

from ..paint.atlas import built_in
from ..paint.drawlist import DrawList, Styles, put, style
from .sprites import HALF, TURNS, picture_at

SPAWN_FRAMES, DELAY_FRAMES = 6, 30
_FLASH = built_in("flash")


def draw_bullets(
    sprites: DrawList,
    w: World,
    pool: BulletPool,
    layers: Iterable[int],
    looks: Doubles,
    lag: float,
    calm: bool,
) -> None:
    kind, serial = w.engine.hit_by or ("", 0)
    culprit = int(pool.serial[: pool.top].searchsorted(serial)) if kind == pool.name else -1
    bullets, flashes = (pool.cells, pool.used, pool.alive[: pool.top]), pool.hostile and not calm
    for layer in sorted(layers):
        sprites.reserve(pool.live + 1)
        sprites.count = put_bullets(
            *sprites.columns, *bullets, looks, w.frame, lag, flashes, layer, culprit
        )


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
            for _ in range(1, int(looks[look, TURNS])):
                cos, sin = sin, -cos
        spin = optional(cells, used, c.SPIN, i)
        if spin:
            by_cos, by_sin = heading(spin * (age - back))
            cos, sin = cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin
        fresh = 1 - age / SPAWN_FRAMES if flashes and 0 <= age < SPAWN_FRAMES else 0.0
        glow = 1.0 if ints[c.FLAGS, i] & c.GLOW else 0.0
        half *= 1 + 0.7 * fresh
        packed = style(
            picture_at(looks, look, age), ints[c.COLOR, i], alpha * (1 - 0.4 * fresh), glow
        )
        n = put(shapes, styles, n, (x, y, cos, sin, half, half), packed)
    return n
