"""Read a user's picture, whatever its depth and orientation. Import this only to read one."""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from curtainfire.sim.core.kernel import Bytes

_BIT_DEPTH = 24
"""Where in a PNG file that is."""


class Picture(NamedTuple):
    pixels: Bytes
    """RGBA, the right way up."""
    data: bytes = b""
    """Its file."""
    plain: bool = False
    """Whether that is a PNG from which Pillow alone reads the same pixels."""


def read(path: Path, most_pixels: int, most_bytes: int) -> Picture:
    if path.stat().st_size > most_bytes:
        raise ValueError(f"it is larger than {most_bytes >> 20} MB")
    return _parse(path.read_bytes(), most_pixels)


@lru_cache(2)  # many looks are cut from one sheet
def _parse(data: bytes, most_pixels: int) -> Picture:
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image:
            return upright(image, most_pixels, data)
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG or WebP file") from None
    except Image.DecompressionBombError:
        raise ValueError(f"it is more than {most_pixels} pixels across") from None


def upright(image: Image.Image, most_pixels: int, data: bytes = b"") -> Picture:
    """The image, turned as its EXIF data says. `data` is the file that it was opened from."""
    if max(image.size) > most_pixels:
        raise ValueError(f"it is more than {most_pixels} pixels across")
    if not min(image.size):
        raise ValueError("it is empty")
    if data and image.format == "PNG":
        pixels, plain = _decode_png(image, data)
    else:
        deep = image.mode.startswith("I;16")  # Pillow would clip it to 8 bits, not scale it
        shallow = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if deep else image
        pixels, plain = np.asarray(shallow.convert("RGBA")), False
    if (turn := image.getexif().get(ExifTags.Base.Orientation, 1)) == 1:
        return Picture(pixels, data, plain)
    turned = Image.fromarray(pixels)
    turned.getexif()[ExifTags.Base.Orientation] = turn
    return Picture(np.asarray(ImageOps.exif_transpose(turned)), data)


def _decode_png(image: Any, data: bytes) -> tuple[Bytes, bool]:
    """RGBA, and whether Pillow alone would also find its transparent colour.

    Pillow scales samples to 8 bits, but compares them with that colour unscaled.
    """
    depth, key = data[_BIT_DEPTH], image.info.get("transparency")
    if depth == 8 or image.mode not in ("1", "L", "I;16", "RGB"):
        return np.asarray(image.convert("RGBA")), True
    if image.mode == "1":
        image, key = image.convert("L"), key and 1  # some versions of Pillow scale this one key
    samples = np.atleast_3d(np.asarray(image, np.uint16))
    if image.mode == "L":
        samples = samples // (255 // (2**depth - 1))
    elif image.mode == "RGB":  # those are the high bytes, and the other byte order gives the low
        low: Any = Image.open(io.BytesIO(data))
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = samples << 8 | np.asarray(low)
    pixels = np.full((*samples.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = samples >> 8 if depth == 16 else np.atleast_3d(image)
    if key is not None:
        pixels[(samples == key).all(axis=2), 3] = 0
    return pixels, key is None
