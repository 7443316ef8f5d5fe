"""The atlas: every picture at every size, painted when it is first drawn."""

import io
from collections import defaultdict
from collections.abc import Iterator
from weakref import WeakSet

import numpy as np
from PIL import Image

from curtainfire.sim.core.geometry import outside
from curtainfire.sim.core.kernel import Bytes, Floats, Ints, kernel
from curtainfire.sim.core.looks import MAX_PIXELS, Look

from .. import art
from .drawlist import BREADTH, LENGTH, PICTURES, DrawList, Styles, X, Y

PAGE = MAX_PIXELS
LEVELS = PAGE.bit_length() - 1
ORIGIN, SIDE = range(2)
"""The columns of `Atlas.places`."""
SMALL = 128
"""A picture up to this size is stored doubled, so that it stays crisp and can be centred."""


def built_in(name: str) -> int:
    """The number of a built-in picture."""
    return art.NAMES.index(name)


class Atlas:
    """Square pictures, packed into pages. A sprite's colour is `base + tint * its own colour`.

    Each picture has LEVELS sizes, each half of the one before, and none under 2 texels.
    A texel is a (base, tint) pair for each of B, G, R, A.
    """

    def __init__(self) -> None:
        # What is never written takes no memory.
        self.pages: Bytes = np.zeros((2, PAGE, PAGE, 4, 2), np.uint8)
        self.places: Ints = np.zeros((PICTURES, LEVELS, 2), np.int32)
        """For each picture and level: its first texel in all the pages, and its side, or 0."""
        self.serials = np.zeros(PICTURES, np.int64)
        """For each picture, what `stored` was when it was stored."""
        self.stored = 0
        self.drops = 0
        """How often pictures have been dropped. Their numbers then come to mean others."""
        self._pages_used = 0
        self._free: dict[int, list[int]] = defaultdict(list)
        self._own: dict[object, tuple[range, WeakSet[Look]]] = {}
        self._drawn = False

    def picture(self, look: Look, age: float = 0) -> int:
        """The number of a look's picture, `age` frames into its animation. Ask for each drawing."""
        if look.png is None:
            return built_in(look.name)
        key = look.png, look.frames, look.tint
        if key not in self._own:
            numbers = self._make_room(look.frames)
            for number, layers in zip(numbers, decode(*key), strict=True):
                self._store(number, layers)
            self._own[key] = numbers, WeakSet()
        numbers, users = self._own[key]
        users.add(look)
        return numbers[int(max(age, 0) // look.every) % look.frames]

    def prepare(self, sprites: DrawList) -> None:
        """Paint the pictures that the list is the first to show."""
        for number in sprites.pictures:
            self.paint(number)
        view, size = tuple(map(float, sprites.camera)), tuple(map(float, sprites.size))
        while (
            number := _missing(*sprites.columns, view, size, self.places[: len(art.NAMES)])
        ) >= 0:
            self.paint(number)
        self._drawn = True

    def paint(self, number: int) -> None:
        if not self.places[number, 0, SIDE]:
            self._store(number, (art.paint(art.NAMES[number]) * 255 + 0.5).astype(np.uint8))

    def paint_all(self) -> None:
        for number in range(len(art.NAMES)):
            self.paint(number)

    def squares(self, number: int) -> Iterator[tuple[int, int, int, int]]:
        """The page, top, left and side of each of a picture's sizes."""
        for origin, side in dict(self.places[number].tolist()).items():
            if side:
                yield origin // PAGE**2, origin // PAGE % PAGE, origin % PAGE, side

    def _make_room(self, count: int) -> range:
        """Numbers in a row. Looks that are gone make way first, and then all, to be asked anew."""
        if self._drawn:  # or a list that is yet to be drawn may have them
            self._drop([key for key, (_, users) in self._own.items() if not users])
        self._drawn = False
        unused = bytes(self.places[:, 0, SIDE] == 0)
        if (first := unused.find(b"\1" * count, len(art.NAMES))) < 0:
            first = len(art.NAMES)
            if first + count > PICTURES:
                raise ValueError(TOO_MANY)
            self._drop(list(self._own))
        return range(first, first + count)

    def _drop(self, keys: list[object]) -> None:
        for key in keys:
            for number in self._own.pop(key)[0]:
                for origin, side in dict(self.places[number].tolist()).items():
                    self._free[_cell(side)].append(origin)
                self.places[number] = 0
            self.drops += 1

    def _allot(self, cell: int) -> int:
        """The first texel of a free square. Pages are quartered until they give that size."""
        if self._free[cell]:
            return self._free[cell].pop()
        if cell < PAGE:
            origin = self._allot(2 * cell)
            self._free[cell] += [origin + cell * step for step in (PAGE + 1, PAGE, 1)]
            return origin
        if self._pages_used == len(self.pages):
            old = self.pages
            self.pages = np.zeros((len(old) + len(old) // 2, *old.shape[1:]), np.uint8)
            self.pages[: len(old)] = old
        self._pages_used += 1
        return (self._pages_used - 1) * PAGE**2

    def _store(self, number: int, layers: Bytes) -> None:
        side = layers.shape[1]
        for level in range(LEVELS):
            self.places[number, level:] = self._allot(_cell(side)), side
            if side == 2:
                break
            side = (side + 1) // 2
        # As CMYK, the four bands are resized alike, which is right for premultiplied colours.
        red, green, blue, tint, alpha = map(Image.fromarray, layers)
        base = Image.merge("CMYK", (blue, green, red, alpha))
        for page, top, left, side in self.squares(number):
            how = Image.Resampling.HAMMING if base.width % side else Image.Resampling.BOX
            base, tint = base.resize((side, side), how), tint.resize((side, side), how)
            texels = self.pages[page, top : top + side, left : left + side]
            texels[..., 0] = np.asarray(base)
            texels[..., 0, 1] = texels[..., 1, 1] = texels[..., 2, 1] = np.asarray(tint)
        self.stored += 1
        self.serials[number] = self.stored


TOO_MANY = f"a world's own looks can have at most {PICTURES - len(art.NAMES)} pictures in all"


def _cell(side: int) -> int:
    return 1 << (side - 1).bit_length()


def decode(png: bytes, frames: int, tinted: bool) -> Iterator[Bytes]:
    """Each of a user's frames, centred in a square, as red, green, blue, tint and alpha."""
    image: Image.Image = Image.open(io.BytesIO(png))
    if image.mode == "I;16":  # pillow would clip it to 8 bits, not scale it
        image = image.point(lambda value: value / 257)
    for frame in np.split(np.asarray(image.convert("RGBA").convert("RGBa")), frames):
        pixels = frame.repeat(2, 0).repeat(2, 1) if max(frame.shape[:2]) <= SMALL else frame
        height, width, _ = pixels.shape
        side = max(height, width)
        layers = np.zeros((5, side, side), np.uint8)
        inner = layers[:, (side - height) // 2 :, (side - width) // 2 :][:, :height, :width]
        inner[[0, 1, 2, 4]] = pixels.transpose(2, 0, 1)
        if tinted:  # the white in each pixel
            inner[3] = inner[:3].min(axis=0)
            inner[:3] -= inner[3]
        yield layers


@kernel
def _missing(
    shapes: Floats,
    styles: Styles,
    count: int,
    view: tuple[float, ...],
    size: tuple[float, ...],
    places: Ints,
) -> int:
    zoom = max(abs(view[0]), abs(view[1]))
    for i in range(count):
        number = np.int64(styles[i]) & PICTURES - 1
        if number < len(places) and not places[number, 0, SIDE]:
            x, y = shapes[X, i] * view[0] + view[2], shapes[Y, i] * view[1] + view[3]
            if not outside(x, y, size[0], size[1], zoom * (shapes[LENGTH, i] + shapes[BREADTH, i])):
                return int(number)
    return -1
