"""The drawing of the ship, its hitbox marker, its bomb and items."""

import math

import numpy as np

from curtainfire.sim.actors import items
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Floats, Mask, kernel
from curtainfire.sim.core.looks import ITEMS, SHIP_LOOKS
from curtainfire.sim.core.trig import heading
from curtainfire.sim.rules.rules import DEATHBOMB_FRAMES
from curtainfire.sim.rules.ship import DEFAULT_SHIP
from curtainfire.sim.rules.weapons import BOMB_FRAMES
from curtainfire.sim.world import World

from ..art.props import HEART_SOLID
from ..paint.atlas import Atlas, built_in
from ..paint.drawlist import DrawList, Styles, put, style

_CYAN, _WHITE, _RED = NAMED["cyan"], NAMED["white"], NAMED["red"]
MARKER = 4.6
"""Half the width of the smallest marker that is seen at a glance, on a field 448 high."""
RING_PIECES = 128
_MOTE = built_in("mote")
_ITEMS = [(built_in(name), 0, 6.5 if name in ("point", "power") else 9.75) for name in ITEMS]
"""Picture, colour, and half the width."""


def player_at(w: World, lag: float) -> tuple[float, float]:
    player = w.engine.player
    return player.x + lag * (player.last_x - player.x), player.y + lag * (player.last_y - player.y)


def growth(w: World) -> float:
    """The ship and items grow a little on a large field, where they would be lost."""
    return math.pow(max(w.height / 448, 1), 0.35)


def draw_bomb(sprites: DrawList, w: World, lag: float, calm: bool) -> None:
    """The built-in bomb's ring."""
    if w.engine.weapons.ring:
        radius = w.engine.weapons.ring - (1 + lag) * max(w.size) / BOMB_FRAMES
        alpha = min(w.engine.player.bombing / 60, 0.15 if calm else 0.4)
        x, y = map(float, w.engine.weapons.bomb_at)
        sprites.reserve(RING_PIECES)
        sprites.count = put_ring(*sprites.columns, x, y, max(radius, 1.0), 22 * growth(w), alpha)


def draw_ship(
    sprites: DrawList, w: World, atlas: Atlas, at: tuple[float, float], time: float, calm: bool
) -> None:
    player, add, half = w.engine.player, sprites.add, 17 * growth(w)
    if player.absent:
        return
    look = w.engine.ship_look
    picture = built_in("ship") if look is None else atlas.picture(look, w.frame)
    if look is None or look in SHIP_LOOKS.values():
        half = half if look is None else look.width / 2 * growth(w)
        flame = half * (0.7 + 0.08 * math.sin(time * 0.9) * (not calm))
        add(built_in("flash"), (at[0], at[1] - half * 0.7), (flame / 2, flame), color=_CYAN, glow=1)
    else:
        half = look.width / 2
    bank = 0.84 if player.x != player.last_x else 1
    color = 0 if look is None else _WHITE if look.png else _CYAN
    add(picture, at, (half * bank, half), color=color, alpha=0.65 if player.shield else 1)
    if player.shield:
        size = half * (1.1 + 0.6 * min(player.shield / 60, 1))
        add(built_in("shock"), at, (size, size), color=_CYAN, alpha=0.7, glow=1)
    if _marked(w):
        _draw_bezel(sprites, w, at, 1)
    if player.focused:
        turn, size = (math.cos(time / 30), math.sin(time / 30)), half * 1.5
        add(built_in("reticle"), at, (size, size), turn, _CYAN, alpha=0.6)


def draw_heart(
    sprites: DrawList, w: World, at: tuple[float, float], lag: float, calm: bool
) -> None:
    """The marker, whose white disc is the hitbox, and the flash of a hit."""
    player, add, zoom = w.engine.player, sprites.add, max(w.height / 448, 1)
    if player.dying:  # a ring closes over the frames in which a bomb still saves the ship
        size = zoom * (10 + 50 * (player.dying + lag) / DEATHBOMB_FRAMES)
        if not calm:
            add(built_in("flash"), at, (45 * zoom, 45 * zoom), color=_RED, alpha=0.8)
        add(built_in("shock"), at, (size, size), color=_RED)
    if not _marked(w):
        return
    _draw_bezel(sprites, w, at, 0.45)  # bullets show through
    half = player.radius / HEART_SOLID
    add(built_in("heart"), at, (half, half))


def _marked(w: World) -> bool:
    player = w.engine.player
    return not player.absent and (w.ship is not DEFAULT_SHIP or player.focused or player.dying > 0)


def _draw_bezel(sprites: DrawList, w: World, at: tuple[float, float], alpha: float) -> None:
    half = MARKER * max(w.height / 448, 1)
    if w.engine.player.radius / HEART_SOLID < 0.8 * half:
        sprites.add(built_in("bezel"), at, (half, half), alpha=alpha)


def draw_items(sprites: DrawList, w: World, atlas: Atlas, lag: float) -> None:
    pool = w.engine.items
    if pool.live:
        middle = w.width / 2, w.height * items.COLLECTION_LINE
        sprites.add(built_in("line"), middle, (w.width / 2, 1), color=_WHITE, alpha=0.1)
    kinds = [(picture, color, half * growth(w)) for picture, color, half in _ITEMS]
    kinds += [(atlas.picture(look, w.frame), color, look.width / 2) for look, color in pool.own]
    sprites.reserve(pool.live)
    alive = pool.alive[: pool.top]
    sprites.count = put_items(*sprites.columns, pool.cells, alive, np.array(kinds), lag)


@kernel
def put_ring(
    shapes: Floats, styles: Styles, n: int, x: float, y: float, radius: float, half: float,
    alpha: float,
) -> int:  # fmt: skip
    """Soft lights that overlap and leave no seam. As one sprite it would cover the whole field."""
    length, packed = 3 * math.tau * radius / RING_PIECES, style(_MOTE, _CYAN, alpha, 1.0)
    for k in range(RING_PIECES):
        cos, sin = heading(360 * k / RING_PIECES)
        shape = x + cos * radius, y + sin * radius, -sin, cos, length, half
        n = put(shapes, styles, n, shape, packed)
    return n


@kernel
def put_items(
    shapes: Floats, styles: Styles, n: int, cells: Floats, alive: Mask, table: Doubles, lag: float
) -> int:
    kinds = cells[items.KIND].view(np.int32)
    for i in range(len(alive)):
        if alive[i]:
            x = cells[items.X, i] - lag * cells[items.VX, i]
            y = cells[items.Y, i] - lag * cells[items.VY, i]
            picture, color, half = table[kinds[i]]
            packed = style(int(picture), int(color), 0.9, 0.0)
            n = put(shapes, styles, n, (x, y, 1.0, 0.0, half, half), packed)
    return n
