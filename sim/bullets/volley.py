"""Volley: a handle on some bullets, to read, select from and command."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..actors.player import PlayerState
from ..core import checks
from ..core.checks import Each, Point, frozen
from ..core.geometry import Curve, curve_id
from ..core.kernel import Doubles, Longs, Mask
from ..core.trig import bearings
from ..tasks.scheduler import Scheduler
from ..tasks.scopes import Scope, untimed
from ..tasks.scripts import Script, check_script_function
from . import columns as c
from . import options, timing
from .bullet_pool import BulletPool
from .data import Numbers
from .keywords import Changes
from .orbits import release
from .owners import Owners
from .readings import Readings
from .remains import Remains
from .touching import SLOT, capsules, overlaps

VolleyScript: TypeAlias = Callable[["Volley"], Script | None]
MANNERS = frozenset(("alpha", "harmless", "bombproof"))
"""The options that a trail shares with its head."""
_STILL = dict.fromkeys(("speed", "accel", "turn"), 0.0)
_STRAIGHT = dict.fromkeys(("accel", "turn", "gravity", "wind", "drag", "homing"), 0.0)


@dataclass(frozen=True, slots=True)
class Context:
    """What a volley's commands need beyond its pool."""

    pool: BulletPool
    tasks: Scheduler
    owners: Owners
    player: PlayerState
    update_trails: Callable[[], None]
    """Gives each trail the manners of its head."""

    def aimed_at(self, aim: Any) -> tuple[float, float] | None:
        """The point that the option `aim` stands for."""
        if type(aim) is not bool and (hasattr(aim, "position") or checks.as_array("aim", aim).ndim):
            return checks.point("aim", aim)
        return self.player.position if checks.flag("aim", aim) else None


class Hitboxes(Protocol):
    """Bullets, shots or lasers."""

    @property
    def _world(self) -> object: ...
    def _capsules(self) -> Doubles: ...


