"""A painter keeps bins and stamps from one picture to the next, and they change no pixel."""

import numpy as np
from support import run, world

import curtainfire as cf
from curtainfire.render.paint.atlas import Atlas
from curtainfire.render.paint.cpu import CpuPainter
from curtainfire.render.scene.scene import Scene


def painter():
    atlas = Atlas()
    scene, cpu = Scene(atlas), CpuPainter(atlas)
    return lambda w: cpu.paint(scene.compose(w), (384, 448))[..., :3].copy()


def test_bins_that_overflow_lose_no_sprite():
    w, paint = world(), painter()
    x, y = w.rng.random((2, 4000)) * [[384], [448]]
    w.fire(x, (x, y), 0, look="ring", size=12, color=cf.hue(x), harmless=True)
    first = paint(run(w, 8))
    paint(w)
    np.testing.assert_array_equal(first, paint(w))


def test_stamps_are_made_anew_when_the_camera_flips():
    w, paint = world(), painter()
    w.fire(0, (192, 224), 0, look="arrow", size=2)
    paint(run(w, 30))
    w.camera.flip(x=True, frames=0)
    np.testing.assert_array_equal(paint(w), painter()(w))
