"""Every built-in picture, painted by code."""

from curtainfire.sim.core.looks import LOOKS

from . import bosses, bullets, creatures, props, ships
from .canvas import Canvas, Field

_PAINTERS = {
    paint.__name__: paint
    for module in (bullets, creatures, bosses, ships, props)
    for paint in module.PICTURES
}
NAMES = tuple(_PAINTERS)


def paint(name: str) -> Field:
    """The picture's premultiplied red, green, blue, tint and alpha, as (5, SIDE, SIDE)."""
    painter = _PAINTERS[name]
    widths = {look.name: look.width for look in LOOKS}
    canvas = Canvas(widths[name] / 2 if painter in bullets.PICTURES else 100)
    painter(canvas, canvas.plane)
    return canvas.layers
