"""Engine: a world's pools, tasks and rules, and the phases of its frame.

Scripts see it only through World. Tools read it, and listen on its hooks: `on_moved` here,
`on_fire` of a pool, and the arena's `stopwatch`.
"""

import hashlib
import math
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, Protocol, TypeVar

from .actors.enemies import Roster
from .actors.enemy_pool import EnemyPool
from .actors.items import ItemPool
from .actors.player import PlayerState
from .bullets import shots
from .bullets.bullet_pool import BulletPool
from .bullets.firing import Gun
from .bullets.owners import Owners
from .bullets.volley import Context
from .core.arena import PLAYER_RADIUS, Arena
from .core.catalog import resolve
from .core.controls import IDLE, Controls
from .core.scenery import Camera, Scenery
from .core.sounds import Soundtrack
from .hazards import HazardRows
from .lasers.firing import LaserGun
from .lasers.laser_pool import LaserPool
from .lasers.lasers import update_trails
from .rules.cards import Cards
from .rules.rules import Pools, Rules
from .rules.scoring import Scoring
from .rules.ship import Ship, measures
from .rules.weapons import Weapons
from .speech import Speech
from .tasks.chance import Chance
from .tasks.scheduler import Scheduler

Hazard = tuple[str, int]
""" "bullet", "laser" or "enemy", and a serial number."""


class Extension(Protocol):
    """A system from outside the simulation that takes part in a world's frames."""

    def step(self) -> None:
        """Runs in each frame, after the tasks and before anything but the player moves."""

    def digest(self) -> int:
        """A hash of its state."""


_Extension = TypeVar("_Extension", bound=Extension)


def new_pools(arena: Arena, capacity: int) -> Pools:
    enemies = EnemyPool(arena)
    try:
        bullets = BulletPool(capacity, arena, enemies)
    except OSError:
        raise ValueError(f"there is no memory for a capacity of {capacity:,}") from None
    fired = BulletPool(shots.CAPACITY, arena, enemies, hostile=False)
    return Pools(bullets, fired, enemies, LaserPool(bullets, enemies), ItemPool())


def move_hazards(pools: Pools) -> tuple[int, Hazard | None]:
    """Gives the new grazes, and what hit the player.

    Enemies go first, since bullets orbit them; lasers go last, since they trail bullets.
    """
    enemies, lasers, hit_by = pools.enemies, pools.lasers, None
    if enemies.live and (serial := enemies.move()) >= 0:
        hit_by = "enemy", serial
    grazes, serial = pools.bullets.fly()
    if serial >= 0:
        hit_by = "bullet", serial
    if lasers.live:
        more, serial = lasers.move()
        grazes, hit_by = grazes + more, ("laser", serial) if serial >= 0 else hit_by
    return grazes, hit_by


