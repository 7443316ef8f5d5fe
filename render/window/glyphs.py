"""Letters, each rasterised once at its size on screen, and packed in rows on one texture."""

from typing import NamedTuple

import arcade
from PIL import ImageFont

from ..words import fonts

SIDE = 2048


class Glyph(NamedTuple):
    left: int
    top: int
    """Pixels below the baseline."""
    width: int
    height: int
    texel: tuple[int, int]


class Glyphs:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.texture = ctx.texture((SIDE, SIDE), components=1)
        self.clear()

    def clear(self) -> None:
        self._known: dict[tuple[str, str, int, int], Glyph] = {}
        self._x = self._y = self._next_row = 0
        self.full = False
        """Whether a glyph has been left out for want of room. Clear between two pictures."""

    def get(self, letter: str, font: str, pixels: int, spread: int) -> Glyph:
        """`spread` thickens it by so many pixels all round."""
        key = (letter, font, pixels, spread)
        if key not in self._known:
            self._known[key] = self._rasterise(letter, fonts.face(letter, font, pixels), spread)
        return self._known[key]

    def _rasterise(self, letter: str, face: ImageFont.FreeTypeFont, spread: int) -> Glyph:
        image, left, top = fonts.rasterised(letter, face, spread)
        width, height = image.size
        if self._x + width > SIDE:
            self._x, self._y = 0, self._next_row
        if self._y + height > SIDE:
            self.full = True
            return Glyph(0, 0, 0, 0, (0, 0))
        glyph = Glyph(left, top, width, height, (self._x, self._y))
        self.texture.write(image.tobytes(), viewport=(*glyph.texel, width, height))
        self._x, self._next_row = self._x + width, max(self._next_row, self._y + height)
        return glyph
