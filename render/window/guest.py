"""Painting in a window that belongs to another program."""

from typing import Any

import arcade

from curtainfire.sim.core import checks
from curtainfire.sim.world import World

from ..art.theme import Box
from ..paint.atlas import Atlas
from ..scene.scene import Scene
from .opengl import borrowed
from .painters import choose_painter


class Guest:
    def __init__(self, painter: str) -> None:
        self._window, atlas = arcade.get_window(), Atlas()
        self.scene = Scene(atlas)
        with borrowed(self._window.ctx):
            self._painter = choose_painter(self._window.ctx, atlas, painter)

    def field(self, w: World, rect: Any) -> Box:
        """Where the field is, in the window's units, or in the pixels of another framebuffer."""
        if rect is None:
            target = self._window.ctx.active_framebuffer
            rect = 0, 0, *(self._window.size if target.is_default else target.size)
        sides = getattr(rect, "lbwh", rect)
        if not isinstance(sides, tuple | list) or len(sides) != 4:
            raise TypeError(f"rect must be a Rect or (left, bottom, width, height), not {rect!r}")
        corner = (checks.number("rect", side) for side in sides[:2])
        size = (checks.number("rect", side, 0, 1 << 14) for side in sides[2:])
        return Box(*corner, *size).fit(w.size)

    def draw(self, w: World, rect: Any, fraction: float) -> None:
        ctx = self._window.ctx
        ratio = self._window.get_pixel_ratio() if ctx.active_framebuffer.is_default else 1
        left, bottom, width, height = (round(side * ratio) for side in self.field(w, rect))
        if width and height:
            with borrowed(ctx):
                self._painter.draw(self.scene.compose(w, fraction), (left, bottom, width, height))
