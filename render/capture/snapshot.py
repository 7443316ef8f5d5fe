"""One picture of a world, from Python."""

import io
import threading
from functools import cache

from PIL import Image

from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.world import World

from .offscreen import Camera


@cache
def _camera() -> tuple[Camera, threading.Lock]:
    """Kept between calls for the art that it has painted."""
    return Camera(), threading.Lock()


def picture(w: World, scale: float, hitboxes: bool) -> Bytes:
    if not isinstance(w, World):
        raise TypeError(f"w must be a World, not {w!r}")
    camera, lock = _camera()
    with lock:
        camera.scene.hitboxes = hitboxes
        try:
            return camera.pixels(w, scale)
        finally:
            camera.scene.forget()


def png(w: World) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture(w, min(1, 960 / max(w.size)), hitboxes=False)).save(file, "PNG")
    return file.getvalue()
