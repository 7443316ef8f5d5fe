"""The bundled demos and the gallery."""

import numpy as np
import pytest
from support import run

import curtainfire as cf
from curtainfire.patterns.loading import bundled
from curtainfire.sim.pilot.still import safe_spot
from curtainfire.sim.pilot.trial import Trial


@pytest.mark.parametrize("name", [n for n, p in bundled().items() if p.parent.name == "gallery"])
def test_a_gallery_stage_ends_and_fires_more_on_lunatic(name):
    fired = []
    for difficulty in ("easy", "lunatic"):
        w = cf.load(name).world(invincible=True, difficulty=difficulty)
        while not w.done and w.frame < 2400:
            w.step()
        assert w.done and not w.dropped
        fired.append((w.engine.bullets.issued, w.digest()))
    assert 0 < fired[0][0] <= fired[1][0] and fired[0] != fired[1]


@pytest.mark.parametrize("name", ["starlings", "torus", "veils"])
def test_harmless_bullets_are_faint_and_the_others_are_not(name):
    bullets = run(cf.load(name).world(invincible=True), 400).bullets
    assert bullets.harmless.any() and not bullets.harmless.all()
    assert (bullets.alpha[bullets.harmless] <= 0.3).all()
    assert (bullets.alpha[~bullets.harmless] == 1).all()


@pytest.mark.parametrize("name", ["sun", "starlings", "currents", "torus"])
def test_a_behaviors_stage_has_no_safe_spot(name):
    assert safe_spot(Trial(lambda: cf.load(name), 2400)) is None


def test_each_butterfly_goes_through_its_moods_in_its_own_time():
    w = run(cf.load("butterflies").world(invincible=True), 1)
    swarm = w.bullets
    for frames, moods in ((50, {0}), (50, {0, 1}), (60, {1, 2}), (25, {2})):
        run(w, frames)
        assert set(swarm.data["mood"]) == moods


def test_stopped_time_holds_the_bullets_and_the_player_and_then_restores_them():
    w = run(cf.load("stopped-time").world(invincible=True), 150)
    held, home = w.bullets, w.player.position
    x, colors = held.x, held.color
    w.step()  # in this frame the player moves first, and then time stops
    for _ in range(99):
        w.step(cf.Controls(dx=1))
    assert np.array_equal(held.x, x) and w.player.position == home
    for _ in range(2):
        w.step(cf.Controls(dx=1))
    assert np.array_equal(held.color, colors[held.index])
    assert (held.x != x[held.index]).any() and w.player.position != home


@pytest.mark.parametrize("shoot", [False, True])
def test_only_shots_open_the_bubble_wall_above_the_player(shoot):
    w = cf.load("bubbles").world(invincible=True)
    while not w.done:
        w.step(cf.Controls(shoot=shoot))
    assert (w.player.hits == 0) == shoot


def test_storm_passes_30_000_on_screen_early_and_lasts_about_a_minute():
    w, peak = cf.load("storm").world(invincible=True), 0
    while not w.done:
        w.step()
        if w.frame <= 1800 and w.frame % 100 == 0:
            x, y = w.bullets.x, w.bullets.y
            peak = max(peak, ((x > 0) & (x < w.width) & (y > 0) & (y < w.height)).sum())
    assert peak > 30_000
    assert 55 < w.frame / 60 < 65
    assert w.player.hits > 0
