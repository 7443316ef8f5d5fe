"""Pictures of a world, with no window and no OpenGL."""

import io
import itertools
import threading
from collections.abc import Iterator
from functools import cache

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


class Offscreen:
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

    def film(
        self, w: World, steps: Iterator[None], scale: float, after: int, fps: int
    ) -> Iterator[Image.Image]:
        """Pictures from the frame that follows `after`, or with an `fps` of 0 just the last frame.

        Each of `steps` runs a frame of `w`. A picture may fall between two frames.
        """
        if not fps:
            for _ in steps:
                self.observe(w)
            yield self.shoot(w, scale)
            return
        times = (after + 1 + k * 60 / fps for k in itertools.count())
        time = next(times)
        for _ in steps:
            self.observe(w)
            if w.frame >= time:
                yield self.shoot(w, scale, 1 - (w.frame - time))
                time = next(times)
        if w.frame <= after:
            raise ValueError(f"nothing to record: the run ends at frame {w.frame:,}")


@cache
def _shared() -> tuple[Offscreen, threading.Lock]:
    """Kept between calls for the art that it has painted."""
    return Offscreen(), threading.Lock()


def picture(w: World, scale: float, hitboxes: bool) -> Bytes:
    screen, lock = _shared()
    with lock:
        screen.scene.hitboxes = hitboxes
        try:
            return screen.pixels(w, scale)
        finally:
            screen.scene.forget()


def png(w: World) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture(w, min(1, 960 / max(w.size)), hitboxes=False)).save(file, "PNG")
    return file.getvalue()
