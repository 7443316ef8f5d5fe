"""Bullet: what a behavior is given. The class is plain Python, and is compiled along with it."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...core.checks import LARGEST
from ...core.colors import BLACK, WHITE
from ...core.kernel import inlined
from ...core.trig import bearing, heading
from .. import columns as c

MAX_SIZE = 64
LONGEST_SWEEP = 128.0
"""A behavior that shifts a bullet further than this in a frame teleports it."""
BLOCK = 512
"""Bullets in one call of a behavior's loop."""
ACTIVE, SEED, CROWD, ARGUMENTS = 0, 1, 2, 7
"""The rows of the scratch, which holds for a block of bullets what is in no column."""
MAX_ARGUMENTS = 16
FRAME, PLAYER_X, PLAYER_Y, STATE = range(4)
"""The places in the setting, which is the same for all. From STATE on are the state's columns."""


class Place(NamedTuple):
    x: float
    y: float


class Crowd(NamedTuple):
    """The bullets with the same behavior that are about `sight` near, this one included."""

    count: float  # type: ignore[assignment]
    x: float
    y: float
    vx: float
    vy: float


class Field(NamedTuple):
    """One number of a Bullet, and where it comes from."""

    whole: bool
    source: str = "zero"
    """ "cells", "scratch", "setting", "state" or "zero"."""
    row: int = 0
    low: float = -LARGEST
    high: float = LARGEST
    narrow: bool = False
    """Whether it is a float32 even while the function runs."""


FIELDS = {
    "x": Field(False, "cells", c.X),
    "y": Field(False, "cells", c.Y),
    "color": Field(True, "cells", c.COLOR, BLACK, WHITE),
    "index": Field(True, "cells", c.INDEX),
    "frame": Field(True, "setting", FRAME),
    "_dx": Field(False, "cells", c.DX, narrow=True),
    "_dy": Field(False, "cells", c.DY, narrow=True),
    "_speed": Field(False, "cells", c.SPEED, narrow=True),
    "_swell": Field(False, "cells", c.SWELL),
    "_fade": Field(False, "cells", c.FADE),
    "_flags": Field(True, "cells", c.FLAGS),
    "_born": Field(True, "cells", c.BORN),
    "_ends": Field(True, "cells", c.ENDS, 0, 2**31 - 1),
    "_shift_x": Field(False, "cells", c.SHIFT_X),
    "_shift_y": Field(False, "cells", c.SHIFT_Y),
    "_from_x": Field(False, "cells", c.X),
    "_from_y": Field(False, "cells", c.Y),
    "_player_x": Field(False, "setting", PLAYER_X),
    "_player_y": Field(False, "setting", PLAYER_Y),
    "_active": Field(False, "scratch", ACTIVE),
    "_seed": Field(True, "scratch", SEED),
    **{
        f"_crowd_{name}": Field(False, "scratch", CROWD + k) for k, name in enumerate(Crowd._fields)
    },
    "_vx": Field(False),
    "_vy": Field(False),
    "_stale": Field(True),
}
"""`_stale` is 1 while the velocity has changed, and heading and speed have not followed."""

_PLACE, _MOTION = ("x", "y", "_shift_x", "_shift_y"), ("_dx", "_dy", "_speed")
CHANGES = {
    **dict.fromkeys(("x", "y", "jump"), _PLACE),
    **dict.fromkeys(("vx", "vy", "speed", "angle"), _MOTION),
    "color": ("color",),
    "size": ("_swell",),
    "alpha": ("_fade",),
    "harmless": ("_flags",),
    "end": ("_ends",),
}
"""The fields to store for each attribute that a behavior may set, or method that it may call."""
READ_ONLY = ("age", "index", "frame", "player", "crowd", "random")


@inlined
def mixed(bits: int) -> int:
    """Scramble 32 bits."""
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & 0xFFFF_FFFF
    bits = (bits ^ bits >> 15) * 0x735A2D97 & 0xFFFF_FFFF
    return bits ^ bits >> 15


