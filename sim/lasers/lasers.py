"""The options of lasers, and the handle that scripts hold on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from ..bullets import options, timing
from ..bullets.keywords import Flags
from ..bullets.options import Values, spread
from ..bullets.touching import WIDTH
from ..bullets.volley import MANNERS
from ..core import checks
from ..core.checks import Each, frozen
from ..core.colors import Colors, colors
from ..core.kernel import Doubles, Longs, Mask
from ..core.selection import Selection
from . import laser_pool as la
from .laser_pool import LaserPool

MAX_WIDTH, MAX_LENGTH = 512, 100_000
OPTIONS: dict[str, tuple[int, Callable[[str, Any], Any]]] = {
    "angle": (la.ANGLE, checks.numbers),
    "turn": (la.TURN, checks.numbers),
    "speed": (la.SPEED, partial(checks.numbers, low=0.01, high=MAX_LENGTH)),
    "length": (la.LENGTH, partial(checks.numbers, low=1, high=MAX_LENGTH)),
    "width": (la.FULL_WIDTH, partial(checks.numbers, low=1, high=MAX_WIDTH)),
    "color": (la.COLOR, colors),
    "alpha": (la.FADE, partial(checks.numbers, low=0, high=1)),
    "harmless": (la.HARMLESS, checks.flags),
    "bombproof": (la.BOMBPROOF, checks.flags),
    "delay": (la.WAKES, checks.wholes),
    "life": (la.ENDS, partial(checks.wholes, low=1)),
}
"""The column of each, and its check."""


class Manners(TypedDict, total=False):
    """The options that every beam and bolt takes."""

    alpha: Each
    harmless: Flags
    bombproof: Flags


class LaserChanges(Manners, total=False):
    width: Each
    color: Colors
    angle: Each
    turn: Each
    length: Each


def check(named: Mapping[str, Any], allowed: list[str]) -> Values:
    for name in named.keys() - allowed:
        raise TypeError(f"these lasers have no option {name!r}{checks.hint(name, allowed)}")
    return {name: OPTIONS[name][1](name, value) for name, value in named.items()}


def write(pool: LaserPool, slots: slice | Longs, values: Values) -> None:
    for name, value in values.items():
        column = OPTIONS[name][0]
        value = value % 360 if name == "angle" else 1 - value if name == "alpha" else value
        (pool.ints if column >= la.KIND else pool.cells)[column][slots] = value


def read(pool: LaserPool, slots: Longs, name: str) -> NDArray[Any]:
    column, now = OPTIONS[name][0], pool.arena.frame
    if column < la.KIND:
        values = pool.cells[column][slots].astype(np.float64)
        return 1 - values if name == "alpha" else values  # type: ignore[no-any-return]
    numbers: Longs = pool.ints[column][slots].astype(np.int64)
    resumes = np.maximum(pool.ints[la.RESUMES][slots], now)
    if name == "delay":
        return np.maximum(numbers - resumes, 0)  # type: ignore[no-any-return]
    if name == "life":
        return np.where(numbers, numbers - np.maximum(pool.ints[la.WAKES][slots], resumes), np.inf)
    return numbers if name == "color" else numbers != 0


def update_trails(pool: LaserPool) -> None:
    """Give each trail the manners of its head now, and not only when it next moves."""
    if pool.live:
        bullets, heads, places = pool.heads(slots := pool.live_slots())
        manners = {name: options.OPTIONS[name].read(bullets, heads) for name in MANNERS}
        write(pool, slots[places], manners)


def _reading(name: str, about: str) -> Any:
    return property(lambda self: frozen(read(self._pool, self._slots(), name)), doc=about)


class Lasers(Selection[LaserPool]):
    """The beams or bolts of one command, or every laser. Reads are read-only copies."""

    __slots__ = ("_kind", "_world")
    angle: Final[Doubles] = _reading("angle", "Headings, from 0 up to 360.")
    turn: Final[Doubles] = _reading("turn", "Degrees a frame that a beam sweeps.")
    speed: Final[Doubles] = _reading("speed", "Pixels a frame that a bolt flies.")
    length: Final[Doubles] = _reading("length", "In pixels, or for a trail in frames.")
    width: Final[Doubles] = _reading("width", "When fully open.")
    color: Final[Longs] = _reading("color", "Colours, as `cf.rgb` gives them.")
    alpha: Final[Doubles] = _reading("alpha", "How opaque each is, from 0 to 1.")
    harmless: Final[Mask] = _reading("harmless", "Whether each neither hits nor grazes.")
    bombproof: Final[Mask] = _reading("bombproof", "Whether each outlasts a bomb.")
    delay: Final[Longs] = _reading("delay", "Frames of warning left.")
    life: Final[Doubles] = _reading("life", "Frames that a beam has left.")

    def __init__(
        self, world: object, pool: LaserPool, first: int, stop: int, kind: int | None = None
    ) -> None:
        super().__init__(pool, first, stop)
        self._world, self._kind = world, kind

    def __repr__(self) -> str:
        return f"<Lasers, {len(self)}>"

    @property
    def grazed(self) -> Lasers:
        """Those that the player grazed in the last frame."""
        return self._marked(la.GRAZED)

    @property
    def hit(self) -> Lasers:
        """Those that touched the player in the last frame."""
        return self._marked(la.HIT)

    def set(self, **changes: Unpack[LaserChanges]) -> None:
        """Change what is named. Only beams take `angle`, `turn` and `length`."""
        allowed = ["width", "color", *Manners.__annotations__]
        values = check(changes, allowed + ["angle", "turn", "length"] * (self._kind == la.BEAM))
        if len(slots := self._slots()):
            write(self._pool, slots, values := spread(values, slots.shape))
            if self._kind is None:  # a trail takes its manners from its head in each frame
                bullets, heads, places = self._pool.heads(slots)
                for name in values.keys() & MANNERS:
                    value = np.broadcast_to(values[name], slots.shape)[places]
                    options.write(bullets, heads, {name: value})
            if "angle" in values or "length" in values:  # a jump is not a sweep
                self._pool.lay_out(slots)

    def pause(self, frames: int) -> int:
        """Hold them for `frames` from now, and then go on exactly. They can still hit."""
        ints, slots, now = self._pool.ints, self._slots(), self._pool.arena.frame
        frames = checks.whole("frames", frames)
        shift = now + frames - np.maximum(ints[la.RESUMES][slots], now)
        ints[la.WAKES][slots] += shift
        ints[la.ENDS][slots] += shift * (ints[la.ENDS][slots] != 0)
        ints[la.RESUMES][slots] = now + frames
        bullets, heads, _ = self._pool.heads(slots)
        if len(heads):  # or they would fly on without their trails
            timing.pause(bullets, heads, frames)
        return frames

    def cancel(self) -> None:
        """Remove the lasers."""
        self._pool.kill(self._slots())

    def _marked(self, column: int) -> Lasers:
        pool, slots = self._pool, self._slots()
        some = Lasers(self._world, pool, self._first, self._stop, self._kind)
        some._listed = pool.serial[slots[pool.ints[column][slots] == max(pool.arena.frame, 1)]]
        return some

    def _capsules(self) -> Doubles:
        pool, slots = self._pool, self._slots()
        rows = np.empty((int(pool.ints[la.COUNT][slots].sum()), WIDTH))
        return rows[: la.capsules(pool.cells, slots, rows)]
