"""The backdrop and the camera. They are cues: a world keeps them, and no rule reads them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from . import checks
from .arena import Arena
from .checks import Point

BackdropName = Literal["night", "marsh", "deep", "cosmos", "dark"]
BACKDROPS: tuple[BackdropName, ...] = get_args(BackdropName)
FADE_FRAMES = 30


@dataclass(frozen=True)
class Layer:
    """One picture of a backdrop. `cf.layer` makes it."""

    size: tuple[int, int]
    pixels: bytes = field(repr=False)
    """Premultiplied BGRA, from the top down."""
    opaque: bool
    scroll: tuple[float, float] = (0, 0)
    """Pixels of the field that it moves in a frame, right and up."""
    width: float | None = None
    alpha: float = 1


Backdrop = BackdropName | tuple[BackdropName | Layer, ...]
"""A checked backdrop. Layers go from back to front."""
BackdropLike = Any
"""A name, a picture or a Layer, or a list of those."""


class Scenery:
    """The backdrop, and those that it is still fading in over."""

    read_picture: ClassVar[Callable[[Any], Layer]]
    """Given from outside, since the simulation itself cannot decode pictures."""

    def __init__(self) -> None:
        self.shown: list[tuple[Backdrop, int]] = [("night", 0)]
        """Each with the frame in which it came, oldest first. The first is fully there."""

    def change(self, backdrop: Backdrop, now: int, fade: bool) -> None:
        shown = self.shown
        if len(shown) > 1 and shown[-1][1] == now:  # that one was never seen
            shown.pop()
        while len(shown) > 1 and shown[1][1] + FADE_FRAMES <= now:
            shown.pop(0)
        if shown[-1][0] != backdrop:
            shown.append((backdrop, now))
        if not (fade and now):
            del shown[:-1]


def checked_backdrop(value: BackdropLike) -> Backdrop:
    if isinstance(value, list | tuple):
        return tuple(map(_checked_layer, value)) or "dark"
    layer = _checked_layer(value)
    return (layer,) if isinstance(layer, Layer) else layer


def _checked_layer(value: Any) -> BackdropName | Layer:
    if isinstance(value, str) and "." not in value:
        return checks.choice("backdrop", value, BACKDROPS)
    return value if isinstance(value, Layer) else Scenery.read_picture(value)


class Transform(NamedTuple):
    """A point of the field is shown at `point * scale + offset`. A negative scale flips."""

    scale_x: float = 1.0
    scale_y: float = 1.0
    offset_x: float = 0.0
    offset_y: float = 0.0

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale_x + self.offset_x, y * self.scale_y + self.offset_y

    def undo(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.offset_x) / self.scale_x, (y - self.offset_y) / self.scale_y


class Shake(NamedTuple):
    strength: float = 0
    began: int = 0
    frames: int = 24

    def at(self, time: float) -> tuple[float, float]:
        strength = self.strength * min(max(1 - (time - self.began) / self.frames, 0), 1) ** 2
        return strength * math.sin(time * 1.9), strength * math.cos(time * 2.3)


class _Glide(NamedTuple):
    """A number that eases from one value to another."""

    start: float
    end: float
    began: int = 0
    frames: int = 0

    def at(self, time: float) -> float:
        t = max(time - self.began, 0) / self.frames if self.frames else 1
        return self.end if t >= 1 else self.start + (self.end - self.start) * t * t * (3 - 2 * t)


class Camera:
    """How the field is shown. It changes no result, and the controls stay as they are."""

    __slots__ = ("_arena", "_glides", "_shake")

    def __init__(self, arena: Arena) -> None:
        self._arena, self._shake = arena, Shake()
        still = {"zoom": 1.0, "left": 0.0, "bottom": 0.0, "x": 1.0, "y": 1.0}
        self._glides = {name: _Glide(value, value) for name, value in still.items()}

    def shake(self, strength: float = 6, frames: int = 24) -> None:
        """Shake by up to `strength` pixels, dying away over `frames`."""
        strength = checks.number("strength", strength, 0, 1000)
        self._shake = Shake(strength, self._arena.frame, checks.whole("frames", frames, 1))

    def zoom(self, factor: float, frames: int = 30, *, at: Point | None = None) -> None:
        """Magnify by `factor`. The point `at`, by default the centre, keeps its place."""
        factor, (width, height) = checks.number("factor", factor, 0.1, 16), self._arena.size
        x, y = (width / 2, height / 2) if at is None else checks.point("at", at)
        self._glide(frames, zoom=factor, left=x * (1 - factor), bottom=y * (1 - factor))

    def flip(self, *, x: bool = False, y: bool = False, frames: int = 30) -> None:
        """Show left and right swapped (`x`), upside down (`y`), both, or neither."""
        self._glide(frames, x=1.0 - 2 * checks.flag("x", x), y=1.0 - 2 * checks.flag("y", y))

    def _glide(self, frames: int, **ends: float) -> None:
        now, frames = self._arena.frame, checks.whole("frames", frames)
        for name, end in ends.items():
            if end != self._glides[name].end or not frames:
                self._glides[name] = _Glide(self._glides[name].at(now), end, now, frames)


def transform(camera: Camera, time: float, jolt: tuple[float, float] | None) -> Transform:
    """The view at a moment. `jolt` adds to the camera's own shake, and None drops both."""
    zoom, left, bottom, *flips = (glide.at(time) for glide in camera._glides.values())
    x, y = (math.copysign(max(abs(flip), 1e-3), flip) for flip in flips)  # edge on has no inverse
    shake_x, shake_y = map(sum, zip(jolt, camera._shake.at(time), strict=True)) if jolt else (0, 0)
    width, height = camera._arena.size
    left, bottom = left * x + width / 2 * (1 - x), bottom * y + height / 2 * (1 - y)
    return Transform(zoom * x, zoom * y, left + shake_x, bottom + shake_y)
