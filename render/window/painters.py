"""The two ways to put a draw list on the screen."""

from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from numpy.typing import NDArray

from ..paint.atlas import LEVELS, PAGE, Atlas
from ..paint.cpu import CpuPainter
from ..paint.drawlist import BLOCK, PICTURES, DrawList, Tile
from ..paint.sampling import SHARPNESS
from .canvas import Canvas
from .opengl import Area, paint_within, program

SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
QUAD = dict.fromkeys(("x", "y", "cosine", "sine", "half_length", "half_breadth"), "1f")
QUAD["style"] = "2u4"
SQUARE = dict.fromkeys(("where", "form", "ink"), "1u4")


class Painter(Protocol):
    name: str

    def draw(self, sprites: DrawList, area: Area) -> None:
        """Fill `area` of the active framebuffer with the field."""


def choose_painter(ctx: ArcadeContext, atlas: Atlas, name: str = "auto") -> Painter:
    """The painter called "gpu" or "cpu". "auto" takes the CPU where OpenGL is only software."""
    if name == "auto":
        name = "cpu" if any(word in ctx.info.RENDERER.lower() for word in SOFTWARE) else "gpu"
    return GpuPainter(ctx, atlas) if name == "gpu" else BlitPainter(ctx, atlas)


class _Instances:
    """Draws a sprite for each row of some columns, which are uploaded as they are."""

    def __init__(self, ctx: ArcadeContext, name: str, layout: dict[str, str]) -> None:
        self.shader, self._mode = program(ctx, name, "sprite"), ctx.TRIANGLE_STRIP
        for unit, sampler in enumerate(("bases", "tints", "places")):
            self.shader[sampler] = unit
        self.shader["sharpness"], self.shader["page_bits"] = SHARPNESS, PAGE.bit_length() - 1
        self._buffers = [ctx.buffer(reserve=8 * BLOCK, usage="stream") for _ in layout]
        self._geometry = ctx.geometry(
            [
                BufferDescription(buffer, kind, [column], instanced=True)
                for buffer, (column, kind) in zip(self._buffers, layout.items(), strict=True)
            ]
        )

    def draw(self, columns: Iterable[NDArray[Any]], rows: range) -> None:
        # Whole blocks, because arcade makes a ctypes type for each length that it meets.
        length = -(-len(rows) // BLOCK) * BLOCK
        for buffer, column in zip(self._buffers, columns, strict=True):
            buffer.orphan(column.itemsize * length)
            buffer.write(column[rows.start : rows.start + length].data)
        self._geometry.render(self.shader, mode=self._mode, vertices=4, instances=len(rows))


class GpuPainter:
    name = "gpu"

    def __init__(self, ctx: ArcadeContext, atlas: Atlas) -> None:
        self._ctx, self._atlas, self._backdrop = ctx, atlas, program(ctx, "backdrop")
        self._quads = _Instances(ctx, "quad", QUAD)
        self._squares = _Instances(ctx, "square", SQUARE)
        self._tiles: dict[Tile, Texture2D] = {}
        nearest = ctx.NEAREST, ctx.NEAREST
        self._places = ctx.texture((LEVELS, PICTURES), components=2, dtype="i4", filter=nearest)
        self._quad = ctx.geometry()
        self._make_pages()

    def draw(self, sprites: DrawList, area: Area) -> None:
        paint_within(area)
        self._draw_backdrop(sprites, area)
        self._upload_pictures(sprites)
        zoom = max(map(abs, sprites.camera[:2]))
        for shader in (self._quads.shader, self._squares.shader):
            shader["field"], shader["camera"] = sprites.size, sprites.camera
            shader["scale"] = zoom * area[2] / sprites.size[0]
        self._bases.use(0)
        self._tints.use(1)
        self._places.use(2)
        for rows, run in sprites.in_order():
            if run is None:
                self._quads.draw((*sprites.shapes, sprites.styles), rows)
            else:
                self._squares.shader["grid"] = run.origin, run.unit
                self._squares.draw(sprites.squares, rows)

    def _draw_backdrop(self, sprites: DrawList, area: Area) -> None:
        ctx, shader, known, self._tiles = self._ctx, self._backdrop, self._tiles, {}
        scale = min(map(abs, sprites.camera[:2])) * area[2] / sprites.size[0]
        shader["field"], shader["camera"] = sprites.size, sprites.camera
        for tile, *place, alpha in sprites.backdrop:
            texture = self._tiles[tile] = known.get(tile) or self._upload(tile)
            # Mipmaps double the cost, and only a shrunk picture needs them.
            shrunk = place[2] * scale < texture.width or place[3] * scale < texture.height
            texture.filter = ctx.LINEAR_MIPMAP_LINEAR if shrunk else ctx.LINEAR, ctx.LINEAR
            texture.use(0)
            shader["place"], shader["alpha"] = place, alpha
            self._quad.render(shader, mode=ctx.TRIANGLE_STRIP, vertices=4)

    def _upload(self, tile: Tile) -> Texture2D:
        ctx = self._ctx
        x, y = (ctx.REPEAT if wraps else ctx.CLAMP_TO_EDGE for wraps in tile.wraps)
        texture = ctx.texture(tile.size, data=tile.pixels().tobytes(), wrap_x=x, wrap_y=y)
        texture.build_mipmaps()
        return texture

    def _make_pages(self) -> None:
        size = PAGE, PAGE, len(self._atlas.pages)
        self._bases = self._ctx.texture_array(size)
        self._tints = self._ctx.texture_array(size, components=1)
        self._uploaded = 0

    def _upload_pictures(self, sprites: DrawList) -> None:
        atlas = self._atlas
        atlas.prepare(sprites)
        if len(atlas.pages) > self._bases.layers:
            self._make_pages()
        if self._uploaded == atlas.stored:
            return
        for number in np.flatnonzero(atlas.serials > self._uploaded).tolist():
            for page, top, left, side in atlas.squares(number):
                texels = atlas.pages[page, top : top + side, left : left + side]
                square = left, top, page, side, side
                self._bases.write(texels[..., 0].tobytes(), viewport=square)
                self._tints.write(texels[..., 0, 1].tobytes(), viewport=square)
        self._places.write(atlas.places.tobytes())
        self._uploaded = atlas.stored


class BlitPainter:
    """Shows the CPU painter's pixels."""

    name = "cpu"

    def __init__(self, ctx: ArcadeContext, atlas: Atlas) -> None:
        self._painter, self._canvas = CpuPainter(atlas), Canvas(ctx)

    def draw(self, sprites: DrawList, area: Area) -> None:
        self._canvas.write(self._painter.paint(sprites, area[2:]))
        self._canvas.show(area)
