"""The canvas, on which shapes are painted in inks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .shapes import Field, Plane, ramp

SIDE = 256
Ink = NDArray[np.float32]
"""Red, green, blue, and how much of the sprite's own colour is added to them."""


def ink(code: str = "000000", tint: float = 0) -> Ink:
    return np.array([*(byte / 255 for byte in bytes.fromhex(code)), tint], np.float32)


WHITE = ink("ffffff")
DARK = ink("0a0714")
TINT = ink(tint=1)
PALE = ink("8c8c8c", tint=0.45)
DEEP = ink(tint=0.5)
GOLD = ink("ffd98a")
BRASS = ink("b07a34")


class Canvas:
    """A picture being painted: premultiplied red, green, blue, tint and alpha. Row 0 is on top."""

    def __init__(self, half: float, side: int = SIDE) -> None:
        self.texel = 2 * half / side
        self.layers = np.zeros((5, side, side), np.float32)
        steps = (np.arange(side, dtype=np.float32) + 0.5) * self.texel - half
        self.plane = Plane(*np.meshgrid(steps, -steps))

    def fill(self, shape: Field, color: Ink, alpha: float | Field = 1, soft: float = 0) -> None:
        """Paint a shape, with its edge blurred over a width of `soft`."""
        edge = max(soft, self.texel) / 2
        cover = ramp(shape, edge, -edge)
        if soft:
            cover *= cover * (3 - 2 * cover)
        self._lay(cover * alpha, (*color, 1))

    def body(
        self, shape: Field, color: Ink, to: Ink | None = None, by: Field | None = None
    ) -> None:
        """Paint an outlined shape that shades `to` a second ink, where `by` says or inwards."""
        self.fill(shape - 2.2 * self.texel, DARK, 0.9)
        self.fill(shape, color)
        if to is not None:
            self.fill(shape, to, ramp(shape, 0, float(shape.min())) if by is None else by)

    def halo(self, shape: Field, color: Ink, reach: float, alpha: float | Field = 0.6) -> None:
        """Paint light that fades to nothing at `reach` from the shape."""
        self._lay(ramp(shape, reach, 0) ** 2 * alpha, (*color, 1))

    def eyespot(self, p: Plane, size: float, iris: Ink) -> None:
        """Paint the false eye of a wing or a feather."""
        self.fill(p.ellipse(size * 1.2, size), GOLD)
        self.fill(p.ellipse(size * 0.95, size * 0.78), iris)
        self.fill(p.at(-size * 0.15, 0).circle(size * 0.42), ink("140c3c"))

    def _lay(self, cover: Field, color: Sequence[float]) -> None:
        covered = cover > 0
        rows, columns = (np.flatnonzero(covered.any(axis)) for axis in (1, 0))
        if len(rows):
            area = np.s_[..., rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            layers = self.layers[area]
            layers += (np.array(color, np.float32)[:, None, None] - layers) * cover[area]
