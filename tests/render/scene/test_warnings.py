"""What a player must see at a glance: warnings, what is harmless, and what is heavy."""

import numpy as np
import pytest
from support import run

import curtainfire as cf
from curtainfire.render.paint.atlas import Atlas, built_in
from curtainfire.render.scene.scene import Scene


def drawn(w, name, scene=None):
    """The half breadth and the alpha of each sprite with that picture."""
    sprites = (scene or Scene(Atlas())).compose(w)
    styles = sprites.styles[: sprites.count]
    rows = np.c_[sprites.shapes[5, : sprites.count], styles >> 16 & 255]
    return rows[styles & 0xFFFF == built_in(name)]


@pytest.mark.parametrize("calm", [False, True])
def test_a_lasers_warning_widens_to_its_width_and_pulses_unless_calm(calm):
    w, scene = cf.World(), Scene(Atlas(), calm)
    w.beam(0, (0, 300), width=30, delay=45)
    halves, alphas = np.array([drawn(run(w, 1), "box", scene)[0] for _ in range(45)]).T
    assert (np.diff(halves) > 0).all() and halves[0] < 2 and halves[-1] == 15
    assert (np.diff(alphas) < 0).any() != calm


@pytest.mark.parametrize(("bomb_at", "frames"), [(None, 8), (3, 3)])
def test_a_hit_flashes_undimmed_for_as_long_as_a_bomb_would_undo_it(bomb_at, frames):
    w, rings = cf.World(), []
    w.fire(0, w.player, 0, life=1)
    for frame in range(8):
        w.step(cf.Controls(bomb=frame == bomb_at))
        rings += [half for half, alpha in drawn(w, "shock") if alpha == 255]
    assert len(rings) == frames and rings == sorted(rings, reverse=True)


@pytest.mark.parametrize("kind", ["fire", "beam"])
def test_what_is_harmless_is_less_than_half_as_bright(kind):
    def brightest(harmless):
        w = cf.World(backdrop="dark")
        speed = () if kind == "beam" else (3,)
        getattr(w, kind)(0, (100, 300), *speed, delay=0, harmless=harmless, color="white")
        return np.percentile(cf.picture(run(w, 20))[146:150, 156:160], 90)

    assert brightest(True) < 0.5 * brightest(False)


@pytest.mark.parametrize(("hp", "rings"), [(5, 0), (30, 1), (130, 2), (None, 0)])
def test_a_heavy_enemy_wears_armour(hp, rings):
    w = cf.World()
    w.enemy((192, 300), hp, look="moth")
    assert len(drawn(run(w, 1), "armor")) == rings


@pytest.mark.parametrize("name", ["", "Moth Empress"])
def test_only_a_boss_lingers_and_burns_after_its_defeat(name):
    w, scene = cf.World(), Scene(Atlas())
    w.enemy((192, 300), 1, look="empress", name=name).kill()
    scene.observe(w)
    assert bool(len(drawn(run(w, 40), "empress", scene))) == bool(name)
    assert not len(drawn(run(w, 20), "empress", scene))


def test_a_marker_is_as_large_on_the_screen_whatever_the_field():
    small, large = (cf.World(size=(h, h), ship=cf.Ship("Test")) for h in (720, 1080))
    assert drawn(small, "bezel")[0, 0] / 720 == pytest.approx(drawn(large, "bezel")[0, 0] / 1080)
