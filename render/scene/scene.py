"""World to draw list: the one place that decides what is drawn, where, and in what order."""

import math
from collections.abc import Iterable

import numpy as np

from curtainfire.sim.actors.items import COLLECTION_LINE
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.core.arena import GRAZE_RADIUS, HIT_RADIUS
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Mask
from curtainfire.sim.core.looks import Look
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.hazards import HazardRows
from curtainfire.sim.lasers import laser_pool as lasers
from curtainfire.sim.rules.rules import BOMB_FRAMES
from curtainfire.sim.world import World

from ..art.creatures import FLAPS
from ..art.props import HEART_SOLID
from ..paint.atlas import Atlas, built_in
from ..paint.drawlist import DrawList, X, Y
from .particles import MOTE_COLORS, MOTES, Effects, put_motes
from .sprites import put_bullets, put_enemies, put_hitboxes, put_items
from .strokes import put_lasers

SCROLL = 0.0006
"""Widths of the field that the backdrop moves in a frame."""
_CYAN, _WHITE = NAMED["cyan"], NAMED["white"]


class Scene:
    """Draws a world, and never changes it. Call `observe` after each step, for the effects."""

    def __init__(self, atlas: Atlas, calm: bool = False) -> None:
        self.calm = calm
        """Reduce flashing, and do not shake."""
        self.hitboxes = False
        self._atlas = atlas
        self._sprites = DrawList((1, 1))
        self._effects, self._hazards = Effects(), HazardRows()
        self._seen: tuple[World | None, int] = None, 0
        self._looks: list[Look] = []
        self._table: Doubles = np.empty((0, 5))

    def observe(self, w: World) -> None:
        """Start the effects of the frame just stepped. Another world ends those of the last."""
        if self._seen[0] is not w:
            self.forget()
        if self._seen != (w, w.frame):
            for cue in w.engine.rules.cues:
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
        bullets, shots = w.engine.bullets, w.engine.shots
        self._bullets(w, bullets, (it for it in bullets.layers if it < 0), lag)
        self._items(w, lag)
        self._bullets(w, shots, shots.layers, lag)
        self._enemies(w, lag)
        self._effects.draw(sprites, time, player)
        self._bomb(w, lag)
        self._ship(w, player, time)
        self._lasers(w, lag)
        self._bullets(w, bullets, (it for it in bullets.layers if it >= 0), lag)
        self._heart(w, player)
        if self.hitboxes:
            self._hitboxes(w)
        elif not self.calm:
            self._shake(time)
        return sprites

    def _learn_looks(self, w: World) -> None:
        if self._looks != w.engine.arena.looks:
            rows = [
                (
                    self._atlas.picture(look),
                    look.width / 2,
                    look.turns,
                    *FLAPS.get(look.name, (0, 0)),
                )
                for look in w.engine.arena.looks
            ]
            self._looks, self._table = list(w.engine.arena.looks), np.array(rows, np.float64)

    def _backdrop(self, w: World, time: float) -> None:
        sprites = self._sprites
        sprites.size, sprites.backdrop, sprites.scroll = w.size, w.backdrop, time * SCROLL
        sprites.count = 0
        sprites.reserve(MOTES)
        color = NAMED[MOTE_COLORS[w.backdrop]]
        sprites.count = put_motes(*sprites.columns, w.width, w.height, time, color)

    def _items(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, w.engine.items
        if pool.live:
            middle = w.width / 2, w.height * COLLECTION_LINE
            sprites.add(built_in("line"), middle, (w.width / 2, 1), color=_WHITE, alpha=0.1)
        alive = self._room(pool)
        sprites.count = put_items(*sprites.columns, pool.cells, alive, 6.5 * _zoom(w), lag)

    def _bullets(self, w: World, pool: BulletPool, layers: Iterable[int], lag: float) -> None:
        kind, serial = w.engine.hit_by or ("", 0)
        culprit = int(pool.serial[: pool.top].searchsorted(serial)) if kind == pool.name else -1
        for layer in sorted(layers):
            sprites, bullets = self._sprites, (pool.cells, pool.used, self._room(pool))
            sprites.reserve(pool.live + 1)
            flashes = pool.hostile and not self.calm
            sprites.count = put_bullets(
                *sprites.columns, *bullets, self._table, w.frame, lag, flashes, layer, culprit
            )

    def _enemies(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, (w.engine.enemies.cells, self._room(w.engine.enemies, 3))
        sprites.count = put_enemies(
            *sprites.columns, *pool, self._table, w.frame, lag, not self.calm
        )

    def _lasers(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, w.engine.lasers
        if pool.top:
            sprites.reserve(3 * int(pool.ints[lasers.COUNT, : pool.top].sum()))
            shown = pool.cells, pool.alive[: pool.top]
            sprites.count = put_lasers(*sprites.columns, *shown, w.frame, lag, _zoom(w))

    def _bomb(self, w: World, lag: float) -> None:
        """The ring is a chain of bars: as one sprite it would cover the whole field."""
        if w.engine.player.bombing:
            (x, y), bars = w.engine.rules.bomb_at, 128
            radius = w.engine.rules.bomb_radius - (1 + lag) * max(w.size) / BOMB_FRAMES
            half = (radius * math.tan(math.pi / bars), 9 * _zoom(w))
            alpha = min(w.engine.player.bombing / 30, 0.3 if self.calm else 0.7)
            for k in range(bars):
                cos, sin = math.cos(k * math.tau / bars), math.sin(k * math.tau / bars)
                at = x + cos * radius, y + sin * radius
                self._sprites.add(built_in("line"), at, half, (-sin, cos), _CYAN, alpha, glow=1)

    def _ship(self, w: World, at: tuple[float, float], time: float) -> None:
        player, add, half = w.engine.player, self._sprites.add, 17 * _zoom(w)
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
        if w.player.focused and not w.engine.player.absent:
            half = HIT_RADIUS / HEART_SOLID
            self._sprites.add(built_in("heart"), at, (half, half))

    def _hitboxes(self, w: World) -> None:
        sprites, player = self._sprites, w.engine.player
        sprites.dim()
        rows = self._hazards.gather(w.engine.pools, (0.0, 0.0, math.inf))
        sprites.reserve(3 * len(rows))
        sprites.count = put_hitboxes(*sprites.columns, rows)
        for radius, color, alpha in ((GRAZE_RADIUS, _CYAN, 0.3), (player.radius, _WHITE, 1)):
            sprites.add(
                built_in("circle"), player.position, (radius, radius), color=color, alpha=alpha
            )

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
    player = w.engine.player
    return player.x + lag * (player.last_x - player.x), player.y + lag * (player.last_y - player.y)


def _zoom(w: World) -> float:
    """The ship and items grow a little on a large field, where they would be lost."""
    return math.pow(max(w.height / 448, 1), 0.35)


def rehearsal(atlas: Atlas) -> DrawList:
    """A draw list whose making runs every kernel of a scene, so that none compiles in play."""
    scene, w = Scene(atlas), World(capacity=16)
    w.beam(0, (0, 0))
    scene.hitboxes = True
    return scene.compose(w)
