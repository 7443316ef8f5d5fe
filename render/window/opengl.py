"""The few OpenGL chores that the painters and the pen share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from arcade import ArcadeContext
from arcade.gl import Program
from pyglet import gl

Area = tuple[int, int, int, int]
"""Left, bottom, width and height, in the framebuffer's own pixels."""


_SWITCHES = {
    gl.GL_BLEND: True,
    gl.GL_SCISSOR_TEST: True,
    gl.GL_DEPTH_TEST: False,
    gl.GL_STENCIL_TEST: False,
    gl.GL_CULL_FACE: False,
}
"""As the painters need them."""
_TEXTURES = {
    gl.GL_TEXTURE_2D: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_TEXTURE_2D_ARRAY: gl.GL_TEXTURE_BINDING_2D_ARRAY,
}


def program(ctx: ArcadeContext, name: str, fragment: str | None = None) -> Program:
    """The shaders of that name, unless the `fragment` shader has another."""
    sources = _source(f"{name}.vert.glsl"), _source(f"{fragment or name}.frag.glsl")
    return ctx.program(vertex_shader=sources[0], fragment_shader=sources[1])


def _source(file: str) -> str:
    text = (files(__package__) / file).read_text()
    return re.sub(r"#include (\S+)", lambda found: _source(found[1]), text)


def draw_within(ctx: ArcadeContext, area: Area) -> None:
    """Aim and clip drawing to `area`, and blend premultiplied colours."""
    # arcade multiplies the screen's viewport by the pixel ratio, and truncates.
    ratio = ctx.window.get_pixel_ratio() if ctx.active_framebuffer.is_default else 0
    ctx.viewport = tuple((n + 0.5) / ratio for n in area) if ratio else area  # type: ignore[assignment]
    ctx.enable(ctx.BLEND)
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA


def paint_within(area: Area) -> None:
    """As `draw_within`, behind arcade's back, so that its cameras and records stay as they are."""
    gl.glViewport(*area)
    gl.glScissor(*area)
    for switch, on in _SWITCHES.items():
        (gl.glEnable if on else gl.glDisable)(switch)
    gl.glBlendEquation(gl.GL_FUNC_ADD)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


def _rebind(exists: Any, bind: Any, *arguments: int) -> None:
    """Python may have collected what was bound, which is the last argument."""
    bind(*arguments[:-1], arguments[-1] if exists(arguments[-1]) else 0)


def _get(name: int, count: int = 1) -> list[int]:
    values = (gl.GLint * count)()
    gl.glGetIntegerv(name, values)
    return list(values)


@contextmanager
def borrowed(ctx: ArcadeContext) -> Iterator[None]:
    """Afterwards, put back all of OpenGL's state that a painter changes."""
    blending = (
        gl.GL_BLEND_SRC_RGB,
        gl.GL_BLEND_DST_RGB,
        gl.GL_BLEND_SRC_ALPHA,
        gl.GL_BLEND_DST_ALPHA,
    )
    equations = gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA
    calls: list[tuple[Any, ...]] = [
        (gl.glActiveTexture, *_get(gl.GL_ACTIVE_TEXTURE)),
        (gl.glViewport, *_get(gl.GL_VIEWPORT, 4)),
        (gl.glScissor, *_get(gl.GL_SCISSOR_BOX, 4)),
        (gl.glBlendFuncSeparate, *(_get(name)[0] for name in blending)),
        (gl.glBlendEquationSeparate, *(_get(name)[0] for name in equations)),
        (_rebind, gl.glIsProgram, gl.glUseProgram, *_get(gl.GL_CURRENT_PROGRAM)),
        (_rebind, gl.glIsVertexArray, gl.glBindVertexArray, *_get(gl.GL_VERTEX_ARRAY_BINDING)),
        (
            _rebind,
            gl.glIsBuffer,
            gl.glBindBuffer,
            gl.GL_ARRAY_BUFFER,
            *_get(gl.GL_ARRAY_BUFFER_BINDING),
        ),
        (gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER, *_get(gl.GL_READ_FRAMEBUFFER_BINDING)),
        (gl.glBindFramebuffer, gl.GL_DRAW_FRAMEBUFFER, *_get(gl.GL_DRAW_FRAMEBUFFER_BINDING)),
        *(
            (gl.glPixelStorei, it, *_get(it))
            for it in (gl.GL_PACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT, gl.GL_UNPACK_ROW_LENGTH)
        ),
        *((gl.glEnable if gl.glIsEnabled(it) else gl.glDisable, it) for it in _SWITCHES),
        (setattr, ctx, "active_program", ctx.active_program),
    ]
    for unit in (0, 1, 2, ctx.default_texture_unit):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        bound = [
            (_rebind, gl.glIsTexture, gl.glBindTexture, target, *_get(name))
            for target, name in _TEXTURES.items()
        ]
        calls[:0] = [(gl.glActiveTexture, gl.GL_TEXTURE0 + unit), *bound]
    try:
        yield
    finally:
        for function, *arguments in calls:
            function(*arguments)
