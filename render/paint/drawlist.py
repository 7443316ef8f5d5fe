"""The draw list: everything in one picture, in order, as columns that either painter can take."""

from typing import NamedTuple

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
    """Sprites over a backdrop, in the field's pixels. Later sprites cover earlier ones."""

    def __init__(self, size: tuple[float, float], backdrop: str = "night") -> None:
        self.size = size
        self.backdrop = [Tiling(Tile(backdrop, (False, True)), 0, 0, size[0], size[0])]
        """From back to front. The first is opaque."""
        self.camera = Transform()
        """The painters apply it, to the backdrop and to every sprite."""
        self.count = 0
        self.shapes: Floats = np.zeros((6, BLOCK), np.float32)
        self.styles: Styles = np.zeros(BLOCK, np.uint64)

    @property
    def columns(self) -> tuple[Floats, Styles, int]:
        """What a kernel that appends sprites takes first. `reserve` before reading this."""
        return self.shapes, self.styles, self.count

    def reserve(self, more: int) -> None:
        """Make room for `more` sprites. Columns only grow, so steady frames allocate nothing."""
        if self.count + more > len(self.styles):
            extra = 2 * BLOCK * -(-(self.count + more) // BLOCK) - len(self.styles)
            self.shapes = np.pad(self.shapes, ((0, 0), (0, extra)))
            self.styles = np.pad(self.styles, (0, extra))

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
        self.shapes[:, self.count] = (*at, *heading, *half)
        self.styles[self.count] = style(picture, color, float(alpha), float(glow))
        self.count += 1

    def dim(self) -> None:
        """Halve the alpha of every sprite so far."""
        self.styles[: self.count].view(np.uint8)[2::8] >>= 1


@kernel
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
