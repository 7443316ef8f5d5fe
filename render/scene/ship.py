"""The drawing of the ship, its hitbox marker, its bomb and items."""

import math

import numpy as np

from curtainfire.sim.actors import items
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Floats, Mask, kernel
from curtainfire.sim.core.looks import ITEMS, SHIP_LOOKS
from curtainfire.sim.rules.ship import DEFAULT_SHIP
from curtainfire.sim.rules.weapons import BOMB_FRAMES
from curtainfire.sim.world import World

from ..art.props import HEART_SOLID
from ..paint.atlas import Atlas, built_in
from ..paint.drawlist import DrawList, Styles, put, style

_CYAN, _WHITE = NAMED["cyan"], NAMED["white"]
MARKER = 5.0
"""Half the width of a hitbox marker that is seen at a glance, on a field 448 high."""
_ITEMS = [(built_in(name), 0, 6.5 if name in ("point", "power") else 9.75) for name in ITEMS]
"""Picture, colour, and half the width."""


def player_at(w: World, lag: float) -> tuple[float, float]:
    player = w.engine.player
    return player.x + lag * (player.last_x - player.x), player.y + lag * (player.last_y - player.y)


def growth(w: World) -> float:
    """The ship and items grow a little on a large field, where they would be lost."""
    return math.pow(max(w.height / 448, 1), 0.35)


def draw_bomb(sprites: DrawList, w: World, lag: float, calm: bool) -> None:
    """The ring is a chain of bars: as one sprite it would cover the whole field."""
    if w.engine.weapons.ring:
        (x, y), bars = w.engine.weapons.bomb_at, 128
        radius = w.engine.weapons.ring - (1 + lag) * max(w.size) / BOMB_FRAMES
        half = (radius * math.tan(math.pi / bars), 9 * growth(w))
        alpha = min(w.engine.player.bombing / 30, 0.3 if calm else 0.7)
        for k in range(bars):
            cos, sin = math.cos(k * math.tau / bars), math.sin(k * math.tau / bars)
            at = x + cos * radius, y + sin * radius
            sprites.add(built_in("line"), at, half, (-sin, cos), _CYAN, alpha, glow=1)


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
    seen = MARKER * max(w.height / 448, 1)
    if w.ship is not DEFAULT_SHIP and player.radius / HEART_SOLID < seen:
        # A small marker gets a ring, light on dark for any look, and under the bullets.
        for size, color in ((seen * 1.2, 0), (seen * 0.85, 0), (seen, _WHITE)):
            add(built_in("circle"), at, (size, size), color=color)
    if player.focused:
        turn, size = (math.cos(time / 30), math.sin(time / 30)), half * 1.5
        add(built_in("reticle"), at, (size, size), turn, _CYAN, alpha=0.6)


def draw_heart(sprites: DrawList, w: World, at: tuple[float, float]) -> None:
    """Its white disc is the hitbox. The default ship shows it only while Focus is held."""
    player = w.engine.player
    if player.absent or (w.ship is DEFAULT_SHIP and not player.focused):
        return
    half = player.radius / HEART_SOLID
    sprites.add(built_in("heart"), at, (half, half))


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
