"""The few OpenGL chores that the painters and the pen share."""

from importlib.resources import files

from arcade import ArcadeContext
from arcade.gl import Program

Area = tuple[int, int, int, int]
"""Left, bottom, width and height, in the framebuffer's own pixels."""


def program(ctx: ArcadeContext, name: str) -> Program:
    vertex, fragment = (
        (files(__package__) / f"{name}.{kind}.glsl").read_text() for kind in ("vert", "frag")
    )
    return ctx.program(vertex_shader=vertex, fragment_shader=fragment)


def draw_within(ctx: ArcadeContext, area: Area) -> None:
    """Aim and clip drawing to `area`, and blend premultiplied colours."""
    # arcade multiplies the screen's viewport by the pixel ratio, and truncates.
    ratio = ctx.window.get_pixel_ratio() if ctx.active_framebuffer.is_default else 0
    ctx.viewport = tuple((n + 0.5) / ratio for n in area) if ratio else area  # type: ignore[assignment]
    ctx.enable(ctx.BLEND)
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
