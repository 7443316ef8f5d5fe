"""The CPU painter's backdrop: pictures fitted to the screen once, then laid row by row."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from curtainfire.sim.core.kernel import Longs, inlined, kernel

from .drawlist import DrawList, Pixels, Tile, Tiling

LARGEST_TILE = 1 << 25
"""In pixels. A picture that would be larger on the screen is magnified as it is laid."""
COPY, GATHER, SMOOTH = range(3)
"""How a row is taken from a tile: in runs, pixel by pixel, or from between its pixels."""
_BLACK, _EVEN = 0xFF000000, 0x00FF00FF


class Coat(NamedTuple):
    """What `lay` takes to lay one tiling."""

    tile: Pixels
    columns: Longs
    rows: Longs
    """For each of the screen's, its place in the tile in 256ths, or -1 if it is off the field."""
    how: int
    alpha: int
    """From 0 to 256."""
    opaque: bool


class Layers:
    def __init__(self) -> None:
        self._fitted: dict[tuple[Tile, int, int], Pixels] = {}

    def coats(self, sprites: DrawList, size: tuple[int, int]) -> list[Coat]:
        """The list's backdrop, from back to front. Only the tiles that it uses are kept."""
        known, self._fitted = self._fitted, {}
        return [self._coat(tiling, sprites, size, known) for tiling in sprites.backdrop]

    def _coat(
        self,
        tiling: Tiling,
        sprites: DrawList,
        size: tuple[int, int],
        known: dict[tuple[Tile, int, int], Pixels],
    ) -> Coat:
        tile, (scale_x, scale_y, offset_x, offset_y) = tiling.tile, sprites.camera
        (field_x, field_y), (width, height) = sprites.size, size
        across, down = tiling.width * width / field_x, tiling.height * height / field_y
        fits = max(across, 1) * max(down, 1) <= LARGEST_TILE
        shape = (max(round(across), 1), max(round(down), 1)) if fits else tile.size
        key = tile, *shape
        fitted = self._fitted[key] = known[key] if key in known else _fit(tile, shape)
        exact = fits and abs(scale_x) == abs(scale_y) == 1
        from_top = field_y * (1 - scale_y) - offset_y
        axes = (
            (width, field_x, scale_x, offset_x, tiling.left, tiling.width),
            (height, field_y, scale_y, from_top, tiling.top, tiling.height),
        )
        columns, rows = (
            _places(*axis, texels, wraps, exact)
            for axis, texels, wraps in zip(axes, shape, tile.wraps, strict=True)
        )
        in_runs = exact and not ((np.diff(columns) - 256) % (256 * shape[0])).any()
        how = COPY if in_runs else GATHER if exact else SMOOTH
        alpha = round(256 * tiling.alpha)
        return Coat(fitted, columns, rows, how, alpha, tile.opaque and alpha == 256)


def _fit(tile: Tile, size: tuple[int, int]) -> Pixels:
    """A tile at another size, with no seam where it wraps."""
    (width, height), (x, y) = tile.size, (8 * wraps for wraps in tile.wraps)
    wrapped = np.pad(tile.pixels(), ((y, y), (x, x), (0, 0)), "wrap")
    # As RGBX, the four bands are resized alike, which is right for premultiplied colours.
    image = Image.frombytes("RGBX", wrapped.shape[1::-1], wrapped)
    fitted = image.resize(size, Image.Resampling.BILINEAR, (x, y, x + width, y + height))
    return np.frombuffer(bytearray(fitted.tobytes()), np.uint32).reshape(size[::-1])


@lru_cache(16)  # most tilings move along one axis at most
def _places(
    pixels: int,
    field: float,
    scale: float,
    offset: float,
    start: float,
    length: float,
    texels: int,
    wraps: bool,
    exact: bool,
) -> Longs:
    """Along one axis, the place in a tile that each pixel of the screen shows."""
    at = ((np.arange(pixels) + 0.5) * field / pixels - offset) / scale
    places = (at - start) * texels / length - 0.5
    if exact:
        places = np.floor(places[0] + 0.5) + scale * np.arange(pixels)
    places = np.floor(256 * places).astype(np.int64)
    places = places % (256 * texels) if wraps else places.clip(0, 256 * (texels - 1))
    return np.where((abs(scale) < 1) & ((at < 0) | (at > field)), -1, places)


@inlined
def _mix(first: int, second: int, share: int) -> int:
    even = (first & _EVEN) * (256 - share) + (second & _EVEN) * share
    odd = (first >> 8 & _EVEN) * (256 - share) + (second >> 8 & _EVEN) * share
    return even >> 8 & _EVEN | odd & _EVEN << 8


@inlined
def _over(under: int, over: int, alpha: int) -> int:
    over = _mix(0, over, alpha)
    return over + _mix(under, 0, (over >> 24) + (over >> 31)) | _BLACK


@kernel
def _run(out: Pixels, source: Pixels, alpha: int, opaque: bool) -> None:
    if opaque:
        for x in range(len(out)):
            out[x] = source[x]
    else:
        for x in range(len(out)):
            out[x] = _over(out[x], source[x], alpha)


@kernel
def lay(
    frame: Pixels,
    pad: int,
    top: int,
    bottom: int,
    tile: Pixels,
    columns: Longs,
    rows: Longs,
    how: int,
    alpha: int,
    opaque: bool,
) -> None:
    """Lay a Coat over the rows of `frame` from `top` up to `bottom`, `pad` pixels in."""
    height, width = tile.shape
    for y in range(top, bottom):
        out, v = frame[y, pad : pad + len(columns)], rows[y]
        above, below = tile[max(v, 0) >> 8], tile[min((v >> 8) + 1, height - 1)]
        if how == COPY:
            x, u = 0, columns[0] >> 8
            while x < len(out):
                run = min(width - u, len(out) - x)
                _run(out[x : x + run], above[u : u + run], alpha, opaque)
                x, u = x + run, 0
            continue
        for x in range(len(out)):
            u = columns[x]
            if u < 0 or v < 0:
                out[x] = _BLACK
                continue
            left, right = u >> 8, min((u >> 8) + 1, width - 1)
            texel = int(np.int64(above[left]))
            if how == SMOOTH:
                lower = _mix(below[left], below[right], u & 255)
                texel = _mix(_mix(texel, above[right], u & 255), lower, v & 255)
            out[x] = texel if opaque else _over(out[x], texel, alpha)
