"""Pictures of a world, with no window and no OpenGL."""

import numpy as np
from PIL import Image

from curtainfire.sim.core import checks
from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.world import MAX_SIDE, World

from ..art.theme import PAGE
from ..paint.atlas import Atlas
from ..paint.cpu import CpuPainter
from ..scene.scene import Scene
from ..words.overlay import Overlay
from .image_pen import ImagePen


def picture_size(w: World, scale: float) -> tuple[int, int]:
    scale = checks.number("scale", scale, 1 / min(w.size), MAX_SIDE / max(w.size))
    return round(w.width * scale), round(w.height * scale)


class Camera:
    def __init__(self, captions: bool = False) -> None:
        """With `captions`, `shoot` adds speech, and a boss's name, health and card."""
        atlas = Atlas()
        self.scene, self._painter = Scene(atlas), CpuPainter(atlas)
        self._overlay = Overlay() if captions else None

    def observe(self, w: World) -> None:
        self.scene.observe(w)
        if self._overlay is not None:
            self._overlay.observe(w)

    def pixels(self, w: World, scale: float = 1, fraction: float = 1) -> Bytes:
        """A new RGB array, top row first."""
        size = picture_size(w, scale)
        rgb = np.empty((*size[::-1], 3), np.uint8)
        self._painter.paint(self.scene.compose(w, fraction), size, rgb)
        return rgb

    def shoot(self, w: World, scale: float = 1, fraction: float = 1) -> Image.Image:
        image, field = Image.fromarray(self.pixels(w, scale, fraction)), PAGE.fit(w.size)
        if self._overlay is not None:
            self._overlay.draw(ImagePen(image, field), w, field, self.scene.camera, fraction)
        return image