class Bullet:
    """One bullet, as a behavior sees it. The names in its `state` are attributes too."""

    x: float
    y: float
    color: Any
    """A colour's name, `cf.hue(...)` or `cf.rgb(...)`."""
    index: int
    """Its place in the volley that was given the behavior."""
    frame: int
    """The world's frame."""

    _flags: int
    _seed: int
    _dx: Any
    _dy: Any
    _speed: Any

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    @property
    def vx(self) -> float:
        return float(self._vx)

    @vx.setter
    def vx(self, vx: float) -> None:
        self._vx, self._stale = vx, 1

    @property
    def vy(self) -> float:
        return float(self._vy)

    @vy.setter
    def vy(self, vy: float) -> None:
        self._vy, self._stale = vy, 1

    @property
    def speed(self) -> float:
        self._refresh()
        return float(self._speed * 1.0)

    @speed.setter
    def speed(self, speed: float) -> None:
        self._refresh()
        self._speed, self._vx, self._vy = speed, speed * self._dx, speed * self._dy

    @property
    def angle(self) -> float:
        """The heading, from 0 up to 360."""
        self._refresh()
        angle = bearing(self._dx * 1.0, self._dy * 1.0)
        return angle + 360 if angle < 0 else angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self._refresh()
        dx, dy = heading(angle)
        self._dx, self._dy, self._vx, self._vy = dx, dy, self._speed * dx, self._speed * dy

    @property
    def size(self) -> float:
        """It stays between 1/64 and 64."""
        return 1 + float(self._swell)

    @size.setter
    def size(self, size: float) -> None:
        smallest = 1 / MAX_SIZE
        self._swell = (smallest if size < smallest else MAX_SIZE if size > MAX_SIZE else size) - 1

    @property
    def alpha(self) -> float:
        """It stays between 0 and 1."""
        return 1 - float(self._fade)

    @alpha.setter
    def alpha(self, alpha: float) -> None:
        self._fade = 1.0 if alpha < 0 else 0.0 if alpha > 1 else 1 - alpha

    @property
    def harmless(self) -> bool:
        return bool(self._flags & c.HARMLESS)

    @harmless.setter
    def harmless(self, harmless: bool) -> None:
        self._flags = self._flags | c.HARMLESS if harmless else self._flags & ~c.HARMLESS

    @property
    def age(self) -> int:
        """How many moves it has made."""
        return int(self.frame - self._born)

    @property
    def player(self) -> Place:
        return Place(self._player_x, self._player_y)

    @property
    def crowd(self) -> Crowd:
        """Their number, centre and mean velocity. The behavior needs a `sight`."""
        each = 1 / self._crowd_count
        x, y, vx, vy = self._crowd_x, self._crowd_y, self._crowd_vx, self._crowd_vy
        return Crowd(self._crowd_count, x * each, y * each, vx * each, vy * each)

    def random(self) -> float:
        """A new number from 0 up to 1, which repeats in a replay."""
        self._seed = self._seed + 0x9E3779B9 & 0xFFFF_FFFF
        return mixed(self._seed) / 2**32

    def end(self) -> None:
        """End its life after this move. It is then in `ended`."""
        self._ends = self.frame + 1

    def jump(self, x: float, y: float) -> None:
        """Teleport it. A change to `x` or `y` hits what it passes, and this does not."""
        self.x = self._from_x = x
        self.y = self._from_y = y

    def _begin(self) -> None:
        self._vx, self._vy = self._speed * self._dx, self._speed * self._dy

    def _refresh(self) -> None:
        if self._stale:
            vx, vy = np.float32(self._vx), np.float32(self._vy)  # as the columns hold them
            speed = np.float32(math.sqrt(vx * vx + vy * vy))
            if speed > np.float32(1e-12):
                each = np.float32(1) / speed
                self._dx, self._dy = vx * each, vy * each
            self._speed, self._stale = speed, 0

    def _finish(self) -> None:
        self._refresh()
        x, y = self.x - self._from_x, self.y - self._from_y
        swept = x * x + y * y <= LONGEST_SWEEP * LONGEST_SWEEP
        self._shift_x, self._shift_y = (x if swept else 0.0), (y if swept else 0.0)
