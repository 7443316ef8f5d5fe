"""The rules of the game: shooting, lives, bombs, items and score."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..actors import enemies as e
from ..actors.player import MAX_BOMBS, MAX_LIVES, MAX_POWER, MAX_SCORE, POWER_PER_LEVEL, Stock
from ..bullets import columns as c
from ..bullets.formation import Formation
from ..core.controls import Controls
from ..core.kernel import Longs

if TYPE_CHECKING:
    from ..world import World

RULES_VERSION = 1
"""Goes up when the same stage and controls would play out differently."""

RELOAD_FRAMES, SHOT_SPEED = 3, 20
DEATHBOMB_FRAMES, RESPAWN_FRAMES, SHIELD_FRAMES = 8, 40, 180
BOMB_FRAMES, BOMB_DAMAGE = 90, 4
"""A bomb's ring grows over these frames, and hurts the enemies inside it by this in each."""
GRAZE_SCORE, DAMAGE_SCORE, CANCEL_SCORE, POINT_SCORE, DEFEAT_SCORE = 20, 10, 10, 5_000, 1_000
EXTRA_LIFE_EVERY = 2_500_000
SPARKLES = 1500
"""How many of the cancelled bullets a cue shows."""


class Rules:
    def __init__(self, world: World) -> None:
        self._world, self._player = world, world.player
        self.game_over = False
        self.bomb_at = 0.0, 0.0
        self._reload = 0
        self._bomb_held = False
        self._extra_lives = self._player.score // EXTRA_LIFE_EVERY

    def state(self) -> tuple[object, ...]:
        return self.game_over, self.bomb_at, self._reload, self._bomb_held, self._extra_lives

    @property
    def bomb_radius(self) -> float:
        """How far the bomb's ring has spread from `bomb_at`, or 0."""
        if not self._player.bombing:
            return 0.0
        return max(self._world.size) * (BOMB_FRAMES + 1 - self._player.bombing) / BOMB_FRAMES

    def act(self, controls: Controls) -> None:
        """Shoot, bomb or continue."""
        player = self._player
        if self._reload:
            self._reload -= 1
        if self.game_over:
            if controls.revive and player.continues:
                self._revive()
        elif not player.absent:
            if controls.bomb and not self._bomb_held and player.bombs and not player.bombing:
                self._bomb()
            if controls.shoot and not self._reload and not player.dying:
                self._shoot(controls.focus)
        self._bomb_held = controls.bomb

    def touched(self, grazes: int, hit: bool) -> None:
        world, player = self._world, self._player
        if grazes:
            player.grazes += grazes
            self.award(grazes * GRAZE_SCORE)
            world.cue("graze", size=grazes)
        if hit:
            player.hits += 1
            if not (world.invincible or player.shield or player.dying):
                player.dying = DEATHBOMB_FRAMES + 1
                world.cue("hit")

    def tick(self) -> None:
        """Count down what is running."""
        player = self._player
        if player.bombing:
            self._blast()
        if player.shield:
            player.shield -= 1
        if player.dying:
            player.dying -= 1
            if not player.dying:
                self._miss()
        elif player.absent and not self.game_over:
            player.absent -= 1
            if not player.absent:
                player.x, player.y = player.last_x, player.last_y = player.home
                player.shield = SHIELD_FRAMES

    def award(self, score: int) -> None:
        player = self._player
        player.score = min(player.score + score, MAX_SCORE)
        if (earned := player.score // EXTRA_LIFE_EVERY - self._extra_lives) > 0:
            self._extra_lives += earned
            self.collect("life", earned)

    def collect(self, kind: str, count: int) -> None:
        world, player = self._world, self._player
        if kind == "life":
            player.lives = min(player.lives + count * (not self.game_over), MAX_LIVES)
        elif kind == "bomb":
            player.bombs = min(player.bombs + count, MAX_BOMBS)
        elif kind == "power" and player.power < MAX_POWER:
            level = player.level
            player.power = min(player.power + count, MAX_POWER)
            if player.level > level:
                world.cue("power")
        else:
            self.award(count * POINT_SCORE)
        world.cue("extend" if kind in ("life", "bomb") else "item", size=count)

    def drained(self, enemy: e.Enemy) -> None:
        """An enemy's health has run out. In a spell card, that only ends the card."""
        card = self._world.spell
        if card is not None and card.boss is enemy:
            enemy.hp = None
            card.broken.set()
        else:
            self.defeat(enemy)

    def defeat(self, enemy: e.Enemy) -> None:
        world = self._world
        width = 2 * world.enemy_pool.cells.item(e.EXTENT, enemy.slot)
        world.cue("defeat", enemy.position, width)
        world.item_pool.drop(enemy.x, enemy.y, enemy.drops)
        self.award(DEFEAT_SCORE)
        enemy.defeated.set()
        enemy.leave()
        if enemy.clears:
            self.cancel_hazards()

    def cancel_hazards(self) -> None:
        """Turn every bullet into score, and remove every laser."""
        world = self._world
        world.bullet_pool.flush()
        self._cash_in(world.bullet_pool.live_slots())
        world.laser_pool.clear()

    def _cash_in(self, slots: Longs) -> None:
        world, pool = self._world, self._world.bullet_pool
        if len(slots):
            sample = slots[:: len(slots) // SPARKLES + 1]
            x, y, color = (
                pool.cells[c.X][sample],
                pool.cells[c.Y][sample],
                pool.ints[c.COLOR][sample],
            )
            world.cue("cancel", size=len(slots), points=np.array([x, y, color], np.float32))
            self.award(len(slots) * CANCEL_SCORE)
            pool.kill(slots)
            world.watch.review()

    def _shoot(self, focused: bool) -> None:
        world, player = self._world, self._player
        self._reload = RELOAD_FRAMES
        for side in (-6, 6):
            world.shoot(90, (player.x + side, player.y), SHOT_SPEED, look="needle", color="cyan")
        gap = 1.5 if focused else 11.0
        leaves = Formation(player.level, 90 - gap * (player.level - 1) / 2, gap)
        world.shoot(leaves, player.position, SHOT_SPEED * 0.8, look="leaf", color="green")
        world.cue("shot")

    def _bomb(self) -> None:
        player = self._player
        player.bombs -= 1
        player.bombs_used += 1
        player.dying, player.bombing, player.shield = 0, BOMB_FRAMES, BOMB_FRAMES + 60
        self.bomb_at = player.position
        self._world.cue("bomb")

    def _blast(self) -> None:
        world, radius, (x, y) = self._world, self.bomb_radius, self.bomb_at
        self._player.bombing -= 1
        self._cash_in(world.bullet_pool.slots_within(x, y, radius))
        world.laser_pool.clear()
        cells = world.enemy_pool.cells[:, : world.enemy_pool.top]
        off_x, off_y = cells[e.X] - x, cells[e.Y] - y
        cells[e.HP] -= BOMB_DAMAGE * (off_x * off_x + off_y * off_y <= radius * radius)

    def _miss(self) -> None:
        world, player = self._world, self._player
        world.cue("miss")
        player.lives = max(player.lives - 1, 0)
        player.misses += 1
        player.absent = RESPAWN_FRAMES
        self.game_over = player.lives == 0
        if not self.game_over:
            lost = min(player.power, POWER_PER_LEVEL // 2)
            player.power -= lost
            player.bombs = max(player.bombs, Stock.bombs)
            world.item_pool.drop(player.x, player.y + world.height / 4, {"power": lost // 2})
            pool = world.bullet_pool
            pool.kill(pool.slots_within(player.x, player.y, world.height / 4))

    def _revive(self) -> None:
        """A continue: a fresh stock at full power, for the price of the score."""
        player = self._player
        player.continues -= 1
        player.lives, player.bombs, player.power = Stock.lives, Stock.bombs, MAX_POWER
        player.score = self._extra_lives = 0
        self.game_over = False
