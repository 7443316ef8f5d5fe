"""What version 2 of the rules mends, and version 1 keeps for the sake of its replays."""

import pytest
from support import run, world

import curtainfire as cf


def until_game_over(version):
    w = world(rules_version=version, invincible=False, stock=cf.Stock(lives=1))
    w.fire(0, w.player.position, 0, life=1)
    assert run(w, 10).game_over
    return w


@pytest.mark.parametrize(("version", "gain"), [(1, 1000), (2, 0)])
def test_nothing_scores_after_game_over(version, gain):
    w = until_game_over(version)
    score = w.player.score
    w.enemy((9, 300), 1).kill()
    assert w.player.score == score + gain


@pytest.mark.parametrize(("version", "score"), [(1, 1000), (2, 11_000)])
def test_power_items_past_the_limit_count_as_point_items(version, score):
    w = world(rules_version=version, stock=cf.Stock(power=59))
    w.enemy(w.player.position, 1, drops={"power": 3}).kill()
    assert (run(w, 1).player.power, w.player.score) == (60, score)


@pytest.mark.parametrize(("version", "shield"), [(1, 149), (2, 499)])
def test_a_bomb_does_not_shorten_a_shield(version, shield):
    w = world(rules_version=version)
    w.player.shield = 500
    assert run(w, 1, cf.Controls(bomb=True)).player.shield == shield


def test_finishing_spares_a_player_who_was_just_hit_and_fixes_the_result():
    w = world(invincible=False)
    w.fire(0, w.player.position, 0)
    run(w, 2).finish()
    stock = w.player.stock
    w.enemy(w.player.position, 1, drops={"life": 1, "point": 1, "power": 1}).kill()
    assert run(w, 30, cf.Controls(bomb=True, shoot=True)).player.stock == stock
