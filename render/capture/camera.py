"""Pictures of a world, with no window and no OpenGL."""

from PIL import Image

from curtainfire.sim.core import checks
from curtainfire.sim.world import MAX_SIDE, World

from ..paint.atlas import Atlas
from ..paint.cpu import CpuPainter
from ..scene.scene import Scene


def picture_size(w: World, scale: float) -> tuple[int, int]:
    scale = checks.number("scale", scale, 1 / min(w.size), MAX_SIDE / max(w.size))
    return round(w.width * scale), round(w.height * scale)


class Camera:
    def __init__(self) -> None:
        atlas = Atlas()
        self.scene, self._painter = Scene(atlas), CpuPainter(atlas)

    def shoot(self, w: World, scale: float = 1, fraction: float = 1) -> Image.Image:
        size = picture_size(w, scale)
        pixels = self._painter.paint(self.scene.compose(w, fraction), size)
        return Image.frombytes("RGB", size, pixels, "raw", "BGRX")
