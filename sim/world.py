"""World: the pools, the player and the tasks, and the phases of a frame."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

import numpy as np

from .actors.enemies import Enemy, EnemyPool
from .actors.items import ItemPool
from .actors.player import Player, Stock
from .bullets import shots
from .bullets.bullet_pool import BulletPool
from .bullets.firing import Gun
from .bullets.owners import Watch
from .bullets.volley import Volley
from .core import checks
from .core.arena import PLAYER_X, PLAYER_Y, new_arena
from .core.catalog import Looks
from .core.controls import IDLE, Controls
from .core.cues import Cue, Kind
from .core.kernel import Floats
from .core.looks import BACKDROPS
from .lasers.laser_pool import LaserPool
from .lasers.lasers import Lasers, Optics
from .rules.cards import Card, play_card
from .rules.rules import DAMAGE_SCORE, Rules
from .tasks.scheduler import Scheduler, Scope, Script, Task

DIFFICULTIES = ("easy", "normal", "hard", "lunatic")
MAX_CAPACITY = 1 << 27
MAX_SIDE, MAX_MARGIN = 8192, 100_000
_T = TypeVar("_T")


class Extension(Protocol):
    """A system from outside the simulation that takes part in a world's frames."""

    def step(self) -> None:
        """Runs in each frame, after the tasks and before anything but the player moves."""

    def digest(self) -> int:
        """A hash of its state."""


_Extension = TypeVar("_Extension", bound=Extension)


