"""The CPU painter: a draw list becomes an array of pixels, with no OpenGL."""

import numpy as np

from curtainfire.sim.core.kernel import Bytes

from . import raster
from .atlas import Atlas
from .drawlist import DrawList, Pixels
from .layers import Layers, lay
from .vectors import RUN


class CpuPainter:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._layers = atlas, Layers()
        self._table = np.zeros((raster.STAMP_SLOTS + 1, raster.FIELDS), np.int64)
        self._stamps = np.zeros(raster.STAMP_TEXELS, np.int64)
        self._size, self._drops = (0, 0), atlas.drops

    def paint(self, sprites: DrawList, size: tuple[int, int]) -> Bytes:
        """BGRA rows from the top down, valid until the next call. Alpha means nothing."""
        atlas, (width, height) = self._atlas, size
        if self._size != size:
            self._pixels: Pixels = np.zeros(width * height + RUN, np.uint32)
            self._row, self._size = np.zeros(width + 2 * RUN, np.int64), size
        if self._drops != atlas.drops:  # the stamps may be of other pictures
            self._table[:], self._drops = 0, atlas.drops
        atlas.prepare(sprites)
        frame = self._pixels[:-RUN].reshape(height, width)
        for coat in self._layers.coats(sprites, size):
            lay(frame, 0, height, *coat)
        scale = (width / sprites.size[0], height / sprites.size[1])
        sheets = atlas.pages.reshape(-1).view(np.int64)
        tools = (sheets, atlas.places, self._table, self._stamps, self._row)
        view = tuple(map(float, sprites.camera))
        shapes, styles, count = sprites.columns
        raster.paint(self._pixels, size, scale, view, shapes, styles, count, *tools)
        return frame.view(np.uint8).reshape(height, width, 4)
