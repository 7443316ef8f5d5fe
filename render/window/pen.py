"""The pen that screens draw with: text, boxes and fields, in the page's units and in call order."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from numpy.typing import ArrayLike
from PIL import Image
from pyglet import gl

from curtainfire.sim.core.kernel import Doubles, Floats

from ..art.theme import BACKGROUND, PAGE, Box, Color, faded
from ..paint.drawlist import DrawList
from ..words import fonts
from ..words.writer import Writer
from .canvas import Canvas
from .glyphs import Glyphs
from .opengl import Area, draw_within, program
from .painters import Painter

_NO_GLYPH, _PICTURE = (-1, -1), (-2, -2)
_FIELDS = 14


class Pen(Writer):
    """Keeps nothing between pictures: draw everything each time. It all goes in one batch."""

    def __init__(self, ctx: ArcadeContext, painter: Painter) -> None:
        self._ctx, self._painter = ctx, painter
        self._glyphs, self._blank = Glyphs(ctx), Canvas(ctx)
        self._program = program(ctx, "pen")
        self._program["picture"] = 1
        self._picture: tuple[Image.Image, Texture2D] | None = None
        self._buffer = ctx.buffer(reserve=4 * _FIELDS, usage="stream")
        names = ["box", "form", "glyph", "color"]
        self._quads = ctx.geometry(
            [BufferDescription(self._buffer, "4f 4f 2f 4f", names, instanced=True)]
        )
        self._queue: list[Floats] = []
        self._letters = lru_cache(maxsize=512)(self._lay_out)
        self._screen = (0, 0, 1, 1)
        self._page, self._scale, self._cleared = PAGE, 1.0, True

    def begin(self, size: tuple[int, int]) -> None:
        """Start a picture on a framebuffer of this many pixels, and fit the page in it."""
        self._screen = (0, 0, *size)
        self._page = Box(*self._screen).fit(PAGE[2:])
        self._scale = self._page.width / PAGE.width
        if self._glyphs.full:
            self._forget_letters()
        self._cleared = False

    def use_font(self, path: Path | None) -> None:
        """Write with a game's own font file from now on, or with None with the theme's."""
        fonts.use(path)
        self._forget_letters()

    def picture(self, image: Image.Image, box: Box, alpha: float = 1) -> None:
        """Stretch an image in mode "RGBa" over `box`. The last one stays on the GPU."""
        if self._picture is None or self._picture[0] is not image:
            edge, smooth = gl.GL_CLAMP_TO_EDGE, (gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR)
            texture = self._ctx.texture(
                image.size, data=image.tobytes(), wrap_x=edge, wrap_y=edge, filter=smooth
            )
            texture.build_mipmaps()
            self._picture = image, texture
        area, ink = Box(*self.area(box)), faded((255, 255, 255, 255), alpha)
        row = (*area.center, area.width / 2, area.height / 2, 1, 0, 0, 0, *_PICTURE, *ink)
        self._queue.append(np.array([row], np.float32))
        self._picture[1].use(1)
        self.flush()

    def box(self, box: Box, color: Color, corner: float = 0, outline: float = 0) -> None:
        """A filled box, or just an `outline` of that width inside its edge."""
        area, scale = Box(*self.area(box)), self._scale
        if min(area.width, area.height) <= 0:
            return
        half = (area.width / 2, area.height / 2)
        form = (1, 0, min(corner * scale, *half), outline and max(round(outline * scale), 1))
        self._queue.append(np.array([(*area.center, *half, *form, *_NO_GLYPH, *color)], np.float32))

    def circle(self, x: float, y: float, radius: float, color: Color, outline: float = 0) -> None:
        radius *= self._scale
        row = (*self._pixel(x, y), radius, radius, 1, 0, radius, outline * self._scale)
        self._queue.append(np.array([(*row, *_NO_GLYPH, *color)], np.float32))

    def dots(self, x: ArrayLike, y: ArrayLike, radius: ArrayLike, colors: ArrayLike) -> None:
        """Many filled circles, from arrays of one shape. `colors` has a last axis of four."""
        rows = np.zeros((np.size(x), _FIELDS), np.float32)
        rows[:, :2] = np.c_[np.ravel(x), np.ravel(y)] * self._scale + self._page[:2]
        rows[:, [2, 3, 6]] = np.reshape(radius, (-1, 1)) * self._scale
        rows[:, 4], rows[:, 8:10], rows[:, -4:] = 1, _NO_GLYPH, np.reshape(colors, (-1, 4))
        self._queue.append(rows)

    def fade(self, box: Box, left: Color, right: Color) -> None:
        """A box whose colour changes from one side to the other, in strips of four pixels."""
        area = Box(*self.area(box))
        edges = np.append(np.arange(area.left, area.right, 4), area.right)
        rows = np.zeros((len(edges) - 1, _FIELDS), np.float32)
        rows[:] = (0, area.center[1], 0, area.height / 2, 1, 0, 0, 0, *_NO_GLYPH, *left)
        rows[:, 0], rows[:, 2] = (edges[:-1] + edges[1:]) / 2, np.diff(edges) / 2
        rows[:, -4:] = np.linspace(left, right, len(rows))
        self._queue.append(rows)

    def line(self, points: Iterable[Iterable[float]], color: Color, width: float = 1) -> None:
        """A line through (x, y) points. An array of thousands is fine."""
        path = np.array(points, np.float32).reshape(-1, 2) * self._scale + self._page[:2]
        steps, half = np.diff(path, axis=0), width * self._scale / 2
        angles = np.arctan2(steps[:, 1], steps[:, 0])
        rows = np.empty((len(steps), _FIELDS), np.float32)
        rows[:] = (0, 0, 0, half, 0, 0, half, 0, *_NO_GLYPH, *color)
        rows[:, :2], rows[:, 2] = path[:-1] + steps / 2, np.hypot(*steps.T) / 2 + half
        rows[:, 4], rows[:, 5] = np.cos(angles), np.sin(angles)
        self._queue.append(rows)

    def bars(
        self, left: Doubles, width: float, bottom: float, top: Doubles | float, color: Color
    ) -> None:
        """Upright bars, one for each of `left`. Neighbours neither overlap nor leave a gap."""
        (x, y), scale = self._page[:2], self._scale
        edges = np.floor(x + np.array([left, left + width]) * scale + 0.501)
        half = (top - bottom) * scale / 2
        rows = np.empty((len(left), _FIELDS), np.float32)
        rows[:] = (0, 0, 0, 0, 1, 0, 0, 0, *_NO_GLYPH, *color)
        rows[:, 0], rows[:, 2] = edges.mean(axis=0), (edges[1] - edges[0]) / 2
        rows[:, 1], rows[:, 3] = y + bottom * scale + half, half
        self._queue.append(rows[(rows[:, 2] > 0) & (rows[:, 3] > 0)])

    def field(self, sprites: DrawList, box: Box) -> None:
        """Paint a draw list so that it fills `box`."""
        area = self.area(box)
        self._clear(but=area)
        self.flush()
        if min(area[2:]) > 0:
            self._painter.draw(sprites, area)

    def flush(self) -> None:
        """Draw what is queued. The window does so after each screen."""
        self._clear()
        count = sum(map(len, self._queue))
        if count:
            rows = np.zeros((1 << count.bit_length(), _FIELDS), np.float32)
            np.concatenate(self._queue, out=rows[:count])
            self._buffer.orphan(rows.nbytes)
            self._buffer.write(rows.data)
            draw_within(self._ctx, self._screen)
            self._program["screen"] = self._screen[2:]
            self._glyphs.texture.use(0)
            self._quads.render(
                self._program, mode=gl.GL_TRIANGLE_STRIP, vertices=4, instances=count
            )
        self._queue.clear()

    def area(self, box: Box) -> Area:
        """The framebuffer's pixels that a box covers."""
        left, bottom = map(round, self._pixel(box.left, box.bottom))
        right, top = map(round, self._pixel(box.right, box.top))
        return left, bottom, right - left, top - bottom

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """Where a pixel of the framebuffer is on the page."""
        return (x - self._page.left) / self._scale, (y - self._page.bottom) / self._scale

    def _clear(self, but: Area = (0, 0, 0, 0)) -> None:
        """Once for each picture. With no GPU, copying what no field covers beats `glClear`."""
        if self._cleared:
            return
        self._cleared, (width, height) = True, self._screen[2:]
        if self._painter.name == "gpu":
            draw_within(self._ctx, self._screen)
            gl.glClearColor(*(channel / 255 for channel in BACKGROUND))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            return
        if self._blank.size != (width, height) and width and height:
            pixel = np.array(BACKGROUND, np.uint8)[[2, 1, 0, 3]]
            self._blank.write(np.tile(pixel, (height, width, 1)))
        left, bottom, right, top = but[0], but[1], but[0] + but[2], but[1] + but[3]
        for side in (
            (0, top, width, height - top), (0, 0, width, bottom),
            (0, bottom, left, top - bottom), (right, bottom, width - right, top - bottom),
        ):  # fmt: skip
            if min(side[2:]) > 0:
                self._blank.show(side)

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        return self._page.left + x * self._scale, self._page.bottom + y * self._scale

    def _write(
        self, text: str, x: float, y: float, size: float, font: str, color: Color, spread: float
    ) -> None:
        pixels = max(round(spread * self._scale), 1) if spread else 0
        rows = self._letters(text, font, size * self._scale, pixels).copy()
        left, baseline = self._pixel(x, y)
        rows[:, :2] += round(left), round(baseline)
        rows[:, -4:] = color
        self._queue.append(rows)

    def _forget_letters(self) -> None:
        self._glyphs.clear()
        self._letters.cache_clear()

    def _lay_out(self, text: str, font: str, pixels: float, spread: int) -> Floats:
        text = fonts.from_the_left(text)
        rows, x = np.zeros((len(text), _FIELDS), np.float32), 0.0
        for row, letter in zip(rows, text, strict=True):
            left, top, width, height, texel = self._glyphs.get(letter, font, round(pixels), spread)
            center = (round(x) + left + width / 2, -top - height / 2)
            row[:-4] = (*center, width / 2, height / 2, 1, 0, 0, 0, *texel)
            x += fonts.advance(letter, font) * pixels
        return rows
