"""Lives, misses and continues. The campaign's own continues are tested with its menus."""

import pytest
from situations import (
    BOMB,
    CONTINUE,
    DEATHBOMB_FRAMES,
    FRAMES_AWAY,
    collect,
    miss,
    mortal,
    shielded,
    strike,
)
from support import run

import curtainfire as cf


def game_over(**stock):
    return run(miss(mortal(lives=1, **stock)), 60)


def test_a_player_starts_with_3_lives():
    assert cf.World().player.lives == 3


@pytest.mark.parametrize(("items", "lives"), [(1, 4), (5, 8), (6, 8)])
def test_a_player_can_hold_8_lives(items, lives):
    assert collect(mortal(), life=items).player.lives == lives


@pytest.mark.parametrize("mark", [2_500_000, 5_000_000, 7_500_000])
@pytest.mark.parametrize(("short", "lives"), [(0, 4), (1, 3)])
def test_every_2_500_000_points_give_a_life(mark, short, lives):
    assert collect(mortal(score=mark - 5_000 - short), point=1).player.lives == lives


def test_the_same_points_give_a_life_only_once():
    w = collect(mortal(score=2_499_000), point=1)
    assert collect(w, point=1).player.lives == 4


def test_two_marks_passed_at_once_give_two_lives():
    w = collect(mortal(), point=1000)
    assert w.player.lives == 5
    assert collect(w, point=1).player.lives == 5


def test_points_give_no_ninth_life():
    assert collect(mortal(lives=8, score=2_499_000), point=1).player.lives == 8


def test_a_miss_costs_a_life():
    w = miss(mortal())
    assert (w.player.lives, w.done) == (2, False)


def test_a_bullet_that_stays_on_the_player_costs_one_life_and_on_time():
    w = mortal()
    w.fire(0, w.player.position, 0)
    assert run(w, 1 + DEATHBOMB_FRAMES).player.lives == 2
    assert run(w, 300).player.lives == 2


@pytest.mark.parametrize(("before", "after"), [(60, 50), (10, 0), (4, 0)])
def test_a_miss_costs_10_power(before, after):
    assert miss(mortal(power=before)).player.power == after


@pytest.mark.parametrize(("before", "after"), [(30, 25), (4, 2), (0, 0)])
def test_half_of_the_power_lost_falls_back_as_items(before, after):
    assert run(miss(mortal(power=before)), 200).player.power == after


def test_the_lost_power_falls_from_above_the_place_of_the_miss():
    w = miss(mortal(power=30))
    assert run(w, FRAMES_AWAY + 10).player.power == 20
    assert run(w, 200).player.power == 25


def test_the_bullets_that_a_miss_removes_score_nothing():
    w = mortal()
    w.fire(cf.ring(50), (192, 120), 0)
    assert miss(w).player.score == miss(mortal()).player.score


def test_a_miss_removes_nearby_bullets_and_leaves_the_far_ones():
    w = mortal(at=(192, 224))
    near, far = (w.fire(cf.ring(6).offset(gap), (192, 224), 0) for gap in (100, 125))
    miss(w)
    assert (len(near), len(far)) == (0, 6)


@pytest.mark.parametrize(("before", "after"), [(0, 3), (2, 3), (5, 5)])
def test_a_miss_tops_the_bombs_up_to_3(before, after):
    assert miss(mortal(bombs=before)).player.bombs == after


def test_the_ship_returns_to_where_it_started():
    w = miss(run(mortal(), 9, cf.Controls(dx=1)))
    assert run(w, FRAMES_AWAY - 1).player.position == (228, 48)
    assert run(w, 1).player.position == (192, 48)


@pytest.mark.parametrize(("frame", "safe"), [(1, True), (180, True), (181, False)])
def test_the_ship_returns_with_3_seconds_of_shield(frame, safe):
    assert shielded(run(miss(mortal()), FRAMES_AWAY + frame - 1)) == safe


def test_a_ship_that_is_hit_neither_moves_nor_shoots_until_it_returns():
    w = strike(mortal())
    for _ in range(DEATHBOMB_FRAMES + FRAMES_AWAY):
        run(w, 1, cf.Controls(dx=1, shoot=True))
        assert (w.player.position, len(w.shots)) == ((192, 48), 0)


def test_a_ship_that_is_away_cannot_bomb():
    assert run(miss(mortal()), 5, BOMB).player.bombs == 3


def test_the_last_life_ends_the_game():
    w = game_over()
    assert (w.player.lives, w.done) == (0, True)


def test_the_stock_after_game_over_is_one_that_a_stage_can_start_with():
    assert game_over().player.stock.lives == 1


def test_points_give_no_life_once_the_game_is_over():
    w = game_over(score=2_499_000)
    w.enemy((50, 400), hp=1).kill()
    assert (w.player.lives, w.done) == (0, True)


@pytest.mark.parametrize("bombs", [0, 7])
def test_a_continue_gives_3_lives_3_bombs_and_full_power(bombs):
    w = run(game_over(bombs=bombs, continues=1), 1, CONTINUE)
    assert (w.done, w.player.lives, w.player.bombs, w.player.power) == (False, 3, 3, 60)


def test_a_continue_starts_the_score_again():
    assert run(game_over(score=500, continues=1), 1, CONTINUE).player.score == 0


def test_after_a_continue_the_first_2_500_000_points_give_a_life_again():
    w = run(run(game_over(score=6_000_000, continues=1), 1, CONTINUE), FRAMES_AWAY)
    assert collect(w, point=500).player.lives == 4


def test_a_continue_brings_the_ship_back_shielded():
    w = run(run(game_over(continues=1), 1, CONTINUE), FRAMES_AWAY + 100)
    assert shielded(w)
    assert not shielded(run(w, 100))


def test_a_continue_is_used_up():
    assert run(game_over(continues=3), 5, CONTINUE).player.stock.continues == 2


def test_with_no_continue_left_the_game_stays_over():
    w = run(game_over(), 5, CONTINUE)
    assert (w.player.lives, w.done) == (0, True)


def test_a_continue_waits_for_the_game_to_be_over():
    stock = {"lives": 1, "score": 500, "continues": 1}
    assert run(mortal(**stock), 5, CONTINUE).player.stock == cf.Stock(**stock)


def test_the_stock_carries_everything_on():
    assert mortal(lives=5, bombs=1, power=7, score=90, continues=2).player.stock == cf.Stock(
        lives=5, bombs=1, power=7, score=90, continues=2
    )
