"""What can be read of a Volley's bullets."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..core.checks import frozen
from ..core.kernel import Doubles, Longs, Mask
from ..core.selection import Selection
from . import columns as c
from . import timing
from .bullet_pool import BulletPool
from .options import OPTIONS


def _reading(name: str, about: str) -> Any:
    read = OPTIONS[name].read

    def refuse(_: object, __: object) -> None:
        raise AttributeError(f"a volley's {name} cannot be assigned; write v.set({name}=...)")

    return property(lambda self: frozen(read(self._pool, self._slots())), refuse, doc=about)


class Readings(Selection[BulletPool]):
    """Each is a read-only copy, with a value for each live bullet, in firing order."""

    __slots__ = ()
    x: Final[Doubles] = _reading("x", "Pixels from the left.")
    y: Final[Doubles] = _reading("y", "Pixels from the bottom.")
    angle: Final[Doubles] = _reading("angle", "Headings, from 0 up to 360.")
    speed: Final[Doubles] = _reading("speed", "Pixels a frame along the heading.")
    accel: Final[Doubles] = _reading("accel", "0 once the limit has been reached.")
    limit: Final[Doubles] = _reading("limit", "Infinite for none.")
    turn: Final[Doubles] = _reading("turn", "Degrees a frame, from -180 to 180.")
    gravity: Final[Doubles] = _reading("gravity", "The pull down.")
    wind: Final[Doubles] = _reading("wind", "The pull to the right.")
    drag: Final[Doubles] = _reading("drag", "The share of its speed that each loses in a frame.")
    homing: Final[Doubles] = _reading("homing", "The largest turn towards the target.")
    target: Final[Doubles] = _reading("target", "Rows of x and y; NaN for the player.")
    orbit: Final[Doubles] = _reading("orbit", "Rows of the centre's x and y; NaN for none.")
    behavior: Final[NDArray[np.object_]] = _reading("behavior", "Each one's behavior, or None.")
    life: Final[Doubles] = _reading("life", "Moves left; infinite for no limit.")
    delay: Final[Longs] = _reading("delay", "Frames of delay left.")
    edge: Final[NDArray[np.str_]] = _reading("edge", "What each does at a wall.")
    walls: Final[NDArray[np.str_]] = _reading("walls", "The walls to which `edge` applies.")
    bounces: Final[Doubles] = _reading("bounces", "Bounces left; infinite for no limit.")
    look: Final[NDArray[np.str_]] = _reading("look", "The names of their looks.")
    color: Final[Longs] = _reading("color", "Colours, as `cf.rgb` gives them.")
    radius: Final[Doubles] = _reading("radius", "Hit radii, their own or their looks'.")
    size: Final[Doubles] = _reading("size", "The scale of picture and hitbox.")
    spin: Final[Doubles] = _reading("spin", "Degrees a frame that the picture turns.")
    alpha: Final[Doubles] = _reading("alpha", "How opaque each is, from 0 to 1.")
    layer: Final[Longs] = _reading("layer", "Higher layers are drawn over lower ones.")
    glow: Final[Mask] = _reading("glow", "Whether each adds light.")
    harmless: Final[Mask] = _reading("harmless", "Whether each neither hits nor grazes.")
    bombproof: Final[Mask] = _reading("bombproof", "Whether each outlasts a bomb and a miss.")
    damage: Final[Doubles] = _reading("damage", "What a shot takes from an enemy.")
    pierce: Final[Mask] = _reading("pierce", "Whether a shot flies on through enemies.")
    tag: Final[NDArray[np.str_]] = _reading("tag", "Tags; empty for none.")

    @property
    def vx(self) -> Doubles:
        """Velocities to the right, with what an orbit or a behavior last added."""
        return self._velocity(0)

    @property
    def vy(self) -> Doubles:
        """Velocities upwards, likewise."""
        return self._velocity(1)

    @property
    def age(self) -> Longs:
        """How many moves each has made."""
        slots = self._slots()
        born = self._pool.ints[c.BORN][slots].astype(np.int64)
        age: Longs = timing.next_move(self._pool, slots) - born
        return frozen(age)

    @property
    def paused(self) -> Longs:
        """Frames of pause left."""
        resumes = self._pool.ints[c.RESUMES][self._slots()].astype(np.int64)
        left: Longs = np.maximum(resumes - self._pool.arena.frame, 0)
        return frozen(left)

    def _velocity(self, axis: int) -> Doubles:
        pool, slots = self._pool, self._slots()
        velocity: Doubles = self.speed * pool.cells[c.DX + axis][slots]
        for column in (c.CARRY_X + axis, c.SHIFT_X + axis):
            if pool.used[column]:
                velocity += pool.cells[column][slots]
        return frozen(velocity)
