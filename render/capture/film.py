"""The pictures of a clip, taken from a world as it is stepped."""

import itertools
import math
from collections.abc import Callable, Iterator

from PIL import Image

from curtainfire.sim.world import World

from .offscreen import Camera

Advance = Callable[[], bool]
"""Runs one frame, or says False if there are no more."""


def _run_to(frame: int, w: World, advance: Advance, camera: Camera) -> bool:
    while w.frame < frame:
        if not advance():
            return False
        camera.observe(w)
    return True


def still(w: World, advance: Advance, camera: Camera, scale: float) -> Iterator[Image.Image]:
    """The last frame."""
    while advance():
        camera.observe(w)
    yield camera.shoot(w, scale)


def clip(
    w: World, advance: Advance, camera: Camera, scale: float, after: int, fps: int
) -> Iterator[Image.Image]:
    """Pictures from the frame that follows `after`. They may fall between two frames."""
    for k in itertools.count():
        time = after + 1 + k * 60 / fps
        if not _run_to(math.ceil(time), w, advance, camera):
            if k == 0:
                raise ValueError(f"nothing to record: the run ends at frame {w.frame:,}")
            return
        yield camera.shoot(w, scale, 1 - (w.frame - time))
