"""The rules of play: lives, cancels, items and score."""

from typing import NamedTuple

import numpy as np

from ..actors.enemies import Enemy
from ..actors.enemy_pool import EnemyPool
from ..actors.items import ItemPool
from ..actors.player import MAX_BOMBS, MAX_LIVES, MAX_POWER, MAX_SCORE, POWER_PER_LEVEL, Stock
from ..bullets.bullet_pool import BulletPool
from ..bullets.columns import BOMBPROOF
from ..bullets.volley import Context
from ..core import checks
from ..core.cues import Cue, Kind
from ..core.geometry import gap_squared
from ..core.kernel import Doubles, Floats, Longs, kernel
from ..lasers import laser_pool as la
from ..lasers.laser_pool import LaserPool
from .happenings import Audience, Cause, Happening
from .scoring import Scoring

DEATHBOMB_FRAMES, RESPAWN_FRAMES, SHIELD_FRAMES = 8, 40, 180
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

    def __init__(self, pools: Pools, context: Context, invincible: bool) -> None:
        self.pools, self.arena, self._owners = pools, pools.bullets.arena, context.owners
        self.player, self.invincible = context.player, invincible
        self.audience = Audience(context.tasks)
        self.cues: list[Cue] = []
        """What happened in the last frame, for pictures and sound."""
        self.game_over = self.finished = self._cleared = False
        self.first_version = self.arena.rules_version == 1
        """It lost power past the limit, let a bomb shorten a shield, and scored at game over."""

    def score_by(self, scoring: Scoring) -> None:
        self.scoring, every = scoring, scoring.life_every
        self._life_every = (
            MAX_SCORE + 1 if every is None else checks.whole("life_every", every, 1, MAX_SCORE)
        )
        self.extra_lives = self.player.score // self._life_every

    def tell(self, it: Happening) -> None:
        """Score something that happened, and note it for listeners."""
        self.audience.note(it)
        if not self.finished and (points := getattr(self.scoring, it.kind)(it)):
            if type(points) is not int or abs(points) > MAX_SCORE:
                name = f"the points that {type(self.scoring).__name__}.{it.kind} gives"
                points = int(checks.number(name, points, -MAX_SCORE, MAX_SCORE))
            self.award(points)

    def cue(
        self,
        kind: Kind,
        at: tuple[float, float] | None = None,
        size: float = 0,
        points: Doubles | None = None,
    ) -> None:
        """Tell pictures and sound of something that happened, by default at the player."""
        x, y = at or self.player.position
        self.cues.append(Cue(kind, x, y, size, points))

    def clear(self) -> None:
        """The stage is over."""
        if not (self._cleared or self.game_over):
            self._cleared = True
            self.tell(Happening("clear", self.player.position))

    def finish(self) -> None:
        """From now on the score and the stock stand."""
        self.clear()
        self.finished, self.player.dying = True, 0

    def touched(self, grazes: int, hit: bool) -> None:
        player = self.player
        if grazes and not self.finished:
            player.grazes += grazes
            self.tell(Happening("graze", at := player.position, grazes))
            self.cue("graze", at, grazes)
        if hit and not self.finished:
            player.hits += 1
            if not (self.invincible or player.shield or player.dying):
                player.dying = DEATHBOMB_FRAMES + 1
                self.cue("hit")

    def landed(self, shots: int, at: tuple[float, float]) -> None:
        self.tell(Happening("damage", at, shots))
        self.cue("damage", at, shots)

    def tick(self) -> None:
        """Count down what is running."""
        player = self.player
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
        if self.finished or (self.game_over and not self.first_version):
            return
        score += player.score
        player.score = 0 if score < 0 else score if score < MAX_SCORE else MAX_SCORE
        if (earned := player.score // self._life_every - self.extra_lives) > 0:
            self.extra_lives += earned
            self._add_lives(earned)
            self.cue("extend", size=earned)

    def collect(self, kind: str, count: int) -> None:
        player, spare = self.player, 0
        if self.finished:
            return
        if kind == "life":
            self._add_lives(count)
        elif kind == "bomb":
            player.bombs = min(player.bombs + count, MAX_BOMBS)
        elif kind == "power":
            level, taken = player.level, min(count, MAX_POWER - player.power)
            player.power += taken
            spare = 0 if taken and self.first_version else count - taken
            if player.level > level:
                self.cue("power")
        self.tell(Happening("item", player.position, count, item=kind, spare=spare))
        self.cue("extend" if kind in ("life", "bomb") else "item", size=count)

    def defeat(self, enemy: Enemy) -> None:
        boss = (enemy.look, enemy.color) if enemy.clears or enemy.name else None
        self.cues.append(Cue("defeat", *enemy.position, enemy.look.width, boss=boss))
        self.pools.items.drop(enemy.x, enemy.y, enemy.drops)
        self.tell(Happening("defeat", enemy.position, enemy=enemy))
        enemy.defeated.set()
        enemy.leave()
        if enemy.clears:
            self.cancel("defeat")

    def cancel(self, cause: Cause, x: float = 0, y: float = 0, radius: float = np.inf) -> None:
        """Cancel the bullets and lasers in a circle. A ship's scripts spare the bombproof."""
        bullets, lasers, spares = self.pools.bullets, self.pools.lasers, cause in ("bomb", "shot")
        self.cash_in(bullets.within(x, y, radius, BOMBPROOF if spares else 0), cause)
        if lasers.live:
            slots = lasers.bombable() if spares else lasers.live_slots()
            if radius < np.inf:
                slots = slots[: _keep_touching(lasers.cells, slots, x, y, radius)]
            lasers.kill(slots)

    def cash_in(self, slots: Longs, cause: Cause) -> None:
        if len(slots):
            pool = self.pools.bullets
            self.cue("cancel", size=len(slots), points=pool.sample(slots, SPARKLES))
            pool.kill(slots)
            self.tell(Happening("cancel", self.player.position, len(slots), cause))
            self._owners.review()

    def _add_lives(self, count: int) -> None:
        self.player.lives = min(self.player.lives + count * (not self.game_over), MAX_LIVES)

    def _miss(self) -> None:
        player, pools, reach = self.player, self.pools, self.arena.size[1] / 4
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
            pools.bullets.kill(pools.bullets.within(player.x, player.y, reach))
        self.tell(Happening("miss", player.position))

    def revive(self) -> None:
        """A continue: a fresh stock at full power, for the price of the score."""
        player = self.player
        player.continues -= 1
        player.lives, player.bombs, player.power = Stock.lives, Stock.bombs, MAX_POWER
        player.score = self.extra_lives = 0
        self.game_over = False
        self.tell(Happening("revive", player.position))


@kernel
def _keep_touching(lasers: Floats, slots: Longs, x: float, y: float, radius: float) -> int:
    """Move to the front of `slots` the lasers whose centre lines cross a circle, and count them."""
    count = 0
    for i in slots:
        for k in range(lasers[la.COUNT].view(np.int32)[i] - 1):
            line = la.segment(lasers, i, k)
            if not la.is_gap(line) and gap_squared(*line, x, y) <= radius * radius:
                slots[count] = i
                count += 1
                break
    return count
