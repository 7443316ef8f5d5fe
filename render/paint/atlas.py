"""The atlas: every picture at every size, painted when it is first drawn."""

import io

import numpy as np
from PIL import Image

from curtainfire.sim.core.geometry import outside
from curtainfire.sim.core.kernel import Bytes, Floats, Mask, kernel
from curtainfire.sim.core.looks import Look

from .. import art
from ..art.canvas import SIDE
from .drawlist import BREADTH, LENGTH, DrawList, Styles, X, Y

PICTURES = 256


def built_in(name: str) -> int:
    """The number of a built-in picture."""
    return art.NAMES.index(name)


class Atlas:
    """One sheet for each picture. A sprite's colour is `base + tint * its palette colour`.

    A sheet holds the picture at SIDE, SIDE / 2 ... 1 texels, side by side: the one that is `side`
    wide starts at column 2 * (SIDE - side). A texel is a (base, tint) pair for each of B, G, R, A.
    """

    def __init__(self) -> None:
        # Pages that are never written take no memory.
        self.sheets: Bytes = np.zeros((PICTURES, SIDE, 2 * SIDE, 4, 2), np.uint8)
        self.painted: list[int] = []
        self._ready: Mask = np.zeros(PICTURES, np.bool_)
        self._numbers: dict[bytes, int] = {}

    def picture(self, look: Look) -> int:
        """The number of a look's picture."""
        if look.png is None:
            return built_in(look.name)
        if look.png not in self._numbers:
            number = len(art.NAMES) + len(self._numbers)
            if number == PICTURES:
                raise ValueError(f"at most {len(self._numbers)} PNG looks can be drawn")
            self._store(number, _decode(look.png))
            self._numbers[look.png] = number
        return self._numbers[look.png]

    def prepare(self, sprites: DrawList) -> None:
        """Paint the pictures that the list is the first to show."""
        width, height = map(float, sprites.size)
        while (number := _missing(*sprites.columns, width, height, self._ready)) >= 0:
            self.paint(number)

    def paint(self, number: int) -> None:
        if not self._ready[number]:
            self._store(number, (art.paint(art.NAMES[number]) * 255 + 0.5).astype(np.uint8))

    def _store(self, number: int, layers: Bytes) -> None:
        red, green, blue, tint, alpha = map(Image.fromarray, layers)
        bands = {(0, 0): blue, (1, 0): green, (2, 0): red, (3, 0): alpha}
        bands |= {(channel, 1): tint for channel in range(3)}
        for (channel, layer), band in bands.items():
            for side in (SIDE >> level for level in range(SIDE.bit_length())):
                band = band.reduce(band.width // side)
                left = 2 * (SIDE - side)
                self.sheets[number, :side, left : left + side, channel, layer] = np.asarray(band)
        self._ready[number] = True
        self.painted.append(number)


def _decode(png: bytes) -> Bytes:
    """A user's picture, centred in a square, as layers with no tint."""
    image: Image.Image = Image.open(io.BytesIO(png))
    if image.mode == "I;16":  # pillow would clip it to 8 bits, not scale it
        image = image.point(lambda value: value / 257)
    width, height = (max(round(SIDE * side / max(image.size)), 1) for side in image.size)
    fitted = (
        image.convert("RGBA").convert("RGBa").resize((width, height), Image.Resampling.BILINEAR)
    )
    square = Image.new("RGBa", (SIDE, SIDE))
    square.paste(fitted, ((SIDE - width) // 2, (SIDE - height) // 2))
    return np.insert(np.asarray(square).transpose(2, 0, 1), 3, 0, axis=0)


@kernel
def _missing(
    shapes: Floats, styles: Styles, count: int, width: float, height: float, ready: Mask
) -> int:
    for i in range(count):
        if not ready[np.int64(styles[i]) & 255]:
            reach = shapes[LENGTH, i] + shapes[BREADTH, i]
            if not outside(shapes[X, i], shapes[Y, i], width, height, reach):
                return int(np.int64(styles[i]) & 255)
    return -1
