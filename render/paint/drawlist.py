"""The draw list: everything in one picture, in order, as columns that either painter can take."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from curtainfire.sim.core.kernel import Bytes, Floats, inlined, kernel
from curtainfire.sim.core.scenery import Layer, Transform

from ..art.backdrops import backdrop

Styles = NDArray[np.uint64]
Pixels = NDArray[np.uint32]

X, Y, COS, SIN, LENGTH, BREADTH = range(6)
"""The rows of `DrawList.shapes`: centre, heading, and half the size along and across it."""
BLOCK = 4096
PICTURES = 1024

PLACE, FORM, INK = range(3)
"""The rows of `DrawList.squares`, 12 bytes a bullet. PLACE is 16 bits each of x and y, in its run's
units. INK is 0xAARRGGBB. FORM is, from its lowest bit: a picture, GLOWS, an angle, and a size."""
GLOWS, ANGLE_SHIFT, TURN, SIZE_SHIFT = PICTURES, 11, 1024, 21
"""An angle is in TURNths of a turn. A size is 11 bits of a float32's half side; 0 hides it."""
SIZE_BIAS = 126 << 7


class SquareRun(NamedTuple):
    """Squares that are drawn in a row, after so many of the quads."""

    after: int
    start: int
    stop: int
    origin: float
    unit: float
    """A place of n is at `origin + n * unit`, along either axis."""


class Tile(NamedTuple):
    """One picture of a backdrop: a built-in one by name, or a user's."""

    source: str | Layer
    wraps: tuple[bool, bool]
    """Whether it repeats across, and down. If not, its edge goes on."""

    @property
    def opaque(self) -> bool:
        return isinstance(self.source, str) or self.source.opaque

    @property
    def size(self) -> tuple[int, int]:
        return self.source.size if isinstance(self.source, Layer) else self.pixels().shape[:2]

    def pixels(self) -> Bytes:
        """Premultiplied BGRA, from the top down."""
        if isinstance(self.source, str):
            return backdrop(self.source)
        return np.frombuffer(self.source.pixels, np.uint8).reshape(*self.size[::-1], 4)


class Tiling(NamedTuple):
    """Where a tile lies, in the field's pixels from its top left corner."""

    tile: Tile
    left: float
    top: float
    width: float
    height: float
    alpha: float = 1


