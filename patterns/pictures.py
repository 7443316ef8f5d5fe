"""Looks and backdrops made from users' own pictures."""

import io
import os
import sys
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

import numpy as np

from curtainfire.sim.core import checks
from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.core.looks import MAX_FRAMES, MAX_PIXELS, Direction, Look
from curtainfire.sim.core.scenery import Layer, Scenery

from .media_files import LARGE_PICTURE, using
from .stage_files import StageFiles, watched

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

    from .image_files import Picture

MAX_BYTES = 8 << 20
FAINT = 1 / 16
"""A pixel with less than this share of the picture's greatest opacity counts as padding."""


def look(
    png: "str | os.PathLike[str] | PillowImage | Bytes",
    *,
    width: float | None = None,
    radius: float | None = None,
    stretch: float = 0,
    turns: bool = True,
    points: Direction = "right",
    tint: bool = False,
    crop: tuple[int, int, int, int] | None = None,
    frames: int | tuple[int, int] = 1,
    every: int = 4,
) -> Look:
    """A look from a PNG, JPEG or WebP file, or a Pillow image. A path counts from the calling file.

    width: its longer side on the field, by default the picture's own.
    radius: of its hitbox; by default 0.3 of the shorter side of what is drawn, less any padding.
    stretch: lengthens the hitbox ahead and behind.
    turns, points: whether a bullet faces its heading, and which side of the picture is its front.
    tint: the picture's white takes the `color` of what wears it.
    crop: the part to use, as left, top, width and height, from the top left corner.
    frames, every: that part is a row of so many frames, or (columns, rows); how long each is shown.
    """
    from PIL import Image

    picture, path = _open("picture", png, (MAX_PIXELS, MAX_BYTES))
    name, pixels = path.stem if path else "image", picture.pixels
    if crop is not None:
        left, top, right, bottom = _box(crop, pixels)
        name, pixels = f"{name} at {left}, {top}", pixels[top:bottom, left:right]
    cells = _cut(pixels, frames)
    longer = max(cells.shape[1:3])
    width = checks.number("width", longer if width is None else width, 1, MAX_PIXELS)
    if radius is None:
        top, bottom, left, right = _drawn_box(cells)
        if 2 * _side_around_centre(cells) < min(bottom - top, right - left):
            # The hitbox is at the centre, so the drawing is moved there by cutting the padding off.
            cells = cells[:, top:bottom, left:right]
            width, longer = max(width * max(cells.shape[1:3]) / longer, 1), max(cells.shape[1:3])
        radius = 0.3 * (width * _side_around_centre(cells) / longer)
    data = picture.data
    if not picture.plain or cells.shape[1:] != picture.pixels.shape:
        Image.fromarray(np.concatenate(cells)).save(clean := io.BytesIO(), "PNG", compress_level=1)
        data = clean.getvalue()
    made = Look(name, width, radius, stretch, turns, data, len(cells), every, points, tint)
    if path and (files := StageFiles.of(_caller())):
        files.add_look(path, picture.data, (made.width, made.radius, made.stretch))
    return made


def layer(
    picture: "str | os.PathLike[str] | PillowImage | Bytes",
    *,
    scroll: float | tuple[float, float] = 0,
    width: float | None = None,
    alpha: float = 1,
) -> Layer:
    """One picture of a backdrop, from a PNG, JPEG or WebP file, or a Pillow image.

    scroll: pixels that it moves down in a frame, or (right, up). It repeats as it scrolls.
    width: its width on the field, where it repeats. By default it spans the field.
    """
    from PIL import Image

    both = scroll if isinstance(scroll, tuple | list) else (0, -checks.number("scroll", scroll))
    right, up = (checks.number("scroll", speed) for speed in checks.pair("scroll", both))
    width = None if width is None else checks.number("width", width, 1, 1 << 16)
    alpha = checks.number("alpha", alpha, 0, 1)
    pixels = _open("backdrop", picture, LARGE_PICTURE)[0].pixels
    image, opaque = Image.fromarray(pixels), bool(pixels[..., 3].min() == 255)
    bgra = image.convert("RGBa").tobytes("raw", "BGRa")
    return Layer(image.size, bgra, opaque, (right, up), width, alpha)


Scenery.read_picture = layer


def _open(what: str, source: Any, limits: tuple[int, int]) -> "tuple[Picture, Path | None]":
    from PIL import Image

    from . import image_files

    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.shape[2:] not in ((3,), (4,)) or not source.size:
            raise ValueError(f"as a {what}, an array must be of uint8, with rows of RGB or RGBA")
        source = Image.fromarray(source)
    if isinstance(source, Image.Image):
        with using(what, None):
            return image_files.upright(source, limits[0]), None
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a {what} must be a path or a Pillow image, not {source!r}")
    with using(what, path := watched(source, _caller())):
        return image_files.read(path, *limits), path


def _caller() -> FrameType:
    """The nearest frame on the stack that is not our own."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("curtainfire."):
        frame = frame.f_back
    return frame


def _box(crop: Any, pixels: Bytes) -> tuple[int, int, int, int]:
    if not isinstance(crop, tuple | list) or len(crop) != 4:
        raise TypeError(f"crop must be (left, top, width, height), not {crop!r}")
    left, top, width, height = (checks.whole("crop", n, k // 2) for k, n in enumerate(crop))
    if left + width > pixels.shape[1] or top + height > pixels.shape[0]:
        raise ValueError(
            f"crop is (left, top, width, height), and {crop!r} reaches outside the picture's "
            f"{pixels.shape[1]} x {pixels.shape[0]} pixels"
        )
    return left, top, left + width, top + height


def _cut(pixels: Bytes, frames: Any) -> Bytes:
    """The frames of a sheet in reading order, as (frames, height, width, 4)."""
    grid = checks.pair("frames", frames) if isinstance(frames, tuple | list) else (frames, 1)
    columns, rows = (checks.whole("frames", n, 1, MAX_FRAMES) for n in grid)
    height, width, _ = pixels.shape
    if width % columns or height % rows:
        raise ValueError(f"frames: {width} x {height} pixels do not divide into {columns} x {rows}")
    height, width = height // rows, width // columns
    if columns * rows * max(height, width) ** 2 > 4 * MAX_PIXELS**2:  # each is kept as a square
        raise ValueError(f"frames: {columns * rows} of {width} x {height} pixels are too large")
    cells = pixels.reshape(rows, height, columns, width, 4).swapaxes(1, 2)
    return cells.reshape(-1, height, width, 4)


def _drawn_box(cells: Bytes) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of what is drawn in any frame."""
    alpha = cells[..., 3].max(axis=0)
    drawn = alpha >= FAINT * alpha.max()
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1


def _side_around_centre(cells: Bytes) -> int:
    """The side of the largest square about the picture's centre that is within what is drawn."""
    (_, height, width, _), (top, bottom, left, right) = cells.shape, _drawn_box(cells)
    return int(min(height - 2 * top, 2 * bottom - height, width - 2 * left, 2 * right - width))
