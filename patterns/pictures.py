"""Looks made from users' own pictures."""

import io
import os
import sys
from pathlib import Path

from curtainfire.sim.core import checks
from curtainfire.sim.core.looks import MAX_PIXELS, Look

from .loading import loading

MAX_BYTES = 8 << 20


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
    default 0.3 of its shorter side, and `stretch` lengthens the hitbox ahead and behind.
    """
    from PIL import Image, UnidentifiedImageError

    if not isinstance(png, str | os.PathLike):
        raise TypeError(f"png must be a path, not {png!r}")
    path = (Path(sys._getframe(1).f_globals.get("__file__", "")).parent / png).resolve()
    try:
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        data = path.read_bytes()
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > MAX_PIXELS:
                raise ValueError(f"it is more than {MAX_PIXELS} pixels across")
            image.load()
    except UnidentifiedImageError:
        raise ValueError(f"png: {path} is not a PNG file") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"png: cannot use {path}: {error}") from None
    if (this := loading.get()) is not None:
        this.files[path] = data
    width = checks.number("width", max(image.size) if width is None else width, 1, MAX_PIXELS)
    shorter = width * min(image.size) / max(image.size)
    return Look(path.stem, width, 0.3 * shorter if radius is None else radius, stretch, turns, data)