@checks.guarded(
    *("seed", "capacity", "width", "height", "size", "margin"),
    difficulty=partial(checks.choice, choices=DIFFICULTIES),
    backdrop=partial(checks.choice, choices=BACKDROPS),
    invincible=checks.flag,
)
class World:
    """One game. The same options, scripts and controls give the same bits on any machine."""

    def __init__(
        self,
        seed: int = 0,
        capacity: int = 262_144,
        size: tuple[float, float] = (384, 448),
        margin: float = 32,
        difficulty: str = "normal",
        invincible: bool = False,
        player_at: tuple[float, float] | None = None,
        stock: Stock = Stock(),  # noqa: B008 (it is frozen)
        backdrop: str = "night",
    ) -> None:
        self.seed = checks.whole("seed", seed, 0, 2**64 - 1)
        self.capacity = checks.whole("capacity", capacity, 1, MAX_CAPACITY)
        self.width, self.height = self.size = field_size(size)
        self.margin = checks.number("margin", margin, 0, MAX_MARGIN)
        self.difficulty, self.invincible, self.backdrop = difficulty, invincible, backdrop
        if not isinstance(stock, Stock):
            raise TypeError(f"stock must be a cf.Stock, not {stock!r}")
        home = (self.width / 2, min(48, self.height / 2)) if player_at is None else player_at
        self.player = Player(checks.point("player_at", home), stock)

        self.frame = 0
        """Frames finished."""
        self.rng = np.random.Generator(np.random.PCG64(self.seed))
        self.looks = Looks()
        self.tags: dict[str, int] = {}
        self.arena = new_arena(self.width, self.height, self.margin)
        try:
            self.bullet_pool = BulletPool("bullet", self.capacity, self, self.arena)
        except OSError:
            raise ValueError(f"there is no memory for a capacity of {self.capacity:,}") from None
        self.shot_pool = BulletPool("shot", shots.CAPACITY, self, self.arena.copy())
        self.enemy_pool = EnemyPool(self)
        self.laser_pool = LaserPool(self)
        self.item_pool = ItemPool()
        self.tasks, self.watch, self.rules = Scheduler(self), Watch(), Rules(self)
        self.spell: Card | None = None
        """The spell card in progress."""
        self.cards: list[Card] = []
        """The spell cards that are over."""

        self.fire, self.shoot = Gun(self, self.bullet_pool).fire, Gun(self, self.shot_pool).fire
        optics = Optics(self)
        self.beam, self.bolt, self.trail = optics.beam, optics.bolt, optics.trail
        self.enemy = self.enemy_pool.add

        self.cues: list[Cue] = []
        """What happened in the last frame, for pictures and sound."""
        self.hit_by: tuple[str, int] | None = None
        """What touched the player in the last frame: "bullet", "laser" or "enemy", and a serial."""
        self.on_fire: Callable[[Volley | Lasers], None] | None = None
        """For tools: called with each new volley, while the script that fired it is running."""
        self.controls = IDLE
        self.phases: list[Callable[[], None]] = [
            self._move_player,
            self._run_tasks,
            self._apply_commands,
            self._move_hazards,
            self._move_shots,
            self._settle,
        ]
        """A frame, in order."""
        self._extensions: dict[object, Any] = {}
        self._targets = shots.Targets(self.enemy_pool)
        self._finished = self._stepping = False

    def step(self, controls: Controls = IDLE) -> None:
        """Run one frame."""
        if type(controls) is not Controls:
            raise TypeError(f"controls must be a cf.Controls, not {controls!r}")
        if self._stepping or self.tasks.current is not None:
            raise RuntimeError("a script called step; write `yield` to wait a frame")
        self.controls, self.cues, self._stepping = controls, [], True
        try:
            for phase in self.phases:
                phase()
        except BaseException as error:
            error.add_note(f"in frame {self.frame}")
            raise
        finally:
            self._stepping = False

    def _move_player(self) -> None:
        player = self.player
        player.move(self.controls, self.size)
        self.rules.act(self.controls)
        arena = self.arena
        arena[PLAYER_X] = math.inf if player.absent else player.x
        arena[PLAYER_Y] = player.y

    def _run_tasks(self) -> None:
        self.tasks.run(self.frame)
        for extension in self._extensions.values():
            extension.step()

    def _apply_commands(self) -> None:
        self.bullet_pool.flush()

    def _move_hazards(self) -> None:
        """Enemies go first, since bullets orbit them; lasers go last, since they trail bullets."""
        hit_by = ("enemy", -1) if self.enemy_pool.live and self.enemy_pool.move() else None
        grazes, serial = self.bullet_pool.fly()
        if serial >= 0:
            hit_by = "bullet", serial
        if self.laser_pool.live:
            more, serial = self.laser_pool.move()
            grazes, hit_by = grazes + more, ("laser", serial) if serial >= 0 else hit_by
        self.hit_by = hit_by
        if grazes or hit_by:
            self.rules.touched(grazes, hit_by is not None)

    def _move_shots(self) -> None:
        pool = self.shot_pool
        if pool.top:
            pool.flush()
            pool.fly()
            if pool.live and self.enemy_pool.live:
                spent, x, y = self._targets.strike(pool)
                if spent:
                    self.rules.award(spent * DAMAGE_SCORE)
                    self.cue("damage", (x, y), spent)

    def _settle(self) -> None:
        """The consequences: items, bombs, lost lives, defeated enemies, and their events."""
        self.frame += 1  # nothing moves from here on, so what is fired now is the next frame's
        if self.item_pool.live:
            for kind, count in self.item_pool.move(self.arena, self.player.bombing > 0).items():
                self.rules.collect(kind, count)
        self.rules.tick()
        if self.enemy_pool.live:
            self.enemy_pool.settle()
        if self.watch.pools:
            self.watch.review()

    def start(
        self,
        script: Script,
        owner: Enemy | Volley | Task | World | None = None,
        *,
        frames: int | None = None,
    ) -> Task:
        """Run a generator as a task: at once up to its first yield, then frame by frame.

        It is cancelled when its owner is gone. It inherits the owner of the task that starts it,
        unless `owner` is this world. After `frames`, it and the tasks it started are cancelled.
        """
        if owner is None:
            scope = None if self.tasks.current is None else self.tasks.current.owner
        elif owner is self:
            scope = None
        elif isinstance(owner, Enemy | Volley | Task):
            scope = checks.ours("owner", owner, self).scope
        else:
            raise TypeError(f"owner must be an enemy, a Volley, a task or the world, not {owner!r}")
        if frames is not None:
            frames, scope = checks.whole("frames", frames, 1), Scope(scope)
            self.tasks.after(frames, scope.cancel)
        return self.tasks.start(script, scope)

    def card(
        self,
        boss: Enemy,
        attack: Script,
        *,
        name: str,
        hp: float | None,
        seconds: float,
        bonus: int = 500_000,
    ) -> Script:
        """`yield from` this to play a spell card. It gives whether the card was captured.

        The attack runs until `hp` is drained or the time is up. Then its tasks and enemies go,
        its bullets turn into score, and the boss cannot be hurt until its next card.
        """
        return play_card(self, boss, attack, name, hp, seconds, bonus)

    def extension(self, kind: Callable[[World], _Extension]) -> _Extension:
        """This world's one extension of a kind, which is made on first use."""
        if kind not in self._extensions:
            self._extensions[kind] = kind(self)
        extension: _Extension = self._extensions[kind]
        return extension

    @property
    def bullets(self) -> Volley:
        """The enemy bullets that are alive now."""
        return Volley.everything(self.bullet_pool)

    @property
    def shots(self) -> Volley:
        """The player's shots that are alive now."""
        return Volley.everything(self.shot_pool)

    @property
    def lasers(self) -> Lasers:
        return Lasers(self.laser_pool, 0, self.laser_pool.issued)

    @property
    def enemies(self) -> list[Enemy]:
        return list(self.enemy_pool.handles.values())

    @property
    def pools(self) -> tuple[BulletPool, BulletPool, EnemyPool, LaserPool, ItemPool]:
        return self.bullet_pool, self.shot_pool, self.enemy_pool, self.laser_pool, self.item_pool

    @property
    def dropped(self) -> int:
        """Spawns lost to a full pool."""
        return sum(pool.dropped for pool in self.pools)

    @property
    def done(self) -> bool:
        """True at game over, after `finish`, or when no task and no hazard is left."""
        if self._finished or self.rules.game_over:
            return True
        busy = self.tasks.count or self.bullet_pool.live or self.laser_pool.live
        return not (busy or self.player.dying or self.enemy_pool.moving())

    def finish(self) -> None:
        self._finished = True

    def cancel(self) -> None:
        """Turn every bullet into score, and remove every laser."""
        self.rules.cancel_hazards()

    def by_difficulty(self, easy: _T, normal: _T, hard: _T, lunatic: _T) -> _T:
        return (easy, normal, hard, lunatic)[DIFFICULTIES.index(self.difficulty)]

    def cue(
        self,
        kind: Kind,
        at: tuple[float, float] | None = None,
        size: float = 0,
        points: Floats | None = None,
    ) -> None:
        """Tell pictures and sound of something that happened, by default at the player."""
        self.cues.append(Cue(kind, *(at or self.player.position), size, points))

    def digest(self) -> str:
        """A hash of the live game state, whatever the pools' layout or capacity."""
        self.bullet_pool.flush()
        self.shot_pool.flush()
        state = (
            self.frame,
            [pool.digest() if pool.live else 0 for pool in self.pools],
            self.looks.digest(),
            vars(self.player),
            self.rules.state(),
            self.rng.bit_generator.state,
            *(extension.digest() for extension in self._extensions.values()),
        )
        return hashlib.blake2b(repr(state).encode(), digest_size=8).hexdigest()


def phase_name(phase: Callable[[], None]) -> str:
    return phase.__name__.strip("_").replace("_", " ")


def field_size(size: Any) -> tuple[float, float]:
    width, height = (
        checks.number("size", side, 16, MAX_SIDE) for side in checks.pair("size", size)
    )
    return width, height
