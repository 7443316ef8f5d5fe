"""A ship's shot and bomb: its own scripts, or else the built-in ones."""

from ..bullets.firing import Gun
from ..bullets.formation import Formation
from ..core.controls import Controls
from ..tasks.scheduler import Task
from ..tasks.scopes import Scope, untimed
from ..tasks.scripts import as_script
from .happenings import Cause, Happening
from .rules import Rules
from .ship import Ship, Weapon

RELOAD_FRAMES, SHOT_SPEED = 3, 20
BOMB_FRAMES, BOMB_DAMAGE = 90, 4
"""The built-in bomb's ring grows over these frames, and hurts enemies inside by this in each."""


class Weapons:
    def __init__(self, ship: Ship, rules: Rules, gun: Gun) -> None:
        """`gun` fires the player's shots."""
        self.ship, self._rules, self._gun = ship, rules, gun
        self._player, self._tasks, self._arena = rules.player, gun._context.tasks, rules.arena
        self.scripted = ship.shot is not None or ship.bomb is not None
        self.bomb_at = 0.0, 0.0
        self._reload = 0
        self._bomb_held = self._shooting = False
        self._shot: Task | None = None
        self._bomb: Task | None = None
        self._shot_tasks, self._bomb_tasks = Scope(), Scope()
        """The limits of the two scripts, which pass to every task that they start."""

    def state(self) -> tuple[object, ...]:
        return self.bomb_at, self._reload, self._bomb_held

    @property
    def ring(self) -> float:
        """How far the built-in bomb's ring has spread from `bomb_at`, or 0."""
        if not self._player.bombing or self.ship.bomb is not None:
            return 0.0
        return max(self._arena.size) * (BOMB_FRAMES + 1 - self._player.bombing) / BOMB_FRAMES

    @property
    def cause(self) -> Cause:
        """On whose behalf the running task acts."""
        limit = untimed(self._tasks.limit)
        if limit is self._bomb_tasks:
            return "bomb"
        return "shot" if limit is self._shot_tasks else "script"

    def count_tasks(self) -> int:
        """How many tasks are the ship's. They do not keep a stage going."""
        count, scopes = 0, [self._shot_tasks, self._bomb_tasks]
        for scope in scopes:
            scopes += [member for member in scope.members if isinstance(member, Scope)]
            count += sum(isinstance(member, Task) for member in scope.members)
        return count

    def act(self, controls: Controls) -> None:
        """Shoot, bomb or continue."""
        player, rules = self._player, self._rules
        self._shooting = False
        if self._reload:
            self._reload -= 1
        if rules.game_over:
            if controls.revive and player.continues:
                rules.revive()
        elif not player.absent and (player.dying or not player.paused):
            bombs = controls.bomb and not self._bomb_held and player.bombs and not player.bombing
            if bombs and not rules.finished:
                self._set_off()
            self._shooting = controls.shoot and not (player.dying or player.paused)
            if self._shooting and not self._reload and self.ship.shot is None:
                self._shoot(controls.focus)
        self._bomb_held = controls.bomb
        if player.paused:
            player.paused -= 1

    def run_scripts(self) -> None:
        """It follows the tasks, so that a shot can start in the frame in which one ends."""
        player, ship = self._player, self.ship
        if player.bombing and ship.bomb is not None:
            player.shield = max(player.shield, 2)  # one is left when the frame is drawn
            self._bomb = self._bomb or self._start(ship.bomb, self._bomb_tasks)
            if self._bomb.done:
                player.bombing, self._bomb = 0, None
        shoots = self._shooting and not player.paused
        if shoots and ship.shot is not None and (self._shot is None or self._shot.done):
            self._shot = self._start(ship.shot, self._shot_tasks)

    def blast(self) -> None:
        """A frame of the built-in bomb."""
        if radius := self.ring:
            pools, circle = self._rules.pools, (*self.bomb_at, radius)
            self._player.bombing -= 1
            self._rules.cash_in(pools.bullets.within(*circle), "bomb")
            pools.lasers.kill(pools.lasers.bombable())
            pools.enemies.hurt_within(*circle, BOMB_DAMAGE)

    def _start(self, weapon: Weapon, limit: Scope) -> Task:
        return self._tasks.start(as_script(weapon, self._tasks.world), None, limit)

    def _shoot(self, focused: bool) -> None:
        player, shoot = self._player, self._gun.fire
        self._reload = RELOAD_FRAMES
        for side in (-6, 6):
            shoot(90, (player.x + side, player.y), SHOT_SPEED, look="needle", color="cyan")
        gap = 1.5 if focused else 11.0
        leaves = Formation(player.level, 90 - gap * (player.level - 1) / 2, gap)
        shoot(leaves, player.position, SHOT_SPEED * 0.8, look="leaf", color="green")
        self._rules.cue("shot")

    def _set_off(self) -> None:
        player = self._player
        player.bombs -= 1
        player.bombs_used += 1
        player.dying, player.bombing, self.bomb_at = 0, 1, player.position
        if self.ship.bomb is None:
            kept = 0 if self._rules.first_version else player.shield
            player.bombing, player.shield = BOMB_FRAMES, max(BOMB_FRAMES + 60, kept)
        self._rules.cue("bomb")
        self._rules.tell(Happening("bomb", player.position))
