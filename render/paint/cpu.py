"""The CPU painter: a draw list becomes an array of pixels, with no OpenGL."""

import numpy as np
from PIL import Image

from curtainfire.sim.core.kernel import Bytes

from ..art.backdrops import backdrop
from . import raster
from .atlas import Atlas
from .drawlist import DrawList, Pixels
from .vectors import RUN


class CpuPainter:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._sheets = atlas.sheets.reshape(-1).view(np.int64)
        self._table = np.zeros((raster.STAMP_SLOTS + 1, raster.FIELDS), np.int64)
        self._stamps = np.zeros(raster.STAMP_TEXELS, np.int64)
        self._fitted: tuple[str, tuple[int, int]] | None = None

    def paint(self, sprites: DrawList, size: tuple[int, int]) -> Bytes:
        """BGRA rows from the top down, valid until the next call. Alpha means nothing."""
        width, height = size
        if self._fitted != (sprites.backdrop, size):
            self._fit(sprites.backdrop, size)
        self._atlas.prepare(sprites)
        frame = self._pixels[:-RUN].reshape(height, width)
        rows = np.arange(height) - round(sprites.scroll * width) % width
        np.take(self._backdrop, rows, axis=0, out=frame, mode="wrap")
        scale = (width / sprites.size[0], height / sprites.size[1])
        tools = (self._sheets, self._table, self._stamps, self._row)
        raster.paint(self._pixels, size, scale, *sprites.columns, *tools)
        return frame.view(np.uint8).reshape(height, width, 4)

    def _fit(self, name: str, size: tuple[int, int]) -> None:
        width, height = size
        side, overlap = len(backdrop(name)), 8
        wrapped = np.pad(backdrop(name), ((overlap, overlap), (0, 0), (0, 0)), "wrap")
        image = Image.fromarray(wrapped).convert("RGBX")  # quicker to resize than RGBA
        area = (0, overlap, side, side + overlap)
        fitted = np.asarray(image.resize((width, width), Image.Resampling.BILINEAR, area))
        self._backdrop: Pixels = fitted.view(np.uint32).reshape(width, width)
        self._pixels: Pixels = np.zeros(width * height + RUN, np.uint32)
        self._row = np.zeros(width + 2 * RUN, np.int64)
        self._fitted = (name, size)
