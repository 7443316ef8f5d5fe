"""Canvas: pixels that reach the screen as a plain copy, even with no GPU.

They are BGRA from the top down, as a software rasteriser keeps its window. Any other layout, or a
textured quad, costs some 20 times more. arcade.gl has neither that format nor a placed blit, hence
the raw calls.
"""

from arcade import ArcadeContext
from pyglet import gl

from curtainfire.sim.core.kernel import Bytes

from .opengl import Area, paint_within

_BGRA = gl.GL_BGRA, gl.GL_UNSIGNED_BYTE


class Canvas:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._resize((1, 1))

    @property
    def size(self) -> tuple[int, int]:
        return self._texture.size

    def write(self, pixels: Bytes) -> None:
        """Take the size and the pixels of an array of (height, width, 4)."""
        height, width, _ = pixels.shape
        if self.size != (width, height):
            self._resize((width, height))
        self._texture.use(0)
        gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, pixels.strides[0] // 4)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, height, *_BGRA, pixels.ctypes.data)
        gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, 0)

    def show(self, area: Area) -> None:
        """Fill `area` of the active framebuffer from the top left corner."""
        left, bottom, width, height = area
        paint_within(area)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._source.glo)  # type: ignore[attr-defined]
        target = (left, bottom, left + width, bottom + height)
        gl.glBlitFramebuffer(0, height, width, 0, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        self._ctx.active_framebuffer.use(force=True)

    def _resize(self, size: tuple[int, int]) -> None:
        self._texture = self._ctx.texture(size)
        self._texture.use(0)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, *_BGRA, None)
        self._source = self._ctx.framebuffer(color_attachments=[self._texture])
