"""The handles that scripts hold on enemies, and the roster that keeps them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Final

import numpy as np

from ..core import checks, colors
from ..core.checks import Point, exposed
from ..core.colors import Color
from ..core.geometry import Curve, curve_id
from ..core.looks import Look, LookName
from ..tasks.events import Event
from ..tasks.scopes import Scope
from . import enemy_pool as e
from .enemy_pool import EnemyPool
from .items import Drops, Item, checked_drops

MAX_RADIUS = 4096
NO_SERIAL = 2**30
"""No live enemy has this one."""


class Enemy:
    """A handle on one enemy. Once it is gone it keeps its last values, and obeys nothing."""

    __slots__ = (
        "__weakref__",
        "_arrival",
        "_cards",
        "_clears",
        "_defeated",
        "_drops",
        "_gone",
        "_last",
        "_max_hp",
        "_name",
        "_own_radius",
        "_roster",
        "_scope",
        "_serial",
        "_slot",
        "_version",
    )  # fmt: skip
    defeated: Final[Event] = exposed("_defeated", "Happens when its health runs out, or on `kill`.")
    gone: Final[Event] = exposed("_gone", "Happens when it is defeated or leaves.")
    clears: Final[bool] = exposed("_clears", "Whether its defeat cancels every bullet and laser.")
    max_hp: Final[float] = exposed("_max_hp", "The health that a full bar stands for.")

    def __init__(self, roster: Roster, slot: int, clears: bool) -> None:
        """A `slot` of -1 makes one for which there was no room, and which is gone already."""
        self._roster, self._clears, self._own_radius = roster, clears, False
        self._slot, self._version = slot, roster.pool.version
        self._serial = roster.pool.issued - 1 if slot >= 0 else NO_SERIAL
        self._last = None if slot >= 0 else np.zeros(e.COLUMNS, np.float32)
        """A copy of its cells, once it is gone."""
        self._max_hp, self._name, self._cards = 0.0, "", 0
        self._drops: dict[str | Item, int] = {}
        self._arrival: Event | None = None
        self._defeated, self._gone, self._scope = Event(), Event(), Scope()

    def __repr__(self) -> str:
        return f"<Enemy at ({self.x:g}, {self.y:g}){'' if self.alive else ', gone'}>"

    @property
    def alive(self) -> bool:
        return self._last is None

    @property
    def position(self) -> tuple[float, float]:
        cell = self._cells.item
        return cell(e.X), cell(e.Y)

    @property
    def x(self) -> float:
        return self._cells.item(e.X)

    @property
    def y(self) -> float:
        return self._cells.item(e.Y)

    @property
    def hp(self) -> float:
        """Its health. Set it to None to make the enemy immune: it then reads as infinite."""
        cell = self._cells.item
        return max(cell(e.HP) + cell(e.HP_REST), 0.0)

    @hp.setter
    def hp(self, hp: float | None) -> None:
        hp = math.inf if hp is None else checks.number("hp", hp)
        self._write(e.HP, hp, hp - float(np.float32(hp)) if hp < math.inf else 0)
        if self._max_hp < hp or self._max_hp == math.inf:
            self._max_hp = hp

    @property
    def look(self) -> Look:
        """Setting it changes the hitbox too, unless the enemy was given a `radius`."""
        return self._roster.pool.arena.looks[self._int(e.LOOK)]

    @look.setter
    def look(self, look: LookName | Look) -> None:
        looks = self._roster.pool.arena.looks
        row = looks.row(look)
        self._write(e.RADIUS, self.radius if self._own_radius else looks[row].radius)
        self._write(e.EXTENT, looks[row].width / 2)
        self._write_ints(e.LOOK, row)

    @property
    def radius(self) -> float:
        """The radius of its hitbox."""
        return self._cells.item(e.RADIUS)

    @radius.setter
    def radius(self, radius: float) -> None:
        self._write(e.RADIUS, checks.number("radius", radius, 0, MAX_RADIUS))
        self._own_radius = True

    @property
    def color(self) -> int:
        return self._int(e.COLOR)

    @color.setter
    def color(self, color: Color) -> None:
        self._write_ints(e.COLOR, colors.color("color", color))

    @property
    def alpha(self) -> float:
        """How opaque it is, from 0 to 1."""
        return 1 - self._cells.item(e.FADE)

    @alpha.setter
    def alpha(self, alpha: float) -> None:
        self._write(e.FADE, 1 - checks.number("alpha", alpha, 0, 1))

    @property
    def harmless(self) -> bool:
        """Whether the player may touch it."""
        return bool(self._int(e.HARMLESS))

    @harmless.setter
    def harmless(self, harmless: bool) -> None:
        self._write_ints(e.HARMLESS, checks.flag("harmless", harmless))

    @property
    def name(self) -> str:
        """What the window calls it, as a boss or a speaker."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = checks.text("name", name)

    @property
    def cards(self) -> int:
        """The cards that it has yet to begin, which the window shows as pips."""
        return self._cards

    @cards.setter
    def cards(self, cards: int) -> None:
        self._cards = checks.whole("cards", cards)

    @property
    def drops(self) -> Mapping[str | Item, int]:
        """The items that it leaves, such as `{"power": 2, "point": 5}`."""
        return MappingProxyType(self._drops)

    @drops.setter
    def drops(self, drops: Drops) -> None:
        self._drops = checked_drops(drops)

    def move_to(
        self, to: Point, frames: int, *, curve: Curve = "smooth", via: Point | None = None
    ) -> Event:
        """Glide to a point, bending towards `via`. The event happens when the glide is over."""
        (x, y), (to_x, to_y) = self.position, checks.point("to", to)
        bend = ((x + to_x) / 2, (y + to_y) / 2) if via is None else checks.point("via", via)
        frames, shape = checks.whole("frames", frames), curve_id(curve)
        arrival = self._set_path(e.GLIDING if frames else e.STILL)
        self._write_ints(e.CURVE, shape, frames, frames)
        self._write(e.FROM_X, x, y, *bend, to_x, to_y)
        if not frames:
            self._write(e.X, to_x, to_y, to_x, to_y)
            arrival.set()
        return arrival

    def fly(self, angle: float, speed: float, turn: float = 0) -> Event:
        """Fly on, and leave once out of the field. The event happens when this path is over."""
        angle, turn = checks.number("angle", angle), checks.number("turn", turn)
        self._write(e.ANGLE, angle % 360, checks.number("speed", speed), turn)
        return self._set_path(e.FLYING)

    def pause(self, frames: int) -> int:
        """Hold it for `frames`, after which its path goes on. Its tasks keep running."""
        frames = checks.whole("frames", frames)
        self._write_ints(e.RESUMES, self._roster.pool.arena.frame + frames)
        return frames

    def kill(self) -> None:
        """Defeat it now."""
        if self.alive:
            self.hp = 0
            self._roster.defeat(self)

    def leave(self) -> None:
        """Remove it, with no reward, and cancel its tasks."""
        if self.alive:
            pool, self._last = self._roster.pool, self._cells.copy()
            pool.alive[self._slot] = False
            pool.buried(1)
            del self._roster.handles[self._serial]
            self._end()

    def _end(self) -> None:
        self._arrive()
        self._gone.set()
        self._scope.cancel()

    @property
    def _world(self) -> object:
        return self._roster.world

    @property
    def _cells(self) -> np.ndarray[Any, np.dtype[np.float32]]:
        if self._last is not None:
            return self._last
        pool = self._roster.pool
        if self._version != pool.version:
            self._slot, self._version = pool.slot_of(self._serial), pool.version
        return self._roster.rows[self._slot]  # type: ignore[no-any-return]

    def _int(self, column: int) -> int:
        return self._cells.view(np.int32).item(column)

    def _write(self, column: int, *values: float) -> None:
        if self.alive:
            self._cells[column : column + len(values)] = values

    def _write_ints(self, column: int, *values: int) -> None:
        if self.alive:
            self._cells.view(np.int32)[column : column + len(values)] = values

    def _arrive(self) -> None:
        if self._arrival is not None:
            self._arrival.set()

    def _set_path(self, path: int) -> Event:
        self._arrive()
        self._arrival = Event()
        self._write_ints(e.PATH, path)
        if not self.alive:
            self._arrive()
        return self._arrival


