"""How a ship and items of one's own are drawn."""

import pytest
from support import run

import curtainfire as cf
from curtainfire.render.art.props import HEART_SOLID
from curtainfire.render.paint.atlas import Atlas, built_in
from curtainfire.render.scene.scene import Scene


def halves(w, name):
    sprites = Scene(Atlas()).compose(w)
    pictures = sprites.styles[: sprites.count] & 0xFFFF
    return sprites.shapes[5, : sprites.count][pictures == built_in(name)].tolist()


def test_a_ship_has_its_own_look_and_a_marker_of_its_radius():
    w = cf.World(ship=cf.Ship("Test", look="drone", radius=5))
    assert halves(w, "drone") == [22] and halves(w, "ship") == []
    assert halves(w, "heart") == [pytest.approx(5 / HEART_SOLID)]


@pytest.mark.parametrize(("bomb", "ring"), [(None, True), (lambda w: (yield 60), False)])
def test_only_the_built_in_bomb_has_the_ring(bomb, ring):
    w = run(cf.World(ship=cf.Ship("Test", bomb=bomb), backdrop="dark"), 20, cf.Controls(bomb=True))
    assert bool(halves(w, "mote")) == ring


def test_an_item_has_its_own_look():
    w = cf.World()
    w.drop((99, 300), {cf.Item("gem", "orb"): 2, "point": 1})
    assert halves(w, "orb") == [16, 16] and halves(w, "point") == [6.5]
