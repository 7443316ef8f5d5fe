"""A line of speech: a panel with the words, the speaker's name, and a portrait on top."""

import math
from functools import lru_cache

import numpy as np
from PIL import Image, ImageOps

from curtainfire.sim.core.looks import Look
from curtainfire.sim.core.media import MediaFile
from curtainfire.sim.speech import DEAF_FRAMES, Line

from .. import art
from ..art import theme
from ..art.theme import Box, faded
from ..paint.atlas import decode
from . import fonts
from .writer import Writer

SIZE, STEP, PADDING, NAME_HEIGHT = 20, 28, 18, 24
WIDEST = 720
PORTRAIT = 190, 210
"""The room for a picture file. A look is drawn smaller, since it was made for the field."""
LOOK_SIDE = 132


def draw_line(
    pen: Writer, field: Box, line: Line, age: float, boss: Box | None, ship: Box, in_battle: bool
) -> None:
    """In a battle there is no shade and the portrait is faint, so that hazards stay in sight."""
    width = max(min(field.width - 32, WIDEST), 240)
    rows = list(fonts.wrapped(line.text, "body", (width - 2 * PADDING) / SIZE))
    above = NAME_HEIGHT if line.name else 0
    height = 2 * PADDING + above + STEP * max(len(rows), 2)
    # It clears the ship's starting place, and goes to the top if the boss is down there.
    panel = Box(field.center[0] - width / 2, field.bottom + 0.17 * field.height, width, height)
    if boss is not None and panel.gap(boss) == 0:
        panel = panel._replace(bottom=field.top - 76 - height)
    accent = theme.SKY if line.side == "left" else theme.ROSE
    if line.portrait is not None:
        _portrait(pen, field, panel, line, age, 0.3 if in_battle else 1)
    if not in_battle:  # the shade thins as the ship nears, so that the player never loses it
        pen.box(panel, faded(theme.BACKGROUND, min(0.3 + panel.gap(ship) / 40, 0.9)), corner=10)
    pen.box(panel, faded(accent, 0.6), corner=10, outline=1)
    inner = panel.inset(PADDING)
    x, y = inner.left if line.side == "left" else inner.right, inner.top - 12
    pen.text(line.name, x, y, 16, accent, line.side, "bold", inner.width, outlined=True)
    color = faded(theme.TEXT, 0.4 + age / 8)
    for k, row in enumerate(rows):
        y = inner.top - above - SIZE - STEP * k
        pen.text(row, inner.left, y, SIZE, color, width=inner.width + 1, outlined=True)
    if age >= DEAF_FRAMES:
        x, y = panel.right - 20, panel.bottom + 11 + 2 * math.sin(age / 8)
        pen.line([(x - 5, y + 4), (x, y - 1), (x + 5, y + 4)], accent, 2)


def _portrait(pen: Writer, field: Box, panel: Box, line: Line, age: float, alpha: float) -> None:
    image = portrait_image(line.portrait, line.color)
    room = (LOOK_SIDE, LOOK_SIDE) if isinstance(line.portrait, Look) else PORTRAIT
    _, _, width, height = Box(0, 0, *room).fit(image.size)
    inset = 14 - 10 * max(1 - age / 10, 0) ** 2
    left = panel.left + inset if line.side == "left" else panel.right - inset - width
    bottom = panel.top if panel.top + height <= field.top else panel.bottom - height
    pen.picture(image, Box(left, bottom, width, height), alpha)


@lru_cache(maxsize=16)
def portrait_image(portrait: Look | MediaFile, color: int) -> Image.Image:
    """With its colours multiplied by its alpha, as the pen takes it."""
    if isinstance(portrait, MediaFile):
        try:
            with Image.open(portrait.path) as file:
                image = ImageOps.exif_transpose(file)
        except OSError:  # it was whole when it was named
            return Image.new("RGBa", (1, 1))
        if image.mode == "I;16":  # Pillow would clip it to 8 bits, not scale it
            image = image.point(lambda value: value / 257)
        image = image.convert("RGBA").convert("RGBa")
        image.thumbnail((1024, 1024))
        return image
    if portrait.png is None:
        *rgb, tint, alpha = art.paint(portrait.name)
    else:
        *rgb, tint, alpha = next(decode(portrait.png, portrait.frames, portrait.tint)) / 255
    tinted = [
        base + tint * (color >> bit & 255) / 255 for base, bit in zip(rgb, (16, 8, 0), strict=True)
    ]
    pixels = (np.dstack([*tinted, alpha]).clip(0, 1) * 255).astype(np.uint8)
    return Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes())
