"""Letters, each rasterised once at its size on screen, and packed in rows on one texture."""

from functools import lru_cache
from typing import NamedTuple

import arcade
from PIL import Image, ImageDraw, ImageFont

from ..art.theme import FONTS

SIDE = 2048
LARGEST = SIDE // 4


class Glyph(NamedTuple):
    left: int
    top: int
    """Pixels below the baseline."""
    width: int
    height: int
    texel: tuple[int, int]


@lru_cache(maxsize=64)
def _face(font: str, pixels: int) -> ImageFont.FreeTypeFont:
    path = arcade.resources.resolve(f":system:fonts/ttf/Liberation/Liberation_{FONTS[font]}.ttf")
    return ImageFont.truetype(path, min(max(pixels, 1), LARGEST))


@lru_cache(maxsize=4096)
def advance(letter: str, font: str) -> float:
    """A letter's width at a size of 1, so that layouts do not change with the window's size."""
    return _face(font, LARGEST).getlength(letter) / LARGEST


class Glyphs:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.texture = ctx.texture((SIDE, SIDE), components=1)
        self.clear()

    def clear(self) -> None:
        self._known: dict[tuple[str, str, int], Glyph] = {}
        self._x = self._y = self._next_row = 0
        self.full = False
        """Whether a glyph has been left out for want of room. Clear between two pictures."""

    def get(self, letter: str, font: str, pixels: int) -> Glyph:
        key = (letter, font, pixels)
        if key not in self._known:
            self._known[key] = self._rasterise(letter, _face(font, pixels))
        return self._known[key]

    def _rasterise(self, letter: str, face: ImageFont.FreeTypeFont) -> Glyph:
        left, top, right, bottom = map(int, face.getbbox(letter, anchor="ls"))
        width, height = max(right - left, 1), max(bottom - top, 1)
        if self._x + width > SIDE:
            self._x, self._y = 0, self._next_row
        if self._y + height > SIDE:
            self.full = True
            return Glyph(0, 0, 0, 0, (0, 0))
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), letter, 255, face, anchor="ls")
        glyph = Glyph(left, top, width, height, (self._x, self._y))
        self.texture.write(image.tobytes(), viewport=(*glyph.texel, width, height))
        self._x, self._next_row = self._x + width, max(self._next_row, self._y + height)
        return glyph