class Volley(Readings):
    """Bullets in firing order. Reads are read-only copies, for those that are still alive.

    It holds serial numbers, never slots, so it cannot touch another volley's bullets,
    and a command on a dead one does nothing.
    """

    __slots__ = ("__weakref__", "_context", "_index", "_just_ended", "_owned")

    def __init__(self, context: Context, first: int, stop: int) -> None:
        self._context, self._pool = context, context.pool
        self._first, self._stop = first, stop
        self._listed = self._found = None
        self._owned: Scope | None = None

    def __repr__(self) -> str:
        return f"<Volley of {len(self)}>"

    @property
    def world(self) -> Any:
        """Its World."""
        return self._context.tasks.world

    _world = world

    @property
    def index(self) -> Longs:
        """Each survivor's place in the volley as it was fired, or as `w.bullets` was taken."""
        _, slots, places = self._find()
        if self._listed is None:
            return frozen(self._pool.serial[slots] - self._first)
        return frozen(self._index[places])

    @property
    def data(self) -> Data:
        """Numbers that stay with each bullet: `v.data["heat"]` reads them, and can be assigned."""
        return Data(self)

    @property
    def ended(self) -> Remains:
        """Those whose `life` ran out in the last frame, or that met a wall with `edge="end"`."""
        if self._listed is not None and self._just_ended is not None:
            frame, source, test = self._just_ended
            if frame == self._pool.arena.frame:  # they were not alive to be selected
                ended = source.ended
                places = np.flatnonzero(test(ended))
                return ended._some(places, ended.index[places])
        ended = self._pool.news().ended
        return ended._some(*self._among(ended.index))

    @property
    def bounced(self) -> Volley:
        """Those that bounced or wrapped in the last frame."""
        return self._in_news(c.BOUNCED)

    @property
    def grazed(self) -> Volley:
        """Those that the player grazed in the last frame."""
        return self._in_news(c.GRAZE)

    @property
    def hit(self) -> Volley:
        """Those that touched the player in the last frame."""
        return self._in_news(c.HIT)

    def where(self, mask: ArrayLike) -> Volley:
        """The live bullets for which `mask` is true. They keep their `index`."""
        mask, (_, slots, places) = checks.as_array("mask", mask), self._find()
        if mask.dtype != np.bool_ and mask.size:
            raise TypeError(f"mask must be of booleans, such as v.x < 100, not of {mask.dtype}")
        if mask.shape != slots.shape and len(slots):
            raise ValueError(f"mask has shape {mask.shape}, but {len(slots)} bullets are alive")
        chosen = mask.nonzero()[0] if len(slots) else slots
        serials = self._pool.serial[slots[chosen]]
        index = self._numbered(serials, chosen) if places is None else self._index[places[chosen]]
        selection = self._listing(serials, index)
        selection._found = self._pool.version, slots[chosen], np.arange(len(chosen))
        return selection

    def within(self, radius: float, of: Point) -> Volley:
        """Those whose centres are within `radius` of a point, an enemy or the player."""
        radius, (x, y) = checks.number("radius", radius, 0), checks.point("of", of)

        def inside(bullets: Volley | Remains) -> Mask:
            x_off, y_off = bullets.x - x, bullets.y - y
            return x_off * x_off + y_off * y_off <= radius * radius

        return self._passing(inside(self), inside)

    def tagged(self, tag: str) -> Volley:
        """Those that have this `tag`."""
        number, slots = self._pool.tags.get(checks.text("tag", tag), -1), self._slots()
        return self._passing(self._pool.ints[c.TAG][slots] == number, lambda it: it._tags == number)

    def touching(self, other: Hitboxes, room: float = 0) -> Volley:
        """Those whose hitboxes are within `room` of those of other bullets, shots or lasers."""
        if not hasattr(other, "_capsules"):
            raise TypeError(
                f"other must be a Volley or lasers, not {other!r}; for a point, use within"
            )
        checks.ours("other", other, self._world)
        room, pool, slots = checks.number("room", room, 0), self._pool, self._slots()
        turned = isinstance(other, Volley) and len(other) > len(slots)
        rows = self._capsules() if turned else other._capsules()
        if getattr(other, "_pool", None) is not pool:
            rows[:, SLOT] = -1  # a slot is only to keep a bullet from touching itself
        if isinstance(other, Volley) and turned:
            pool, slots = other._pool, other._slots()
        return self.where(overlaps(pool, slots, rows, room, turned))

    def set(self, *, script: VolleyScript | None = None, **changes: Unpack[Changes]) -> None:
        """Change what is named: `x`, `y`, `angle`, `speed`, or any option of `fire`.

        A new `accel` drops the old `limit`, and `life` counts from now. `angle` counts from the
        direction of the player with `aim`, and from the present heading with `relative`.
        """
        target = self._context.aimed_at(changes.pop("aim")) if "aim" in changes else None
        relative = "relative" in changes and checks.flag("relative", changes.pop("relative"))
        if script is not None:
            check_script_function(script)
        values, slots = options.check(self._pool, changes), self._slots()
        if not len(slots):
            return
        values = options.spread(values, slots.shape)
        options.check_change(self._pool, slots, values)
        if relative:
            values["angle"] = values.get("angle", 0.0) + self.angle
        if target:
            x, y = values.get("x", self.x), values.get("y", self.y)
            toward = bearings(np.full(slots.shape, target[0]) - x, target[1] - y)
            values["angle"] = values.get("angle", 0.0) + toward
        if values.get("behavior"):
            values["index"] = self.index
        options.write(self._pool, slots, values)
        if not MANNERS.isdisjoint(values):
            self._context.update_trails()
        if script is not None:
            self._start(script)

    def stop(self) -> None:
        """Zero speed, accel and turn."""
        if len(slots := self._slots()):
            options.write(self._pool, slots, _STILL)

    def aim(self, offset: Each = 0, at: Point | None = None) -> None:
        """Zero the turn, and head for the player, or for a point or an enemy, plus `offset`."""
        aim = True if at is None else checks.point("at", at)
        self.set(aim=aim, angle=self._each("offset", offset), turn=0)

    def head_for(self, x: Each, y: Each, frames: int = 1) -> None:
        """Fly straight so as to be at (x, y) in `frames`. Called every frame, it makes any path.

        It ends every other built-in motion. A delay counts towards the frames; a pause does not.
        """
        frames, pool, slots = checks.whole("frames", frames, 1), self._pool, self._slots()
        to_x = np.subtract(self._each("x", x), pool.cells[c.X][slots], dtype=np.float64)
        to_y = np.subtract(self._each("y", y), pool.cells[c.Y][slots], dtype=np.float64)
        moves = np.maximum(frames - self.delay, 1) if pool.used[c.WAKES] else frames
        speed, angle = np.sqrt(to_x * to_x + to_y * to_y) / moves, bearings(to_x, to_y)
        if np.count_nonzero(speed) < len(speed):
            angle = np.where(speed > 0, angle, self.angle)
        values = {"angle": angle, "speed": speed, "accel": 0.0, "turn": 0.0}
        if np.count_nonzero(pool.used[c.PULL_X : c.RAMP_LEFT]) or pool.used[c.ORBIT]:
            values |= _STRAIGHT | options.check(pool, {"orbit": None})
        options.write(pool, slots, values)

    def ease(
        self,
        frames: int,
        *,
        speed: Each | None = None,
        angle: Each | None = None,
        by: Each | None = None,
        curve: Curve = "smooth",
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
        timing.ease(self._pool, self._slots(), frames, shape, goal, swing)
        return frames

    def pause(self, frames: int) -> int:
        """Hold every motion for `frames` from now, and then go on exactly. They can still hit.

        It replaces an earlier pause, so `pause(0)` ends one. Gives `frames`, for a script to yield.
        """
        frames = checks.whole("frames", frames)
        timing.pause(self._pool, self._slots(), frames)
        return frames

    def release(self) -> None:
        """Let orbiting bullets go, to fly straight on as they were going."""
        slots = self._slots()
        release(self._pool.cells, self._pool.numbers, slots)

    def cancel(self) -> None:
        """Remove the bullets."""
        if len(slots := self._slots()):
            self._pool.kill(slots)
            self._context.owners.review()

    def _start(self, script: VolleyScript) -> None:
        """Run `script(volley)` for as long as there are bullets, whatever the caller's `frames`."""
        if (steps := script(self)) is not None:  # a script with no yield has done its work
            tasks = self._context.tasks
            tasks.start(steps, self._scope, untimed(tasks.limit))

    def _launch(self, script: VolleyScript) -> None:
        """Start the script of a new volley. If that fails, the volley was never fired."""
        try:
            self._start(script)
        except Exception:
            self.cancel()
            raise

    @property
    def _scope(self) -> Scope:
        """The tasks that this volley owns."""
        if self._owned is None:
            self._owned = Scope()
        self._context.owners.add(self, self._owned)
        return self._owned

    def _capsules(self) -> Doubles:
        return capsules(self._pool, self._slots())

    def _list(self, serials: Longs, index: Longs) -> None:
        self._listed, self._index, self._found = serials, index, None
        self._just_ended: tuple[int, Volley, Callable[[Remains], Any]] | None = None

    def _listing(self, serials: Longs, index: Longs) -> Volley:
        selection = Volley(self._context, self._first, self._stop)
        selection._list(serials, index)
        return selection

    def _numbered(self, serials: Longs, places: Longs) -> Longs:
        """The `index` of some bullets, before any are listed."""
        return serials - self._first

    def _passing(self, mask: Mask, test: Callable[[Remains], Any]) -> Volley:
        selection = self.where(mask)
        earlier = self._just_ended if self._listed is not None else None
        if earlier and earlier[0] != self._pool.arena.frame:
            self._just_ended = None  # or selections of selections would keep each other
        selection._just_ended = self._pool.arena.frame, self, test
        return selection

    def _in_news(self, what: int) -> Volley:
        news = self._pool.news()
        serials = news.serials[news.happened & what != 0]
        among, index = self._among(serials)
        return self._listing(serials[among], index)

    def _each(self, name: str, value: Any) -> Any:
        value, shape = checks.numbers(name, value), self._slots().shape
        return checks.spread(name, value, shape) if shape[0] else 0.0

    def _among(self, serials: Longs) -> tuple[Longs | slice, Longs]:
        """The places of our bullets among some rising `serials`, and their indices."""
        span = serials.searchsorted((self._first, self._stop)).tolist()
        if self._listed is None:
            return slice(*span), serials[slice(*span)] - self._first
        among = np.arange(*span)
        places = self._listed.searchsorted(serials[among])
        ours = places < len(self._listed)
        ours[ours] = self._listed[places[ours]] == serials[among[ours]]
        return among[ours], self._index[places[ours]]


class Everything(Volley):
    """Every bullet alive at one moment. Counting them is free, and listing them can wait."""

    __slots__ = ("_taken",)

    def __init__(self, context: Context) -> None:
        super().__init__(context, 0, context.pool.issued)
        self._taken, waiting = context.pool.arena.frame, context.pool.before_a_death
        if waiting and waiting[-1]() is None:
            waiting.pop()
        waiting.append(weakref.WeakMethod(self._pin))

    def __len__(self) -> int:
        if self._listed is None and self._stop == self._pool.issued:
            return self._pool.live
        return super().__len__()

    @property
    def ended(self) -> Remains:
        """In the frame in which it was taken, all that have just ended."""
        if self._taken != self._pool.arena.frame:
            return super().ended
        ended = self._pool.news().ended
        return ended._some(slice(None), np.arange(len(ended)))

    @property
    def index(self) -> Longs:
        return frozen(np.arange(len(self))) if self._listed is None else super().index

    def _numbered(self, serials: Longs, places: Longs) -> Longs:
        return places

    def _in_news(self, what: int) -> Volley:
        self._pin()  # for each one's index among all
        return super()._in_news(what)

    def _pin(self) -> None:
        """List the bullets, numbered as they stand now."""
        if self._listed is None:
            slots = self._slots()
            self._list(self._pool.serial[slots], np.arange(len(slots)))


class Data(Mapping[str, NDArray[Any]]):
    """A volley's named numbers. A bullet that was never given one has 0."""

    def __init__(self, volley: Volley) -> None:
        self._volley, self._columns = volley, volley._pool.data

    def __getitem__(self, name: str) -> NDArray[Any]:
        return frozen(self._columns.read(name, self._volley._slots())).view(Numbers)

    def __setitem__(self, name: str, value: Each) -> None:
        self._volley.set(data={name: value})

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns.whole)

    def __len__(self) -> int:
        return len(self._columns.whole)
