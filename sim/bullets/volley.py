"""Volley: a handle on some bullets, to read, select from and command."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core import checks
from ..core.geometry import curve_id
from ..core.kernel import Doubles, Longs
from ..core.trig import bearings
from ..tasks.scheduler import Scope, Script, check_script_function
from . import columns as c
from . import options
from .steering import release

if TYPE_CHECKING:
    from ..world import World
    from .bullet_pool import BulletPool

_Array = TypeVar("_Array", bound=NDArray[Any])


@dataclass(frozen=True, eq=False)
class Remains:
    """Where some bullets ended, and how they were flying. `fire` takes it as `at`."""

    x: Doubles
    y: Doubles
    angle: Doubles
    speed: Doubles
    index: Longs

    def __len__(self) -> int:
        return len(self.x)


class Volley:
    """Bullets in firing order. Reads are read-only copies, for those that are still alive.

    It holds serial numbers, never slots, so it cannot touch another volley's bullets,
    and a command on a dead one does nothing.
    """

    __slots__ = ("__weakref__", "_found", "_listed", "_scope", "first", "pool", "stop_serial")

    def __init__(
        self, pool: BulletPool, first: int, stop: int, listed: tuple[Longs, Longs] | None = None
    ) -> None:
        self.pool, self.first, self.stop_serial = pool, first, stop
        self._listed = listed
        """The serials and indices of a selection. Without them it is all from first to stop."""
        self._found: tuple[int, Longs, Longs | None] | None = None
        self._scope: Scope | None = None

    @classmethod
    def everything(cls, pool: BulletPool) -> Volley:
        volley = _Everything(pool, 0, pool.issued)
        volley.taken = pool.world.frame
        if pool.whole and pool.whole[-1]() is None:
            pool.whole.pop()
        pool.whole.append(weakref.ref(volley))
        return volley

    @property
    def world(self) -> World:
        return self.pool.world

    def slots(self) -> Longs:
        """Where the live bullets are in the pool, until the next step or command."""
        return self._find()[1]

    def __len__(self) -> int:
        return len(self.slots())

    def __repr__(self) -> str:
        return f"<Volley of {len(self)}>"

    @property
    def x(self) -> Doubles:
        return self._read(c.X)

    @property
    def y(self) -> Doubles:
        return self._read(c.Y)

    @property
    def speed(self) -> Doubles:
        return self._read(c.SPEED)

    @property
    def angle(self) -> Doubles:
        """Headings, from 0 up to 360."""
        return _frozen(self.pool.angles(self.slots()))

    @property
    def age(self) -> Longs:
        """How many moves each has made."""
        slots = self.slots()
        born = self.pool.ints[c.BORN][slots].astype(np.int64)
        age: Longs = options.next_move(self.pool, slots) - born
        return _frozen(age)

    @property
    def index(self) -> Longs:
        """Each survivor's place in the volley as it was fired."""
        _, slots, places = self._find()
        if self._listed is None:
            return _frozen(self.pool.serial[slots] - self.first)
        return _frozen(self._listed[1][places])

    @property
    def ended(self) -> Remains:
        """Those whose `life` ran out in the last frame, or that met a wall with `edge="end"`."""
        news = self.pool.news()
        among, index = self._among(news.ended)
        x, y, angle, speed = _frozen(news.state.take(among, axis=1))
        return Remains(x, y, angle, speed, _frozen(index))

    @property
    def bounced(self) -> Volley:
        """Those that bounced or wrapped in the last frame."""
        serials = self.pool.news().bounced
        among, index = self._among(serials)
        return Volley(self.pool, self.first, self.stop_serial, (serials[among], index))

    def where(self, mask: ArrayLike) -> Volley:
        """The live bullets for which `mask` is true. They keep their `index`."""
        mask, slots = checks.as_array("mask", mask), self.slots()
        if mask.dtype != np.bool_ and mask.size:
            raise TypeError(f"mask must be of booleans, such as v.x < 100, not of {mask.dtype}")
        if mask.shape != slots.shape and len(slots):
            raise ValueError(f"mask has shape {mask.shape}, but {len(slots)} bullets are alive")
        chosen = np.flatnonzero(mask) if len(slots) else slots
        listed = self.pool.serial[slots[chosen]], self.index[chosen]
        selection = Volley(self.pool, self.first, self.stop_serial, listed)
        selection._found = self.pool.version, slots[chosen], np.arange(len(chosen))
        return selection

    def within(self, radius: float, of: Any) -> Volley:
        """Those whose centres are within `radius` of a point, an enemy or the player."""
        radius, (x, y) = checks.number("radius", radius, 0), checks.point("of", of)
        x_off, y_off = self.x - x, self.y - y
        return self.where(x_off * x_off + y_off * y_off <= radius * radius)

    def tagged(self, tag: str) -> Volley:
        tag_id, slots = self.world.tags.get(checks.text("tag", tag), -1), self.slots()
        return self.where(self.pool.ints[c.TAG][slots] == tag_id)

    def set(
        self,
        *,
        aim: bool = False,
        relative: bool = False,
        script: Callable[[Volley], Script] | None = None,
        **named: Any,
    ) -> None:
        """Change what is named: `x`, `y`, `angle`, or any option of `fire`.

        A new `accel` drops the old `limit`, and `life` counts from now. `angle` counts from the
        direction of the player with `aim`, and from the present heading with `relative`.
        """
        aim, relative = checks.flag("aim", aim), checks.flag("relative", relative)
        if script is not None:
            check_script_function(script)
        values, slots = options.check(self.pool, named), self.slots()
        if not len(slots):
            return
        values = options.spread(values, slots.shape)
        options.check_change(self.pool, slots, values)
        if relative:
            values["angle"] = values.get("angle", 0.0) + self.angle
        if aim:
            player = self.world.player
            x, y = values.get("x", self.x), values.get("y", self.y)
            toward = bearings(np.full(slots.shape, player.x) - x, player.y - y)
            values["angle"] = values.get("angle", 0.0) + toward
        options.write(self.pool, slots, values)
        if script is not None:
            self.start(script)

    def stop(self) -> None:
        """Zero speed, accel and turn."""
        self.set(speed=0, accel=0, turn=0)

    def aim(self, offset: ArrayLike = 0) -> None:
        """Zero the turn, and head each bullet for the player, plus `offset` degrees."""
        self.set(aim=True, angle=self._each("offset", offset), turn=0)

    def head_for(self, x: ArrayLike, y: ArrayLike, frames: int = 1) -> None:
        """Fly straight so as to be at (x, y) in `frames`. Called every frame, it makes any path."""
        frames = checks.whole("frames", frames, 1)
        to_x, to_y = self._each("x", x) - self.x, self._each("y", y) - self.y
        speed, angle = np.sqrt(to_x * to_x + to_y * to_y) / frames, bearings(to_x, to_y)
        if not speed.all():
            angle = np.where(speed > 0, angle, self.angle)
        values = {"angle": angle, "speed": speed, "accel": 0.0, "turn": 0.0}
        options.write(self.pool, self.slots(), values)

    def ease(
        self,
        frames: int,
        *,
        speed: ArrayLike | None = None,
        angle: ArrayLike | None = None,
        by: ArrayLike | None = None,
        curve: str = "smooth",
    ) -> int:
        """Change to `speed`, and to `angle` the short way or `by` so many degrees, over `frames`.

        It takes the place of `accel`, or of `turn`. Gives `frames`, for a script to yield.
        """
        frames, shape = checks.whole("frames", frames, 1), curve_id(curve)
        if angle is not None and by is not None:
            raise ValueError("ease takes angle or by, not both")
        if speed is None and angle is None and by is None:
            raise ValueError("ease needs speed, angle or by")
        goal = None if speed is None else self._each("speed", speed)
        swing = None if by is None else self._each("by", by)
        if angle is not None:
            swing = self._each("angle", angle) - self.angle
            swing -= 360 * np.rint(swing / 360)
        options.ease(self.pool, self.slots(), frames, shape, goal, swing)
        return frames

    def release(self) -> None:
        """Let orbiting bullets go, to fly straight on as they were going."""
        slots = self.slots()
        release(self.pool.cells, self.pool.arena, slots)

    def cancel(self) -> None:
        """Remove the bullets."""
        self.pool.kill(self.slots())
        self.world.watch.review()

    def start(self, script: Callable[[Volley], Script]) -> None:
        """Run `script(volley)` as a task that lasts no longer than the bullets."""
        if (steps := script(self)) is not None:  # a script with no yield has done its work
            self.world.start(steps, owner=self)

    def launch(self, script: Callable[[Volley], Script]) -> None:
        """`start` the script of a new volley. If that fails, the volley was never fired."""
        try:
            self.start(script)
        except Exception:
            self.cancel()
            raise

    @property
    def scope(self) -> Scope:
        """The tasks that this volley owns."""
        if self._scope is None:
            self._scope = Scope()
        self.world.watch.add(self, self._scope)
        return self._scope

    def pin(self) -> None:
        """List the bullets, numbered as they stand now."""
        if self._listed is None:
            slots = self.slots()
            self._listed, self._found = (self.pool.serial[slots], np.arange(len(slots))), None

    def _find(self) -> tuple[int, Longs, Longs | None]:
        pool = self.pool
        if self._found is None or self._found[0] != pool.version:
            pool.flush()
            if self._listed is None:
                self._found = pool.version, pool.live_slots(self.first, self.stop_serial), None
            else:
                self._found = pool.version, *pool.locate(self._listed[0])
        return self._found

    def _read(self, column: int) -> Doubles:
        slots = self.slots()
        values: Doubles = self.pool.cells[column][slots].astype(np.float64)
        return _frozen(values)

    def _each(self, name: str, value: Any) -> Any:
        value, shape = checks.numbers(name, value), self.slots().shape
        return checks.spread(name, value, shape) if shape[0] else 0.0

    def _among(self, serials: Longs) -> tuple[Longs, Longs]:
        """The places of our bullets among some rising `serials`, and their indices."""
        among = np.arange(*serials.searchsorted((self.first, self.stop_serial)))
        if self._listed is None:
            return among, serials[among] - self.first
        ours, index = self._listed
        _, theirs, places = np.intersect1d(serials[among], ours, True, True)
        return among[theirs], index[places]


class _Everything(Volley):
    """Every bullet alive at one moment. Counting them is free, and listing them can wait."""

    __slots__ = ("taken",)
    taken: int

    def __len__(self) -> int:
        if self._listed is None and self.stop_serial == self.pool.issued:
            return self.pool.live
        return super().__len__()

    @property
    def ended(self) -> Remains:
        """In the frame in which it was taken, all that have just ended."""
        if self.taken != self.world.frame:
            return super().ended
        x, y, angle, speed = _frozen(self.pool.news().state.copy())
        return Remains(x, y, angle, speed, _frozen(np.arange(len(x))))

    @property
    def bounced(self) -> Volley:
        self.pin()  # for each one's index among all
        return super().bounced

    @property
    def index(self) -> Longs:
        return super().index if self._listed else _frozen(np.arange(len(self)))


def _frozen(array: _Array) -> _Array:
    array.setflags(write=False)
    return array
