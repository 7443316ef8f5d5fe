"""What scores, and how much. A card's bonus is with the cards."""

import pytest
from situations import collect, mortal
from support import run

import curtainfire as cf


@pytest.mark.parametrize(("x", "score"), [(100, 30), (300, 0)])
def test_a_shot_that_lands_scores_10(x, score):
    w = mortal()
    w.enemy((100, 300), hp=100)
    w.shoot([90, 90, 90], (x, 200), 10)
    assert run(w, 40).player.score == score


@pytest.mark.parametrize("count", [1, 4000])
def test_a_cancelled_bullet_scores_10(count):
    w = mortal()
    w.fire(cf.ring(count), (192, 300), 1)
    w.cancel()
    assert (len(w.bullets), w.player.score) == (0, 10 * count)


@pytest.mark.parametrize(("gap", "score"), [(19.9, 20), (20.1, 0)])
def test_a_bullet_that_passes_within_20_px_scores_20(gap, score):
    w = mortal()
    w.fire(270, (192 + 5 + gap, 100), 2, radius=5)
    assert run(w, 60).player.score == score


def test_each_bullet_is_grazed_once():
    w = mortal()
    w.fire(cf.ring(3).offset(15), w.player.position, 0)
    assert (run(w, 30).player.grazes, w.player.score) == (3, 60)


def test_a_defeated_enemy_scores_1_000():
    w = mortal()
    w.enemy((100, 300), hp=1)
    w.shoot(90, (100, 200), 10)
    assert run(w, 40).player.score == 1_000 + 10


def test_an_enemy_that_leaves_scores_nothing_and_drops_nothing():
    w = mortal()
    w.enemy((192, 100), hp=1, drops={"point": 1}).leave()
    assert run(w, 100).player.score == 0


def test_a_point_item_scores_5_000():
    assert collect(mortal(), point=3).player.score == 15_000
