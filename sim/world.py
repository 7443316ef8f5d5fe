"""World: one game, as scripts and players see it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Literal,
    TypedDict,
    TypeVar,
    Unpack,
    get_args,
)

import numpy as np

from .actors.enemies import Enemy
from .actors.items import Drops, checked_drops
from .actors.player import Player, PlayerState, Stock
from .bullets.firing import Gun
from .bullets.keywords import Options, ShotOptions
from .bullets.layout import Muzzle, Shape
from .bullets.volley import Everything, Volley, VolleyScript
from .core import checks
from .core.arena import RULES_VERSION, Arena
from .core.checks import Each, Point, exposed
from .core.colors import Color, Colors
from .core.controls import IDLE, Controls
from .core.looks import Look, LookName
from .core.scenery import Backdrop, BackdropLike, Camera, checked_backdrop
from .core.sounds import EffectName, TuneName
from .core.threads import MAX_THREADS, usual_threads
from .engine import Engine
from .hazards import Hazards
from .lasers.laser_pool import BEAM, BOLT
from .lasers.lasers import Lasers, Manners
from .rules.happenings import Happening, Kind, Listener
from .rules.scoring import Scoring, check_scoring
from .rules.ship import DEFAULT_SHIP, Ship
from .speech import Side
from .tasks.scheduler import Task
from .tasks.scopes import Scope
from .tasks.scripts import Script

Difficulty = Literal["easy", "normal", "hard", "lunatic"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
MAX_CAPACITY = 1 << 27
MAX_SIDE, MAX_MARGIN = 8192, 100_000
_T = TypeVar("_T")


class WorldOptions(TypedDict, total=False):
    seed: int
    capacity: int
    size: tuple[float, float]
    margin: float
    difficulty: Difficulty
    invincible: bool
    player_at: Point | None
    stock: Stock
    backdrop: BackdropLike
    threads: int | None
    ship: Ship
    scoring: type[Scoring]
    rules_version: int


class World(Gun):
    """One game. The same options, scripts and controls give the same bits on any machine."""

    if not TYPE_CHECKING:  # mypy would refuse to assign to `invincible`
        __slots__ = ("__weakref__", "_difficulty", "_engine", "_player", "_rng")
    _to_png: ClassVar[Callable[[World], bytes] | None] = None

    seed: Final[int] = exposed("_engine.arena.seed", "What seeded its random numbers.")
    capacity: Final[int] = exposed("_engine.bullets.capacity", "The most bullets that it holds.")
    size: Final[tuple[float, float]] = exposed("_engine.arena.size", "Its width and height.")
    margin: Final[float] = exposed("_engine.arena.margin", "Bullets go this far outside it.")
    threads: Final[int] = exposed("_engine.arena.threads", "The most that step and draw it.")
    frame: Final[int] = exposed("_engine.arena.frame", "Frames finished.")
    player: Final[Player] = exposed("_player", "The player's ship.")
    camera: Final[Camera] = exposed("_engine.camera", "Shakes, flips and zooms the view.")
    rng: Final[np.random.Generator] = exposed("_rng", "Seeded random numbers.")
    invincible: bool = exposed("_engine.rules.invincible", "Hits are only counted.", checks.flag)
    game_over: Final[bool] = exposed("_engine.rules.game_over", "Whether the last life is lost.")
    ship: Final[Ship] = exposed("_engine.weapons.ship", "What the player flies.")
    scoring: Final[Scoring] = exposed("_engine.rules.scoring", "This world's own scoring.")
    controls: Final[Controls] = exposed("_engine.controls", "What is held in this frame.")
    panel: Final[dict[str, object]] = exposed("_engine.panel", "Your own values to show, by label.")
    engine: Final[Engine] = exposed("_engine", "Its insides, for tools and tests. They may change.")

    def __init__(
        self,
        seed: int = 0,
        capacity: int = 262_144,
        size: tuple[float, float] = (384, 448),
        margin: float = 32,
        difficulty: Difficulty = "normal",
        invincible: bool = False,
        player_at: Point | None = None,
        stock: Stock = Stock(),  # noqa: B008 (it is frozen)
        backdrop: BackdropLike = "night",
        *,
        threads: int | None = None,
        ship: Ship = DEFAULT_SHIP,
        scoring: type[Scoring] = Scoring,
        rules_version: int = RULES_VERSION,
    ) -> None:
        """By default it uses as many `threads` as help, and any number gives the same bits.

        `rules_version` is for replays, which play under the rules that they were made with.
        """
        width, height = size = field_size(size)
        arena = Arena(
            size,
            checks.number("margin", margin, 0, MAX_MARGIN),
            checks.whole("seed", seed, 0, 2**64 - 1),
            checks.whole("rules_version", rules_version, 1, RULES_VERSION),
            usual_threads()
            if threads is None
            else checks.whole("threads", threads, 1, MAX_THREADS),
        )
        self.difficulty, backdrop = difficulty, checked_backdrop(backdrop)
        if not isinstance(stock, Stock):
            raise TypeError(f"stock must be a cf.Stock, not {stock!r}")
        if not isinstance(ship, Ship):
            raise TypeError(f"ship must be a cf.Ship, not {ship!r}")
        home = (width / 2, min(48, height / 2)) if player_at is None else player_at
        player = PlayerState(checks.point("player_at", home), size, stock)
        capacity = checks.whole("capacity", capacity, 1, MAX_CAPACITY)
        self._engine = Engine(self, arena, capacity, player, checks.flag("invincible", invincible))
        super().__init__(self._engine.gun._context)
        self._player = Player(player)
        self.backdrop = backdrop
        self._rng = np.random.Generator(np.random.PCG64(arena.seed))
        self._engine.equip(ship, check_scoring(scoring))

    def __repr__(self) -> str:
        return f"<World at frame {self.frame}, with {self._engine.bullets.live} bullets>"

    def _repr_png_(self) -> bytes | None:
        """A notebook shows this."""
        return World._to_png(self) if World._to_png else None

    @property
    def width(self) -> float:
        return self._engine.arena.size[0]

    @property
    def height(self) -> float:
        return self._engine.arena.size[1]

    @property
    def difficulty(self) -> Difficulty:
        return self._difficulty

    @difficulty.setter
    def difficulty(self, difficulty: Difficulty) -> None:
        self._difficulty: Difficulty = checks.choice("difficulty", difficulty, DIFFICULTIES)

    @property
    def backdrop(self) -> Backdrop:
        """A name, or layers. Set it to a name, a picture, a `cf.layer`, or a list of those."""
        return self._engine.scenery.shown[-1][0]

    @backdrop.setter
    def backdrop(self, backdrop: BackdropLike) -> None:
        engine = self._engine
        engine.scenery.change(checked_backdrop(backdrop), self.frame, fade=engine.stepping)

    @property
    def bullets(self) -> Volley:
        """The enemy bullets that are alive now."""
        return Everything(self._context)

    @property
    def shots(self) -> Volley:
        """The player's shots that are alive now."""
        return Everything(self._engine.ship_gun._context)

    @property
    def lasers(self) -> Lasers:
        """The lasers that are alive now."""
        return Lasers(self, self._engine.lasers, 0, self._engine.lasers.issued)

    @property
    def enemies(self) -> list[Enemy]:
        """The enemies that are alive now, oldest first."""
        return list(self._engine.roster.handles.values())

    @property
    def hit_by(self) -> Volley | Lasers | Enemy | None:
        """A bullet, a laser or an enemy that touched the player in the last frame."""
        engine = self._engine
        kind, serial = engine.hit_by or ("", 0)
        if kind == "bullet":
            return Volley(self._context, serial, serial + 1)
        if kind == "laser":
            return Lasers(self, engine.lasers, serial, serial + 1)
        return engine.roster.handles.get(serial) if kind else None

    @property
    def dropped(self) -> int:
        """Spawns lost to a full pool."""
        return sum(pool.dropped for pool in self._engine.pools)

    @property
    def done(self) -> bool:
        """True at game over, after `finish`, or when no task and no hazard is left."""
        engine = self._engine
        return engine.rules.finished or engine.rules.game_over or not engine.busy()

    def step(self, controls: Controls = IDLE) -> None:
        """Run one frame."""
        if type(controls) is not Controls:
            raise TypeError(f"controls must be a cf.Controls, not {controls!r}")
        self._engine.step(controls)

    def start(
        self,
        script: Script,
        owner: Enemy | Volley | Task | World | None = None,
        *,
        frames: int | None = None,
    ) -> Task:
        """Run a generator as a task: at once up to its first yield, then frame by frame.

        It is cancelled when its owner is gone, which by default is that of the task that starts it.
        After `frames`, or at a card's end, so are the tasks that it started, whoever owns them.
        With this world as its `owner`, it is free of all that.
        """
        tasks = self._engine.tasks
        scope, limit = tasks.owner, tasks.limit
        if owner is self:
            scope = limit = None
        elif isinstance(owner, Enemy | Volley | Task):
            scope = checks.ours("owner", owner, self)._scope
        elif owner is not None:
            raise TypeError(f"owner must be an enemy, a Volley, a task or the world, not {owner!r}")
        if frames is not None:
            limit = Scope(limit, tasks.alarm(checks.whole("frames", frames, 1)))
        return tasks.start(script, scope, limit)

    def shoot(
        self,
        formation: Shape,
        at: Muzzle,
        speed: Each,
        *,
        script: VolleyScript | None = None,
        **options: Unpack[ShotOptions],
    ) -> Volley:
        """Fire the player's shots, with the options of `fire`. `homing` seeks the nearest enemy.

        damage: what each takes from an enemy's `hp`, by default 1.
        pierce: it flies on, and does its damage in every frame in which it touches.
        """
        shots = self._engine.ship_gun.fire(formation, at, speed, script=script, **options)  # type: ignore[misc]
        self._engine.rules.cue("shot")
        return shots

    def beam(
        self,
        formation: Shape,
        at: Muzzle,
        *,
        length: Each = 2000,
        width: Each = 16,
        turn: Each = 0,
        delay: Each = 45,
        life: Each = 120,
        color: Colors = "red",
        aim: bool | Point = False,
        relative: bool = False,
        follow: bool | None = None,
        **more: Unpack[Manners],
    ) -> Lasers:
        """Straight beams: a harmless line for `delay` frames, then `life` frames of laser.

        They sweep by `turn` degrees a frame. On an enemy they follow it, and go when it does;
        with `follow=True`, on bullets too. They also take `alpha`, `harmless` and `bombproof`.
        """
        named = {"length": length, "width": width, "turn": turn, "delay": delay, "life": life}
        how = aim, relative, follow
        return self._straight(BEAM, formation, at, how, named | {"color": color}, more)

    def bolt(
        self,
        formation: Shape,
        at: Muzzle,
        speed: Each,
        *,
        length: Each = 120,
        width: Each = 10,
        delay: Each = 30,
        color: Colors = "red",
        aim: bool | Point = False,
        relative: bool = False,
        **more: Unpack[Manners],
    ) -> Lasers:
        """Straight lasers that fly, after a line has shown their way for `delay` frames."""
        named = {"speed": speed, "length": length, "width": width, "delay": delay, "color": color}
        return self._straight(BOLT, formation, at, (aim, relative, False), named, more)

    def trail(
        self,
        formation: Shape,
        at: Muzzle,
        speed: Each,
        *,
        frames: int = 40,
        width: float = 10,
        script: VolleyScript | None = None,
        **options: Unpack[Options],
    ) -> Volley:
        """Curvy lasers: bullets, with any of `fire`'s options, that draw their last `frames`.

        Gives the heads. Steer them, and the lasers follow. Their `delay` is 20 by default.
        """
        named = {"script": script, **options}
        return self._engine.laser_gun.trail(formation, at, speed, frames, width, named)

    def enemy(
        self,
        at: Point,
        hp: float | None,
        clears: bool = False,
        *,
        look: LookName | Look | None = None,
        color: Color = "purple",
        radius: float | None = None,
        drops: Drops | None = None,
        name: str = "",
        cards: int = 0,
    ) -> Enemy:
        """A new enemy. `hp=None` cannot be hurt; `clears` makes its death cancel every hazard.

        `drops` counts the items that it leaves, such as `{"power": 2, "point": 5}`.
        A boss shows its `name`, and a pip for each of the `cards` that it has yet to play.
        """
        name, cards = checks.text("name", name), checks.whole("cards", cards)
        enemy = self._engine.roster.add(at, hp, clears, look, color, radius, drops)
        enemy.name, enemy.cards = name, cards
        return enemy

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
        return self._engine.cards.play(boss, attack, name, hp, seconds, bonus)

    def music(
        self,
        tune: TuneName | str | os.PathLike[str] | None,
        *,
        loop: float | tuple[float, float] | None = 0,
        volume: float = 1,
    ) -> None:
        """Play a built-in tune, a sound file beside the calling file, or with None no music.

        loop: the second that it goes back to, or the two between which it repeats. None plays once.
        """
        self._engine.soundtrack.play_music(tune, loop, volume, sys._getframe(1))

    def sound(
        self,
        effect: EffectName | str | os.PathLike[str],
        *,
        volume: float = 1,
        instead_of: EffectName | None = None,
    ) -> None:
        """Play a built-in effect or a sound file: now, or from now on `instead_of` a built-in."""
        self._engine.soundtrack.play_effect(effect, volume, instead_of, sys._getframe(1))

    def say(
        self,
        text: str,
        name: str | Enemy | None = None,
        portrait: LookName | Look | str | os.PathLike[str] | None = None,
        *,
        side: Side | None = None,
        seconds: float | None = None,
    ) -> Script:
        """`yield from` this to show a line, until Shoot is pressed or there was time to read it.

        An enemy as the `name` speaks from the right, with its own name and its look as `portrait`.
        """
        return self._engine.speech.say(text, name, portrait, side, seconds, sys._getframe(1))

    def cancel(self, at: Point | None = None, radius: float | None = None) -> None:
        """Turn every bullet into score and remove every laser, or just those in a circle.

        From a ship's bomb or shot, it spares what is `bombproof`.
        """
        self._engine.rules.cancel(self._engine.weapons.cause, *_circle(at, radius))

    def hurt(self, damage: float, at: Point | None = None, radius: float | None = None) -> None:
        """Take `damage` from every enemy that can be hurt, or just from those in a circle."""
        self._engine.enemies.hurt_within(*_circle(at, radius), checks.number("damage", damage, 0))

    def drop(self, at: Point, drops: Drops) -> None:
        """Scatter items, such as `{"power": 2, "point": 5}`."""
        self._engine.items.drop(*checks.point("at", at), checked_drops(drops))

    def gather(self) -> None:
        """Send every item flying to the player."""
        self._engine.items.gather()

    def on(self, kind: Kind, function: Callable[[Happening], object]) -> Listener:
        """Call a function, or start a script, at the end of each frame in which `kind` happens.

        It listens for as long as a task started here could run, but does not keep a stage going.
        """
        return self._engine.rules.audience.add(kind, function)

    def finish(self) -> None:
        """End the stage. Nothing can change the score or the stock after this."""
        self._engine.rules.finish()

    def by_difficulty(self, easy: _T, normal: _T, hard: _T, lunatic: _T) -> _T:
        """The one of four values that goes with this world's difficulty."""
        return (easy, normal, hard, lunatic)[DIFFICULTIES.index(self._difficulty)]

    def hazards(self, within: float | None = None) -> Hazards:
        """All that can hit the player, now or after a warning; or just what is so near to it."""
        reach = np.inf if within is None else checks.number("within", within, 0)
        return self._engine.hazards.near(self._engine.pools, self._player.position, reach)

    def digest(self) -> str:
        """A hash of the live game state, whatever the pools' layout or capacity."""
        return self._engine.digest(self._rng.bit_generator.state)

    def _straight(self, *arguments: Any) -> Lasers:
        lasers = self._engine.laser_gun.straight(*arguments)
        self._engine.rules.cue("beam", size=len(lasers))
        return lasers


def show_worlds_with(to_png: Callable[[World], bytes]) -> None:
    """Say how a notebook is to draw a World. The simulation itself cannot draw."""
    World._to_png = to_png


def _circle(at: Point | None, radius: float | None) -> tuple[float, float, float]:
    if at is None and radius is None:
        return 0.0, 0.0, np.inf
    if at is None or radius is None:
        raise TypeError("a circle needs both at and radius")
    return *checks.point("at", at), checks.number("radius", radius, 0)


def field_size(size: Any) -> tuple[float, float]:
    width, height = (
        checks.number("size", side, 16, MAX_SIDE) for side in checks.pair("size", size)
    )
    return width, height
