"""World to draw list: the one place that decides what is drawn, where, and in what order."""

import math

import numpy as np

from curtainfire.sim.core.arena import GRAZE_RADIUS
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.kernel import Doubles, Mask
from curtainfire.sim.core.looks import DIRECTIONS, Look
from curtainfire.sim.core.pool import Pool
from curtainfire.sim.core.scenery import Transform, transform
from curtainfire.sim.lasers import laser_pool as lasers
from curtainfire.sim.world import World

from ..art.creatures import FLAPS
from ..paint.atlas import TOO_MANY, Atlas, built_in
from ..paint.drawlist import DrawList
from .backdrop import tilings
from .bullets import BulletDrawer
from .particles import MOTE_COLORS, MOTES, Effects, put_motes
from .ship import draw_bomb, draw_heart, draw_items, draw_ship, growth, player_at
from .sprites import PICTURE, put_enemies, put_hitboxes
from .strokes import put_lasers

_CYAN, _WHITE = NAMED["cyan"], NAMED["white"]


class Scene:
    """Draws a world, and never changes it. Call `observe` after each step, for the effects."""

    def __init__(self, atlas: Atlas, calm: bool = False) -> None:
        self.calm = calm
        """Reduce flashing, and do not shake."""
        self.hitboxes = False
        self._atlas = atlas
        self._sprites = DrawList((1, 1))
        self._effects = Effects()
        self._bullets = BulletDrawer()
        self._seen: tuple[World | None, int] = None, 0
        self._looks: list[Look] = []
        self._table: Doubles = np.empty((0, 7))
        self._drops = atlas.drops

    @property
    def camera(self) -> Transform:
        """That of the last picture."""
        return self._sprites.camera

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
        self._effects.clear()
        self._seen = None, 0

    def compose(self, w: World, fraction: float = 1) -> DrawList:
        """The world `fraction` of the way through its last frame. Valid until the next call."""
        self.observe(w)
        for _ in range(3):  # when the atlas makes room, it may drop what has just been asked for
            drops = self._atlas.drops
            sprites = self._compose(w, fraction)
            if drops == self._atlas.drops:
                return sprites
        raise ValueError(TOO_MANY)

    def _compose(self, w: World, fraction: float) -> DrawList:
        self._learn_looks(w)
        sprites, lag = self._sprites, 0.0 if self.hitboxes else 1.0 - fraction
        player, time = player_at(w, lag), w.frame - lag
        # Whatever can hurt is drawn over whatever cannot.
        self._backdrop(w, time)
        bullets, shots, draw = w.engine.bullets, w.engine.shots, self._bullets.draw
        sprites.pictures = {
            int(self._table[row, PICTURE]) for row in w.engine.arena.looks.ids.values()
        }
        how = self._table, lag, self.calm
        if len(bullets.layers) > 1:
            draw(sprites, w, bullets, [it for it in bullets.layers if it < 0], *how)
        draw_items(sprites, w, self._atlas, lag)
        draw(sprites, w, shots, shots.layers, *how)
        self._enemies(w, lag)
        self._effects.draw(sprites, self._atlas, time, player, self.calm)
        draw_bomb(sprites, w, lag, self.calm)
        draw_ship(sprites, w, self._atlas, player, time, self.calm)
        self._lasers(w, lag)
        draw(sprites, w, bullets, [it for it in bullets.layers if it >= 0], *how)
        draw_heart(sprites, w, player, lag, self.calm)
        if self.hitboxes:
            self._hitboxes(w)
        jolt = None if self.calm or self.hitboxes else self._effects.shake.at(time)
        sprites.camera = transform(w.camera, time, jolt)
        return sprites

    def _learn_looks(self, w: World) -> None:
        if self._looks != w.engine.arena.looks or self._drops != self._atlas.drops:
            self._looks, self._drops = list(w.engine.arena.looks), self._atlas.drops
            self._table = np.array([self._row(look) for look in self._looks], np.float64)

    def _row(self, look: Look) -> tuple[float, ...]:
        turns = look.turns * (1 + DIRECTIONS.index(look.points))
        flap = FLAPS.get("" if look.png else look.name, (0, 0))
        return self._atlas.picture(look), look.frames, look.every, look.width / 2, turns, *flap

    def _backdrop(self, w: World, time: float) -> None:
        sprites = self._sprites
        sprites.size, sprites.count, sprites.runs, sprites.threads = w.size, 0, [], w.threads
        sprites.backdrop = tilings(w.engine.scenery, w.size, time)
        if isinstance(w.backdrop, str) and w.backdrop in MOTE_COLORS:
            sprites.reserve(MOTES)
            color = NAMED[MOTE_COLORS[w.backdrop]]
            sprites.count = put_motes(*sprites.columns, w.width, w.height, time, color)

    def _enemies(self, w: World, lag: float) -> None:
        if not w.engine.enemies.live:
            return
        sprites, pool = self._sprites, (w.engine.enemies.cells, self._room(w.engine.enemies, 4))
        sprites.count = put_enemies(
            *sprites.columns, *pool, self._table, w.frame, lag, not self.calm
        )

    def _lasers(self, w: World, lag: float) -> None:
        sprites, pool = self._sprites, w.engine.lasers
        if pool.top:
            sprites.reserve(3 * int(pool.ints[lasers.COUNT, : pool.top].sum()))
            shown = pool.cells, pool.alive[: pool.top]
            sprites.count = put_lasers(
                *sprites.columns, *shown, w.frame, lag, growth(w), not self.calm
            )

    def _hitboxes(self, w: World) -> None:
        sprites, player = self._sprites, w.engine.player
        sprites.dim()
        rows = w.engine.hazards.gather(w.engine.pools, (0.0, 0.0, math.inf))
        sprites.reserve(3 * len(rows))
        sprites.count = put_hitboxes(*sprites.columns, rows)
        for radius, color, alpha in ((GRAZE_RADIUS, _CYAN, 0.3), (player.radius, _WHITE, 1)):
            sprites.add(
                built_in("circle"), player.position, (radius, radius), color=color, alpha=alpha
            )

    def _room(self, pool: Pool, each: int = 1) -> Mask:
        """Reserve sprites for a pool's objects, and give the part of its mask that has any."""
        self._sprites.reserve(each * pool.live)
        return pool.alive[: pool.top]
