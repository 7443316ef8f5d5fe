"""The extra stage: the rule of each card, and the million."""

import numpy as np
import pytest

import curtainfire as cf
from curtainfire.patterns.loading import bundled_game

HOME = 640, 200


def play(name, frames, at=HOME, controls=cf.Controls(), **options):  # noqa: B008
    w = cf.load(name).world(invincible=True, player_at=at, **options)
    return advance(w, frames, controls)


def advance(w, frames, controls=cf.Controls()):  # noqa: B008
    for _ in range(frames):
        w.step(controls)
    return w


def harmful(bullets):
    return bullets.where(~bullets.harmless)


def assert_only_faint_bullets_are_harmless(w):
    alpha, harmless = w.bullets.alpha, w.bullets.harmless
    assert alpha[harmless].max() < 0.35
    assert alpha[~harmless].min() == 1


def test_the_stage_has_room_for_its_last_card_and_a_pip_for_each():
    game = bundled_game()
    [stage], cards = game.extras, game.cards["extra"]
    assert [card.name for card in cards] == [
        "murmuration", "singing-sand", "floating-ink", "heliotrope", "galaxy",
    ]  # fmt: skip
    assert stage.options["capacity"] >= cards[-1].options["capacity"]
    [boss] = advance(stage.world(), 1).enemies
    assert (boss.name, boss.cards) == ("Myriad", len(cards))


@pytest.mark.parametrize("at", [(150, 150), (1290, 400)])
def test_a_murmuration_stoops_on_the_ship_and_leaves_no_strays(at):
    w = play("murmuration", 250, at, difficulty="easy")
    assert len(w.bullets) > 40_000
    assert w.player.hits == 0
    assert advance(w, 350).player.hits > 0
    squares = w.bullets.x // 40 * 1000 + w.bullets.y // 40
    _, crowds = np.unique(squares, return_counts=True)
    assert crowds[crowds < 3].sum() < 0.002 * len(squares)


def test_a_flock_that_is_lost_hatches_again():
    w = play("murmuration", 100, difficulty="easy")
    before = len(w.bullets)
    w.cancel()
    assert len(advance(w, 31).bullets) == before


@pytest.mark.parametrize("at", [HOME, (1300, 90)])
def test_sand_is_harmless_in_the_air_and_settles_in_a_line_through_the_ship(at):
    w = play("singing-sand", 185, at)
    assert w.player.hits == 0
    assert not len(harmful(w.bullets).within(200, at))
    advance(w, 10)
    assert len(harmful(w.bullets).within(12, at))
    assert len(harmful(w.bullets)) > 40_000
    assert_only_faint_bullets_are_harmless(w)


def test_shots_thin_the_ink_and_it_comes_back():
    assert not play("floating-ink", 300).bullets.harmless.any()
    w = play("floating-ink", 300, controls=cf.Controls(shoot=True, focus=True))
    thin = w.bullets.where(w.bullets.harmless)
    assert len(thin) > 500
    assert abs(np.median(thin.x) - HOME[0]) < 100
    assert_only_faint_bullets_are_harmless(w)
    assert not advance(w, 150).bullets.harmless.any()


def test_a_tree_follows_the_ship_as_it_grows_and_then_falls_harmless():
    def tree(dx):
        w = play("heliotrope", 62, (720, 200))
        first = w.bullets
        return advance(w, 200, cf.Controls(dx=dx)), first

    (_, left), (w, right) = tree(-1), tree(1)
    assert right.x.mean() > left.x.mean() + 50
    assert not right.harmless.any()
    advance(w, 75)
    assert right.harmless.all()
    assert_only_faint_bullets_are_harmless(w)


def test_the_galaxy_passes_a_million_marks_the_ship_and_pays_no_fortune():
    w = play("galaxy", 340)
    assert (len(w.bullets), w.dropped, w.player.hits) == (1 << 20, 0, 0)
    assert len(harmful(w.bullets)) > 250_000
    warnings = advance(w, 100).hazards(within=30)
    assert (warnings.delay > 0).sum() >= 7
    score, before = w.player.score, len(w.bullets)
    assert before > 1_000_000
    w.hurt(1e6)
    assert len(advance(w, 3).bullets) == 0
    assert 1_000_000 < w.player.score - score < 2_500_000
