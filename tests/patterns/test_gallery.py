"""The bundled demos and the gallery."""

import pytest

import curtainfire as cf
from curtainfire.patterns.loading import bundled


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
