"""The CPU painter: a draw list becomes an array of pixels, with no OpenGL.

First each thread sorts a share of the sprites into bands. Then each takes whole bands, and paints
in them what every share put there, in order. So any number of threads gives the same pixels.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.core.threads import shares, side_by_side

from .atlas import Atlas
from .bands import ROWS, Screen, Sorter, sort_quads, sort_squares
from .drawlist import DrawList, Pixels
from .layers import Layers, lay
from .raster import PAD, paint_band, to_rgb
from .stamps import Stamps

SPRITES_EACH = 20_000
"""A further thread helps to sort for each so many sprites."""
WORK_EACH, SPRITE_WORK = 400_000, 100
"""A further thread helps to paint for each so many pixels. A sprite costs about as many as this."""


class CpuPainter:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._layers = atlas, Layers()
        self._sorters: list[Sorter] = []
        self._stamps: list[Stamps] = []
        self._frame: Pixels = np.empty((0, 0), np.uint32)

    def paint(self, sprites: DrawList, size: tuple[int, int], rgb: Bytes | None = None) -> Bytes:
        """BGRA rows from the top down, valid until the next call. Alpha means nothing.

        With an `rgb` array of (height, width, 3), that is filled too.
        """
        atlas, (width, height) = self._atlas, size
        atlas.prepare(sprites)
        count = sum(len(some) for some, _ in sprites.in_order())
        sorters = self._sort(sprites, size, count)
        threads = len(shares(width * height + SPRITE_WORK * count, sprites.threads, WORK_EACH))
        self._stamps += [Stamps() for _ in range(threads - len(self._stamps))]
        # Each thread has a spare row below the picture.
        shape = height + len(self._stamps), (width + 2 * PAD + 15) // 16 * 16 | 16
        if self._frame.shape != shape:
            self._frame = np.zeros(shape, np.uint32)
        frame, screen = self._frame, _screen(sprites, size)
        coats = self._layers.coats(sprites, size)
        zoom = max(map(abs, sprites.camera[:2]))
        squeeze = sprites.camera[0] / zoom, sprites.camera[1] / zoom
        source = atlas.pages.reshape(-1).view(np.int64), atlas.places, *squeeze
        runs = np.array([run[2:] for run in sprites.runs], np.float64).reshape(-1, 3)
        listed = sprites.shapes, sprites.styles, sprites.squares, runs
        pixels, rows = frame.reshape(-1), None if rgb is None else rgb.reshape(height, -1)

        def paint_bands(thread: int, tops: Iterator[int]) -> None:
            stamps, spare = self._stamps[thread], (height + thread) * shape[1]
            stamps.begin((atlas.drops, squeeze))
            for top in tops:
                bottom = min(top + ROWS, height)
                band = top, bottom, width, shape[1], spare
                for coat in coats:
                    lay(frame, PAD, top, bottom, *coat)
                for sorter in sorters:
                    paint_band(pixels, band, sorter.bins, stamps.store, source, listed, screen)
                if rows is not None:
                    to_rgb(frame, top, bottom, rows)

        # Whichever thread is free takes the next band. The middle ones are usually the busiest.
        tops = iter(sorted(range(0, height, ROWS), key=lambda top: abs(2 * top + ROWS - height)))
        side_by_side([partial(paint_bands, thread, tops) for thread in range(threads)])
        return frame[:height, PAD : PAD + width, None].view(np.uint8)

    def _sort(self, sprites: DrawList, size: tuple[int, int], count: int) -> list[Sorter]:
        parts = shares(count, sprites.threads, SPRITES_EACH)
        self._sorters += [Sorter() for _ in range(len(parts) - len(self._sorters))]
        jobs = zip(self._sorters, parts, strict=False)
        side_by_side([partial(_sort_share, sorter, sprites, size, part) for sorter, part in jobs])
        return self._sorters[: len(parts)]


def _sort_share(sorter: Sorter, sprites: DrawList, size: tuple[int, int], share: range) -> None:
    """`share` counts quads and squares together, in the order of drawing."""
    while True:
        sorter.begin(-(-size[1] // ROWS), len(share))
        before, tools = 0, (sorter.scratch, sorter.bins)
        for whole, run in sprites.in_order():
            some = whole[max(share.start - before, 0) : max(share.stop - before, 0)]
            before += len(whole)
            if some and run:
                screen = _screen(sprites, size, run.origin, run.unit)
                sort_squares(sprites.squares, some.start, some.stop, screen, *tools)
            elif some:
                screen = _screen(sprites, size)
                sort_quads(sprites.shapes, sprites.styles, some.start, some.stop, screen, *tools)
        if not sorter.overflowed:
            return


def _screen(sprites: DrawList, size: tuple[int, int], origin: float = 0, unit: float = 1) -> Screen:
    (scale_x, scale_y, offset_x, offset_y), (width, height) = sprites.camera, size
    across, up = width / sprites.size[0], height / sprites.size[1]
    return (
        unit * scale_x * across, (origin * scale_x + offset_x) * across,
        -unit * scale_y * up, height - (origin * scale_y + offset_y) * up,
        max(abs(scale_x), abs(scale_y)) * across, float(width), float(height),
    )  # fmt: skip
