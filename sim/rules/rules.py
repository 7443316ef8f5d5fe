"""The rules of play: shooting, lives, bombs, items and score."""

from typing import NamedTuple

from ..actors.enemies import Enemy
from ..actors.enemy_pool import EnemyPool
from ..actors.items import ItemPool
from ..actors.player import MAX_BOMBS, MAX_LIVES, MAX_POWER, MAX_SCORE, POWER_PER_LEVEL, Stock
from ..bullets.bullet_pool import BulletPool
from ..bullets.firing import Gun
from ..bullets.formation import Formation
from ..core.controls import Controls
from ..core.cues import Cue, Kind
from ..core.kernel import Doubles, Longs
from ..lasers.laser_pool import LaserPool

RELOAD_FRAMES, SHOT_SPEED = 3, 20
DEATHBOMB_FRAMES, RESPAWN_FRAMES, SHIELD_FRAMES = 8, 40, 180
BOMB_FRAMES, BOMB_DAMAGE = 90, 4
"""A bomb's ring grows over these frames, and hurts the enemies inside it by this in each."""
GRAZE_SCORE, DAMAGE_SCORE, CANCEL_SCORE, POINT_SCORE, DEFEAT_SCORE = 20, 10, 10, 5_000, 1_000
EXTRA_LIFE_EVERY = 2_500_000
SPARKLES = 1500
"""How many of the cancelled bullets a cue shows."""


class Pools(NamedTuple):
    bullets: BulletPool
    shots: BulletPool
    enemies: EnemyPool
    lasers: LaserPool
    items: ItemPool


