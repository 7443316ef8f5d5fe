"""Looks made from users' own pictures."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from curtainfire.sim.core import checks
from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.core.looks import MAX_PIXELS, Look

from .stage_files import StageFiles

MAX_BYTES = 8 << 20
FAINT = 1 / 16
"""A pixel with less than this share of the picture's greatest opacity counts as padding."""
_BIT_DEPTH = 24
"""Where in a PNG file that is."""


def look(
    png: str | os.PathLike[str],
    *,
    width: float | None = None,
    radius: float | None = None,
    stretch: float = 0,
    turns: bool = True,
) -> Look:
    """A look from a PNG that points right. A relative path counts from the calling file.

    `width` is its longer side on the field, by default the picture's own. The hit `radius` is by
    default 0.3 of the shorter side of what is drawn, whatever the padding, and `stretch` lengthens
    the hitbox ahead and behind.
    """
    from PIL import Image, UnidentifiedImageError

    if not isinstance(png, str | os.PathLike):
        raise TypeError(f"png must be a path, not {png!r}")
    caller = sys._getframe(1)
    path = (Path(caller.f_globals.get("__file__", "")).parent / png).resolve()
    try:
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        data = path.read_bytes()
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > MAX_PIXELS:
                raise ValueError(f"it is more than {MAX_PIXELS} pixels across")
            pixels, misread = _decode(image, data)
    except UnidentifiedImageError:
        raise ValueError(f"png: {path} is not a PNG file") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"png: cannot use {path}: {error}") from None
    if (files := StageFiles.of(caller)) is not None:
        files.add(path, data)
    longer = max(image.size)
    width = checks.number("width", longer if width is None else width, 1, MAX_PIXELS)
    if radius is None:
        drawn = _drawn_part(pixels)
        if 2 * _side_around_centre(pixels) < min(drawn.shape[:2]):
            # The hitbox is at the centre, so the drawing is moved there by cutting the padding off.
            width, longer = max(width * max(drawn.shape[:2]) / longer, 1), max(drawn.shape[:2])
            pixels = drawn
        radius = 0.3 * (width * _side_around_centre(pixels) / longer)
    if misread or pixels.shape[1::-1] != image.size:
        Image.fromarray(pixels).save(clean := io.BytesIO(), "PNG")
        data = clean.getvalue()
    return Look(path.stem, width, radius, stretch, turns, data)


def _decode(image: Any, data: bytes) -> tuple[Bytes, bool]:
    """A PNG as RGBA, and whether Pillow alone would miss its transparent colour.

    Pillow scales samples to 8 bits, but compares them with that colour unscaled.
    """
    from PIL import Image

    depth, key = data[_BIT_DEPTH], image.info.get("transparency")
    if depth == 8 or image.mode not in ("1", "L", "I;16", "RGB"):
        return np.asarray(image.convert("RGBA")), False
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
    return pixels, key is not None


def _drawn_box(pixels: Bytes) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of what is drawn."""
    drawn = pixels[..., 3] >= FAINT * pixels[..., 3].max()
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1


def _drawn_part(pixels: Bytes) -> Bytes:
    top, bottom, left, right = _drawn_box(pixels)
    return pixels[top:bottom, left:right]


def _side_around_centre(pixels: Bytes) -> int:
    """The side of the largest square about the picture's centre that is within what is drawn."""
    (height, width, _), (top, bottom, left, right) = pixels.shape, _drawn_box(pixels)
    return int(min(height - 2 * top, 2 * bottom - height, width - 2 * left, 2 * right - width))
