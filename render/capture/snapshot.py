"""One picture of a world, from Python."""

import io
import threading
from functools import cache

import numpy as np
from PIL import Image

from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.world import World

from .camera import Camera


@cache
def _camera() -> tuple[Camera, threading.Lock]:
    """Kept between calls for the art that it has painted."""
    return Camera(), threading.Lock()


def _image(w: World, scale: float, hitboxes: bool) -> Image.Image:
    camera, lock = _camera()
    with lock:
        camera.scene.hitboxes = hitboxes
        try:
            return camera.shoot(w, scale)
        finally:
            camera.scene.forget()


def picture(w: World, scale: float, hitboxes: bool) -> Bytes:
    if not isinstance(w, World):
        raise TypeError(f"w must be a World, not {w!r}")
    return np.array(_image(w, scale, hitboxes))


def png(w: World) -> bytes:
    file = io.BytesIO()
    _image(w, min(1, 960 / max(w.size)), hitboxes=False).save(file, "PNG")
    return file.getvalue()
