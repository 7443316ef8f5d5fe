"""The atlas makes room for as long as a process lives."""

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf
from curtainfire.render.capture.offscreen import Offscreen
from curtainfire.render.paint.atlas import Atlas
from curtainfire.render.paint.drawlist import DrawList


def plain(shade, frames=1, side=8):
    return cf.look(Image.new("RGB", (side * frames, side), (shade, 0, 0)), frames=frames, every=1)


def wearing(*looks):
    w = world()
    for k, look in enumerate(looks):
        w.fire(0, (20 + 20 * k, 300), 0, look=look)
    return run(w, 8)


def test_looks_that_are_gone_give_their_memory_back():
    atlas = Atlas()
    for shade in range(12):
        atlas.picture(plain(shade, side=1024))
        atlas.prepare(DrawList((9, 9)))
    assert len(atlas.pages) == 2


def test_worlds_with_more_pictures_than_fit_together_are_each_drawn_right():
    camera = Offscreen()
    worlds = {red: wearing(*(plain(red + k, 200) for k in range(3))) for red in (100, 200)}
    for red in (100, 200, 100):
        row = np.asarray(camera.shoot(worlds[red]))[148]
        assert row[[20, 40, 60], 0] == pytest.approx([red, red + 1, red + 2], abs=1)


def test_one_world_with_too_many_pictures_is_refused():
    with pytest.raises(ValueError, match="pictures in all"):
        Offscreen().shoot(wearing(*(plain(k, 256) for k in range(4))))
