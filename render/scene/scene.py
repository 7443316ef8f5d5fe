"""World to draw list: the one place that decides what is drawn, where, and in what order."""

import math

import numpy as np

from curtainfire.sim.actors import enemies
from curtainfire.sim.actors.items import COLLECTION_LINE
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.core.arena import GRAZE_RADIUS, HIT_RADIUS
from curtainfire.sim.core.kernel import Doubles, Mask
from curtainfire.sim.core.looks import COLORS, Look
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.lasers import laser_pool as lasers
from curtainfire.sim.rules.rules import BOMB_FRAMES
from curtainfire.sim.world import World

from ..art.creatures import FLAPS
from ..art.props import HEART_SOLID
from ..paint.atlas import Atlas, built_in
from ..paint.drawlist import DrawList, X, Y
from .particles import MOTE_COLORS, MOTES, Effects, put_motes
from .sprites import HITBOX_COLOR, put_bullets, put_enemies, put_hitboxes, put_items
from .strokes import put_lasers

SCROLL = 0.0006
"""Widths of the field that the backdrop moves in a frame."""
_CYAN, _WHITE = COLORS.index("cyan"), COLORS.index("white")


class Scene:
    """Draws a world, and never changes it. Call `observe` after each step, for the effects."""

    def __init__(self, atlas: Atlas, calm: bool = False) -> None:
        self.calm = calm
        """Reduce flashing, and do not shake."""
        self.hitboxes = False
        self._atlas = atlas
        self._sprites = DrawList((1, 1))
        self._effects = Effects()
        self._seen: tuple[World | None, int] = None, 0
        self._looks: list[Look] = []
        self._table: Doubles = np.empty((0, 5))

    def observe(self, w: World) -> None:
        """Start the effects of the frame just stepped. Another world ends those of the last."""
        if self._seen[0] is not w:
            self.forget()
        if self._seen != (w, w.frame):
            for cue in w.cues:
                self._effects.add(cue, w.frame, self.calm)
        self._seen = w, w.frame

    def forget(self) -> None:
        """End all effects, and let go of the world."""
        self._effects, self._seen = Effects(), (None, 0)

    def compose(self, w: World, fraction: float = 1) -> DrawList:
        """The world `fraction` of the way through its last frame. Valid until the next call."""
        self.observe(w)
        self._learn_looks(w)
        sprites, lag = self._sprites, 0.0 if self.hitboxes else 1.0 - fraction
        player, time = _player_at(w, lag), w.frame - lag
        # Whatever can hurt is drawn over whatever cannot.
        self._backdrop(w, time)
        self._items(w, lag)
        self._bullets(w.shot_pool, lag, flashes=False)
        self._enemies(w, lag)
        self._effects.draw(sprites, time, player)
        self._bomb(w, lag)
        self._ship(w, player, time)
        self._lasers(w, lag)
        self._bullets(w.bullet_pool, lag, flashes=not self.calm)
        self._heart(w, player)
        if self.hitboxes:
            self._hitboxes(w)
        elif not self.calm:
            self._shake(time)
        return sprites

    def _learn_looks(self, w: World) -> None:
        if self._looks != w.looks:
            rows = [
                (
                    self._atlas.picture(look),
                    look.width / 2,
                    look.turns,
                    *FLAPS.get(look.name, (0, 0)),
                )
                for look in w.looks
            ]
            self._looks, self._table = list(w.looks), np.array(rows, np.float64)

    def _backdrop(self, w: World, time: float) -> None:
        sprites = self._sprites
        sprites.size, sprites.backdrop, sprites.scroll = w.size, w.backdrop, time * SCROLL
        sprites.count = 0
        sprites.reserve(MOTES)
        color = COLORS.index(MOTE_COLORS[w.backdrop])
        sprites.count = put_motes(*sprites.columns, w.width, w.height, time, color)

    def _items(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, w.item_pool
        if pool.live:
            middle = w.width / 2, w.height * COLLECTION_LINE
            sprites.add(built_in("line"), middle, (w.width / 2, 1), color=_WHITE, alpha=0.1)
        alive = self._room(pool)
        sprites.count = put_items(*sprites.columns, pool.cells, alive, 6.5 * _zoom(w), lag)

    def _bullets(self, pool: BulletPool, lag: float, flashes: bool) -> None:
        pool.flush()
        sprites, bullets = self._sprites, (pool.cells, pool.used, self._room(pool))
        now = pool.world.frame
        sprites.count = put_bullets(*sprites.columns, *bullets, self._table, now, lag, flashes)

    def _enemies(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, (w.enemy_pool.cells, self._room(w.enemy_pool, 3))
        sprites.count = put_enemies(
            *sprites.columns, *pool, self._table, w.frame, lag, not self.calm
        )

    def _lasers(self, w: World, lag: float, hitbox: int = -1) -> None:
        sprites, pool = self._sprites, w.laser_pool
        alive = pool.alive[: pool.top]
        sprites.reserve(2 * int(pool.ints[lasers.COUNT, : pool.top].sum(where=alive)))
        sprites.count = put_lasers(*sprites.columns, pool.cells, alive, w.frame, lag, hitbox)

    def _bomb(self, w: World, lag: float) -> None:
        """The ring is a chain of bars: as one sprite it would cover the whole field."""
        if w.player.bombing:
            (x, y), bars = w.rules.bomb_at, 128
            radius = w.rules.bomb_radius - (1 + lag) * max(w.size) / BOMB_FRAMES
            half = (radius * math.tan(math.pi / bars), 9 * _zoom(w))
            alpha = min(w.player.bombing / 30, 0.3 if self.calm else 0.7)
            for k in range(bars):
                cos, sin = math.cos(k * math.tau / bars), math.sin(k * math.tau / bars)
                at = x + cos * radius, y + sin * radius
                self._sprites.add(built_in("line"), at, half, (-sin, cos), _CYAN, alpha, glow=1)

    def _ship(self, w: World, at: tuple[float, float], time: float) -> None:
        player, add, half = w.player, self._sprites.add, 17 * _zoom(w)
        if player.absent:
            return
        flame = half * (0.7 + 0.08 * math.sin(time * 0.9) * (not self.calm))
        add(built_in("flash"), (at[0], at[1] - half * 0.7), (flame / 2, flame), color=_CYAN, glow=1)
        bank = 0.84 if player.x != player.last_x else 1
        add(built_in("ship"), at, (half * bank, half), alpha=0.65 if player.shield else 1)
        if player.shield:
            size = half * (1.1 + 0.6 * min(player.shield / 60, 1))
            add(built_in("shock"), at, (size, size), color=_CYAN, alpha=0.7, glow=1)
        if player.focused:
            turn, size = (math.cos(time / 30), math.sin(time / 30)), half * 1.5
            add(built_in("reticle"), at, (size, size), turn, _CYAN, alpha=0.6)

    def _heart(self, w: World, at: tuple[float, float]) -> None:
        if w.player.focused and not w.player.absent:
            half = HIT_RADIUS / HEART_SOLID
            self._sprites.add(built_in("heart"), at, (half, half))

    def _hitboxes(self, w: World) -> None:
        sprites, pool = self._sprites, w.bullet_pool
        sprites.dim()
        self._lasers(w, 0.0, HITBOX_COLOR)
        bullets = pool.cells, pool.used, self._room(pool, 3)
        sprites.count = put_hitboxes(*sprites.columns, *bullets, w.looks.table, w.frame)
        radii = w.enemy_pool.cells[enemies.RADIUS]
        circles = [(enemy.position, radii[enemy.slot], HITBOX_COLOR, 1.0) for enemy in w.enemies]
        circles += [(w.player.position, GRAZE_RADIUS, _CYAN, 0.3)]
        for at, radius, color, alpha in [*circles, (w.player.position, HIT_RADIUS, _WHITE, 1)]:
            sprites.add(built_in("circle"), at, (radius, radius), color=color, alpha=alpha)

    def _shake(self, time: float) -> None:
        sprites = self._sprites
        for axis, offset in zip((X, Y), self._effects.shake(time), strict=True):
            if offset:
                sprites.shapes[axis, : sprites.count] += offset

    def _room(self, pool: Pool, each: int = 1) -> Mask:
        """Reserve sprites for a pool's objects, and give the part of its mask that has any."""
        self._sprites.reserve(each * pool.live)
        return pool.alive[: pool.top]


def _player_at(w: World, lag: float) -> tuple[float, float]:
    player = w.player
    return player.x + lag * (player.last_x - player.x), player.y + lag * (player.last_y - player.y)


def _zoom(w: World) -> float:
    """The ship and items grow a little on a large field, where they would be lost."""
    return math.pow(max(w.height / 448, 1), 0.35)


def rehearsal(atlas: Atlas) -> DrawList:
    """A draw list whose making runs every kernel of a scene, so that none compiles in play."""
    scene, w = Scene(atlas), World(capacity=16)
    scene.hitboxes = True
    return scene.compose(w)