class DrawList:
    """Sprites over a backdrop, in the field's pixels. Later sprites cover earlier ones.

    Most things are quads, which may be stretched. Bullets are squares, which are compact.
    """

    def __init__(self, size: tuple[float, float], backdrop: str = "night") -> None:
        self.size = size
        self.backdrop = [Tiling(Tile(backdrop, (False, True)), 0, 0, size[0], size[0])]
        """From back to front. The first is opaque."""
        self.camera = Transform()
        """The painters apply it, to the backdrop and to every sprite."""
        self.count = 0
        self.shapes: Floats = np.zeros((6, BLOCK), np.float32)
        self.styles: Styles = np.zeros(BLOCK, np.uint64)
        self.squares: Pixels = np.zeros((3, BLOCK), np.uint32)
        self.runs: list[SquareRun] = []
        self.pictures: set[int] = set()
        """The squares use no others."""
        self.threads = 1

    @property
    def columns(self) -> tuple[Floats, Styles, int]:
        """What a kernel that appends sprites takes first. `reserve` before reading this."""
        return self.shapes, self.styles, self.count

    def reserve(self, more: int) -> None:
        """Make room for `more` sprites. Columns only grow, so steady frames allocate nothing."""
        if self.count + more + BLOCK > len(self.styles):  # the GPU painter reads whole blocks
            extra = 2 * BLOCK * ((self.count + more) // BLOCK + 1) - len(self.styles)
            self.shapes = np.pad(self.shapes, ((0, 0), (0, extra)))
            self.styles = np.pad(self.styles, (0, extra))

    def add_run(self, count: int, beyond: float) -> SquareRun:
        """Make room for some squares, which may lie so far `beyond` the field, to be filled."""
        start = -(-self.runs[-1].stop // 16) * 16 if self.runs else 0
        if start + count + BLOCK > self.squares.shape[1]:
            grown = np.zeros((3, (start + count) * 5 // 64 * 16 + 2 * BLOCK + 16), np.uint32)
            grown[:, :start], self.squares = self.squares[:, :start], grown
        beyond = float(math.ceil(beyond))  # so that whole pixels stay whole
        unit = 1 / (0xFFFF // (max(self.size) + 2 * beyond))
        self.runs.append(SquareRun(self.count, start, start + count, -beyond, unit))
        return self.runs[-1]

    def in_order(self) -> Iterator[tuple[range, SquareRun | None]]:
        """Ranges of quads, and of squares with their run."""
        drawn = 0
        for run in self.runs:
            if run.after > drawn:
                yield range(drawn, drawn := run.after), None
            yield range(run.start, run.stop), run
        if self.count > drawn:
            yield range(drawn, self.count), None

    def add(
        self,
        picture: int,
        at: tuple[float, float],
        half: tuple[float, float],
        heading: tuple[float, float] = (1, 0),
        color: int = 0,
        alpha: float = 1,
        glow: float = 0,
    ) -> None:
        """Append one sprite. Kernels append many with `put`."""
        self.reserve(1)
        shape = (*at, *heading, *half, alpha, glow)
        self.count = _add(self.shapes, self.styles, self.count, picture, color, *map(float, shape))

    def dim(self) -> None:
        """Halve the alpha of every sprite so far."""
        self.styles[: self.count].view(np.uint8)[2::8] >>= 1
        self.squares[INK, : self.runs[-1].stop if self.runs else 0].view(np.uint8)[3::4] >>= 1


@inlined
def style(picture: int, color: int, alpha: float, glow: float) -> int:
    """Pack two bytes of picture, one each of alpha and glow (1 adds light), and a colour."""
    opacity = int(min(max(alpha, 0.0), 1.0) * 255 + 0.5)
    return picture | opacity << 16 | int(glow * 255) << 24 | (color & 0xFFFFFF) << 32


@inlined
def put(
    shapes: Floats,
    styles: Styles,
    n: int,
    shape: tuple[float, float, float, float, float, float],
    packed: int,
) -> int:
    """Write sprite `n`, for which there must be room, and return the new count."""
    shapes[X, n], shapes[Y, n], shapes[COS, n], shapes[SIN, n] = shape[:4]
    shapes[LENGTH, n], shapes[BREADTH, n] = shape[4:]
    styles[n] = packed
    return n + 1


@kernel
def _add(
    shapes: Floats, styles: Styles, n: int, picture: int, color: int, x: float, y: float,
    cos: float, sin: float, length: float, breadth: float, alpha: float, glow: float,
) -> int:  # fmt: skip
    return put(
        shapes, styles, n, (x, y, cos, sin, length, breadth), style(picture, color, alpha, glow)
    )


@inlined
def angle_of(cos: Any, sin: Any) -> Any:
    """A float32 heading in TURNths of a turn, to within half of one."""
    small, large = min(abs(cos), abs(sin)), max(abs(cos), abs(sin))
    ratio = small / (large + np.float32(1e-30))
    curve = (np.float32(1) - ratio) * (np.float32(39.88) + np.float32(10.8) * ratio)
    angle = ratio * (np.float32(TURN / 8) + curve)
    angle = np.float32(TURN / 4) - angle if abs(sin) > abs(cos) else angle
    angle = np.float32(TURN / 2) - angle if cos < np.float32(0) else angle
    return np.float32(TURN) - angle if sin < np.float32(0) else angle


@inlined
def half_of(form: Any) -> Any:
    """Half the side of a square."""
    return np.int32(((form >> SIZE_SHIFT & 0x7FF) + SIZE_BIAS) << 16).view(np.float32)
