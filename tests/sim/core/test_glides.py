"""Backdrops and camera moves that begin before the last has ended."""

import pytest
from support import run, world

from curtainfire.sim.core.scenery import FADE_FRAMES, Scenery, transform


@pytest.mark.parametrize(("later", "first"), [(FADE_FRAMES - 1, "night"), (FADE_FRAMES, "marsh")])
def test_a_backdrop_is_kept_until_the_next_has_faded_in(later, first):
    scenery = Scenery()
    scenery.change("marsh", 10, fade=True)
    scenery.change("deep", 10 + later, fade=True)
    assert scenery.shown[0][0] == first


def test_a_zoom_goes_on_from_where_the_last_had_got_to():
    w = world()
    w.camera.zoom(3, 10)
    run(w, 5).camera.zoom(1, 10)
    assert transform(w.camera, 5, None).scale_x == 2


def test_a_flip_mirrors_the_point_of_a_zoom():
    w = world()
    w.camera.zoom(2, 0, at=(100, 50))
    w.camera.flip(x=True, y=True, frames=0)
    assert transform(w.camera, 0, None).apply(100, 50) == (384 - 100, 448 - 50)
