"""Every built-in picture. Each public function of the modules below paints the one of its name."""

from curtainfire.sim.core.looks import LOOKS

from . import bosses, bullets, creatures, props, ships
from .canvas import Canvas
from .shapes import Field

_PAINTERS = {
    name: painter
    for module in (bullets, creatures, bosses, ships, props)
    for name, painter in vars(module).items()
    if getattr(painter, "__module__", "") == module.__name__ and not name.startswith("_")
}
NAMES = tuple(_PAINTERS)


def paint(name: str) -> Field:
    """The picture's premultiplied red, green, blue, tint and alpha, as (5, SIDE, SIDE)."""
    painter = _PAINTERS[name]
    widths = {look.name: look.width for look in LOOKS}
    canvas = Canvas(widths[name] / 2 if painter.__module__ == bullets.__name__ else 100)
    painter(canvas, canvas.plane)
    return canvas.layers
