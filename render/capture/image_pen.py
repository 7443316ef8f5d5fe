"""Captions, speech and plots, drawn on a Pillow image."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from curtainfire.sim.core.kernel import Doubles

from ..art.theme import Box, Color
from ..words import fonts
from ..words.writer import Writer

FINE = 3
"""Shapes and letters are drawn this many times too large and then shrunk, to smooth them."""
_glyph = lru_cache(maxsize=1024)(fonts.rasterised)


class ImagePen(Writer):
    """`field` is the part of the page that the image shows."""

    def __init__(self, image: Image.Image, field: Box) -> None:
        self._image, self._field = image, field
        self._fine = FINE if image.height < 1.5 * field.height else 1
        self._scale = self._fine * image.width / field.width

    def picture(self, image: Image.Image, box: Box, alpha: float = 1) -> None:
        corner, size = self._area(box)
        shown = image.resize(size, Image.Resampling.LANCZOS).convert("RGBA")
        self._image.paste(shown, corner, shown.getchannel("A").point(lambda a: int(a * alpha)))

    def box(self, box: Box, color: Color, corner: float = 0, outline: float = 0) -> None:
        if min(box.width, box.height) > 0:
            with self._inking(box, color) as draw:
                corners = self._at(box.left, box.top), self._at(box.right, box.bottom)
                fill, width = None if outline else 255, math.ceil(outline * self._scale)
                draw.rounded_rectangle(corners, corner * self._scale, fill, 255, width)

    def circle(self, x: float, y: float, radius: float, color: Color, outline: float = 0) -> None:
        self.box(Box(x, y, 0, 0).inset(-radius), color, radius, outline)

    def fade(self, box: Box, left: Color, right: Color) -> None:
        corner, (width, height) = self._area(box)
        strip = Image.fromarray(
            np.linspace([left] * height, [right] * height, width, axis=1).astype("u1")
        )
        self._image.paste(strip, corner, strip)

    def line(self, points: Iterable[Iterable[float]], color: Color, width: float = 1) -> None:
        path, thickness = np.array(points, float), math.ceil(width * self._scale)
        with self._inking(_around(path).inset(-width), color) as draw:
            draw.line([self._at(x, y) for x, y in path], 255, thickness, "curve")

    def polygon(self, points: Iterable[Iterable[float]], color: Color) -> None:
        path = np.array(points, float)
        with self._inking(_around(path), color) as draw:
            draw.polygon([self._at(x, y) for x, y in path], 255)

    def _write(
        self, text: str, x: float, y: float, size: float, font: str, color: Color, spread: float
    ) -> None:
        box = Box(x, y, self.measure(text, size, font), size).inset(-size / 2)
        with self._inking(box, color) as draw:
            for letter in fonts.from_the_left(text):
                face = fonts.face(letter, font, round(size * self._scale))
                mask, left, top = _glyph(letter, face, round(spread * self._scale))
                draw.bitmap(np.add(self._at(x, y), (left, top)).tolist(), mask, 255)
                x += size * fonts.advance(letter, font)

    @contextmanager
    def _inking(self, box: Box, color: Color) -> Iterator[ImageDraw.ImageDraw]:
        """What is drawn in this block, within `box` and at the places of `_at`, takes `color`."""
        self._corner, (width, height) = self._area(box)
        mask = Image.new("L", ((width + 2) * self._fine, (height + 2) * self._fine))
        yield ImageDraw.Draw(mask)
        mask = mask.reduce(self._fine).point([a * color[3] // 255 for a in range(256)])
        self._image.paste(color[:3], self._corner, mask)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        (left, top), field = self._corner, self._field
        x, y = (x - field.left) * self._scale, (field.top - y) * self._scale
        return round(x) - left * self._fine, round(y) - top * self._fine

    def _area(self, box: Box) -> tuple[tuple[int, int], tuple[int, int]]:
        """A box's top left corner and its size, in the image's pixels."""
        scale, field = self._scale / self._fine, self._field
        left, top = (box.left - field.left) * scale, (field.top - box.top) * scale
        size = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
        return (math.floor(left), math.floor(top)), size


def _around(points: Doubles) -> Box:
    return Box(*points.min(axis=0), *np.ptp(points, axis=0))