class Engine:
    def __init__(
        self, world: Any, arena: Arena, capacity: int, player: PlayerState, invincible: bool
    ) -> None:
        self._world, self.arena, self.player = world, arena, player
        self.pools = new_pools(arena, capacity)
        self.bullets, self.shots, self.enemies, self.lasers, self.items = self.pools
        self.tasks, self._owners = Scheduler(world, arena.stopwatch), Owners()
        shared = self.tasks, self._owners, player, partial(update_trails, self.lasers)
        self.gun, self.ship_gun = (Gun(Context(pool, *shared)) for pool in self.pools[:2])
        self.laser_gun = LaserGun(self.lasers, self.gun)
        self.rules = Rules(self.pools, self.gun._context, invincible)
        self.roster = Roster(self.enemies, world, self.rules.defeat)
        self.cards = Cards(self.rules, self.tasks, self.roster)
        self.scenery, self.camera = Scenery(), Camera(arena)
        self.controls, self.hazards = IDLE, HazardRows()
        self.soundtrack, self.speech = Soundtrack(arena), Speech(arena, lambda: self.controls)
        self.chance: Chance | None = None
        """What `random` and `np.random` draw from during a step, if its stage uses them."""
        self.hit_by: Hazard | None = None
        """What touched the player in the last frame."""
        self.on_moved: list[Callable[[], None]] = []
        """Each is called in every frame when all has moved, before any of it is cancelled."""
        self._phases = (
            ("move player", self._move_player),
            ("run tasks", self._run_tasks),
            ("move hazards", self._move_hazards),
            ("move shots", self._move_shots),
            ("settle", self._settle),
        )
        self._extensions: dict[object, Any] = {}
        self._targets = shots.Targets(self.enemies)
        self.stepping = False
        self.panel: dict[str, object] = {}
        self._was_busy = False

    def equip(self, ship: Ship, scoring: type[Scoring]) -> None:
        """The last step in making a world, since both may ask it questions."""
        arena, player = self.arena, self.player
        self.weapons = Weapons(ship, self.rules, self.ship_gun)
        self.ship_look = None if ship.look is None else resolve(ship.look)
        player.fit(*measures(ship, self._world))
        arena.numbers[PLAYER_RADIUS], arena.player_at = player.radius, player.position
        self.rules.score_by(scoring(self._world))

    def busy(self) -> bool:
        """Whether the stage has a task or a hazard left."""
        if self.bullets.live or self.lasers.live or self.player.dying:
            return True
        ships = self.weapons.count_tasks() if self.weapons.scripted else 0
        return self.tasks.count > ships or (self.enemies.live > 0 and self.enemies.moving())

    def step(self, controls: Controls) -> None:
        if self.stepping or self.tasks.current is not None:
            raise RuntimeError("a script called step; write `yield` to wait a frame")
        self.controls, self.rules.cues, self.stepping = controls, [], True
        try:
            if self.chance is None and not self.arena.stopwatch.listeners:
                for _, phase in self._phases:
                    phase()
            else:
                with self.chance or nullcontext():
                    for name, phase in self._phases:
                        self.arena.stopwatch.time("phase", name, phase)
        except BaseException as error:
            for pool in self.pools:  # Ctrl-C may have come before a kernel's dead were counted
                pool.buried(pool.live - int(pool.alive[: pool.top].sum()))
            error.add_note(f"in frame {self.arena.frame}")
            raise
        finally:
            self.stepping = False

    def extension(self, kind: Callable[[Any], _Extension]) -> _Extension:
        """This world's one extension of a kind, which is made of the World on first use."""
        if kind not in self._extensions:
            self._extensions[kind] = kind(self._world)
        extension: _Extension = self._extensions[kind]
        return extension

    def digest(self, *more: object) -> str:
        state = (
            self.arena.frame,
            [pool.digest() if pool.live else 0 for pool in self.pools],
            self.arena.looks.digest,
            vars(self.player),
            (self.rules.game_over, *self.weapons.state(), self.rules.extra_lives),
            *more,
            *[extension.digest() for extension in self._extensions.values()],
        )
        return hashlib.blake2b(repr(state).encode(), digest_size=8).hexdigest()

    def _move_player(self) -> None:
        self._was_busy = self.busy()
        self._steered_to = self.player.move(self.controls)
        self.weapons.act(self.controls)

    def _run_tasks(self) -> None:
        self.tasks.run(self.arena.frame)
        if self.weapons.scripted:
            self.weapons.run_scripts()
        if self._extensions:
            for extension in self._extensions.values():
                extension.step()

    def _move_hazards(self) -> None:
        player, arena = self.player, self.arena
        arena.player_at = x, y = player.x, player.y
        if player.pulled_x or player.pulled_y:
            player.count_pull()
        moved_x, moved_y = x - player.last_x, y - player.last_y
        if arena.rules_version == 1:  # hazards met the player where it was before scripts moved it
            (x, y), moved_x, moved_y = self._steered_to, 0, 0
        arena.show_player(math.inf if player.absent else x, y, moved_x, moved_y)
        grazes, self.hit_by = move_hazards(self.pools)
        if grazes or self.hit_by:
            self.rules.touched(grazes, self.hit_by is not None)

    def _move_shots(self) -> None:
        if self.shots.top:
            self.shots.fly()
            if self.enemies.live:
                landed, x, y = self._targets.strike(self.shots)
                if landed:
                    self.rules.landed(landed, (x, y))
        for listener in self.on_moved:
            listener()

    def _settle(self) -> None:
        """The consequences: items, bombs, lost lives, defeated enemies, and their events."""
        # Nothing moves from here on, so what is fired now is the next frame's.
        self.arena.frame += 1
        if self.items.live:
            for kind, count in self.items.move(self.arena.numbers, self.player.bombing > 0).items():
                self.rules.collect(kind, count)
        if self.player.bombing:
            self.weapons.blast()
        self.rules.tick()
        if self.enemies.live:
            for enemy in self.roster.settle():
                self.cards.drained(enemy)
        if self._owners.pools:
            self._owners.review()
        if self.rules.audience.waiting:
            self.rules.audience.tell()
        if self._was_busy and not self.busy():
            self.rules.clear()
            self.rules.audience.tell()