class Roster:
    """The live enemies' handles, by serial. `defeat` is what `Enemy.kill` calls."""

    def __init__(self, pool: EnemyPool, world: object, defeat: Callable[[Enemy], None]) -> None:
        self.pool, self.world, self.defeat = pool, world, defeat
        self.rows = pool.cells.T
        self.handles: dict[int, Enemy] = {}

    def add(
        self, at: Any, hp: Any, clears: Any, look: Any, color: Any, radius: Any, drops: Any
    ) -> Enemy:
        looks, (x, y) = self.pool.arena.looks, checks.point("at", at)
        hp = None if hp is None else checks.number("hp", hp, 1e-6)
        clears, color = checks.flag("clears", clears), colors.color("color", color)
        radius = None if radius is None else checks.number("radius", radius, 0, MAX_RADIUS)
        drops = checked_drops(drops)
        row = looks.row(("peacock" if clears else "wisp") if look is None else look)
        slots = self.pool.allocate(1)
        if slots.start == slots.stop:  # it counts as defeated, so that no script waits for ever
            enemy = Enemy(self, -1, clears)
            enemy._cells[: e.Y + 1] = x, y
            enemy.defeated.set()
            enemy._end()
            return enemy
        enemy = Enemy(self, slots.start, clears)
        self.handles[enemy._serial] = enemy
        enemy._drops, enemy._own_radius, enemy.hp = drops, radius is not None, hp
        shape = looks[row].radius if radius is None else radius, looks[row].width / 2
        enemy._write(e.X, x, y, x, y, *shape)
        enemy._write_ints(e.LOOK, row, color, self.pool.arena.frame)
        return enemy

    def settle(self) -> Iterator[Enemy]:
        """End the paths that are over, and give, one by one, the enemies with no health left."""
        for serial in self.pool.due():
            if (enemy := self.handles.get(serial)) is None:
                continue
            path = enemy._int(e.PATH)
            if path == e.ARRIVED:
                enemy._write_ints(e.PATH, e.STILL)
                enemy._arrive()
            if enemy.hp <= 0:
                yield enemy
            elif path == e.FLOWN:
                enemy.leave()