class Rules:
    """The engine tells it what happened, and it decides what follows."""

    def __init__(self, pools: Pools, gun: Gun, invincible: bool) -> None:
        """`gun` fires the player's shots."""
        self._pools, self._gun, self._arena = pools, gun, pools.bullets.arena
        self.player, self.invincible = gun.context.player, invincible
        self.cues: list[Cue] = []
        """What happened in the last frame, for pictures and sound."""
        self.game_over = self.finished = False
        self.bomb_at = 0.0, 0.0
        self._reload = 0
        self._bomb_held = False
        self._extra_lives = self.player.score // EXTRA_LIFE_EVERY
        # Version 1 lost power past the limit, let a bomb shorten a shield, and scored at game over.
        self._first_version = self._arena.rules_version == 1

    def state(self) -> tuple[object, ...]:
        return self.game_over, self.bomb_at, self._reload, self._bomb_held, self._extra_lives

    def cue(
        self,
        kind: Kind,
        at: tuple[float, float] | None = None,
        size: float = 0,
        points: Doubles | None = None,
    ) -> None:
        """Tell pictures and sound of something that happened, by default at the player."""
        self.cues.append(Cue(kind, *(at or self.player.position), size, points))

    @property
    def bomb_radius(self) -> float:
        """How far the bomb's ring has spread from `bomb_at`, or 0."""
        if not self.player.bombing:
            return 0.0
        return max(self._arena.size) * (BOMB_FRAMES + 1 - self.player.bombing) / BOMB_FRAMES

    def act(self, controls: Controls) -> None:
        """Shoot, bomb or continue."""
        player = self.player
        if self._reload:
            self._reload -= 1
        if self.game_over:
            if controls.revive and player.continues:
                self._revive()
        elif not player.absent and (player.dying or not player.paused):
            bombs = controls.bomb and not self._bomb_held and player.bombs and not player.bombing
            if bombs and not self.finished:
                self._bomb()
            if controls.shoot and not self._reload and not (player.dying or player.paused):
                self._shoot(controls.focus)
        self._bomb_held = controls.bomb
        if player.paused:
            player.paused -= 1

    def finish(self) -> None:
        """From now on the score and the stock stand."""
        self.finished, self.player.dying = True, 0

    def touched(self, grazes: int, hit: bool) -> None:
        player = self.player
        if grazes and not self.finished:
            player.grazes += grazes
            self.award(grazes * GRAZE_SCORE)
            self.cue("graze", size=grazes)
        if hit and not self.finished:
            player.hits += 1
            if not (self.invincible or player.shield or player.dying):
                player.dying = DEATHBOMB_FRAMES + 1
                self.cue("hit")

    def landed(self, shots: int, at: tuple[float, float]) -> None:
        self.award(shots * DAMAGE_SCORE)
        self.cue("damage", at, shots)

    def tick(self) -> None:
        """Count down what is running."""
        player = self.player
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
        player = self.player
        if self.finished or (self.game_over and not self._first_version):
            return
        player.score = min(player.score + score, MAX_SCORE)
        if (earned := player.score // EXTRA_LIFE_EVERY - self._extra_lives) > 0:
            self._extra_lives += earned
            self.collect("life", earned)

    def collect(self, kind: str, count: int) -> None:
        player = self.player
        if self.finished:
            return
        if kind == "life":
            player.lives = min(player.lives + count * (not self.game_over), MAX_LIVES)
        elif kind == "bomb":
            player.bombs = min(player.bombs + count, MAX_BOMBS)
        elif kind == "power" and player.power < MAX_POWER:
            level, spare = player.level, max(player.power + count - MAX_POWER, 0)
            player.power += count - spare
            self.award(0 if self._first_version else spare * POINT_SCORE)
            if player.level > level:
                self.cue("power")
        else:
            self.award(count * POINT_SCORE)
        self.cue("extend" if kind in ("life", "bomb") else "item", size=count)

    def defeat(self, enemy: Enemy) -> None:
        self.cue("defeat", enemy.position, enemy.look.width)
        self._pools.items.drop(enemy.x, enemy.y, enemy.drops)
        self.award(DEFEAT_SCORE)
        enemy.defeated.set()
        enemy.leave()
        if enemy.clears:
            self.cancel_hazards()

    def cancel_hazards(self) -> None:
        """Turn every bullet into score, and remove every laser."""
        self._cash_in(self._pools.bullets.live_slots())
        self._pools.lasers.clear()

    def _cash_in(self, slots: Longs) -> None:
        if len(slots):
            pool = self._pools.bullets
            self.cue("cancel", size=len(slots), points=pool.sample(slots, SPARKLES))
            self.award(len(slots) * CANCEL_SCORE)
            pool.kill(slots)
            self._gun.context.owners.review()

    def _shoot(self, focused: bool) -> None:
        player, shoot = self.player, self._gun.fire_with
        self._reload = RELOAD_FRAMES
        for side in (-6, 6):
            shoot(90, (player.x + side, player.y), SHOT_SPEED, {"look": "needle", "color": "cyan"})
        gap = 1.5 if focused else 11.0
        leaves = Formation(player.level, 90 - gap * (player.level - 1) / 2, gap)
        shoot(leaves, player.position, SHOT_SPEED * 0.8, {"look": "leaf", "color": "green"})
        self.cue("shot")

    def _bomb(self) -> None:
        player = self.player
        player.bombs -= 1
        player.bombs_used += 1
        player.shield = max(BOMB_FRAMES + 60, 0 if self._first_version else player.shield)
        player.dying, player.bombing, self.bomb_at = 0, BOMB_FRAMES, player.position
        self.cue("bomb")

    def _blast(self) -> None:
        pools, circle = self._pools, (*self.bomb_at, self.bomb_radius)
        self.player.bombing -= 1
        self._cash_in(pools.bullets.bombable(*circle))
        pools.lasers.kill(pools.lasers.bombable())
        pools.enemies.hurt_within(*circle, BOMB_DAMAGE)

    def _miss(self) -> None:
        player, pools, reach = self.player, self._pools, self._arena.size[1] / 4
        self.cue("miss")
        player.lives = max(player.lives - 1, 0)
        player.misses += 1
        player.absent = RESPAWN_FRAMES
        self.game_over = player.lives == 0
        if not self.game_over:
            lost = min(player.power, POWER_PER_LEVEL // 2)
            player.power -= lost
            player.bombs = max(player.bombs, Stock.bombs)
            pools.items.drop(player.x, player.y + reach, {"power": lost // 2})
            pools.bullets.kill(pools.bullets.bombable(player.x, player.y, reach))

    def _revive(self) -> None:
        """A continue: a fresh stock at full power, for the price of the score."""
        player = self.player
        player.continues -= 1
        player.lives, player.bombs, player.power = Stock.lives, Stock.bombs, MAX_POWER
        player.score = self._extra_lives = 0
        self.game_over = False
