"""Bombs and deathbombs."""

import pytest
from situations import BOMB, collect, drop, mortal, shielded, strike
from support import run

import curtainfire as cf


def bomb(w):
    return run(w, 1, BOMB)


def test_a_player_starts_with_3_bombs():
    assert cf.World().player.bombs == 3


@pytest.mark.parametrize(("items", "bombs"), [(1, 4), (5, 8), (6, 8)])
def test_a_player_can_hold_8_bombs(items, bombs):
    assert collect(mortal(), bomb=items).player.bombs == bombs


def test_a_held_bomb_is_one_bomb():
    assert run(mortal(), 300, BOMB).player.bombs == 2


@pytest.mark.parametrize(("later", "bombs"), [(89, 2), (90, 1)])
def test_the_next_bomb_must_wait_for_the_ring_to_end(later, bombs):
    assert bomb(run(bomb(mortal()), later - 1)).player.bombs == bombs


def test_with_no_bombs_the_key_does_nothing():
    w = mortal(bombs=0)
    w.fire(0, (192, 100), 0)
    run(bomb(w), 30)
    assert (w.player.bombs, len(w.bullets)) == (0, 1)
    assert not shielded(w)


def test_the_ring_reaches_near_bullets_before_far_ones():
    w = mortal()
    for y in (148, 248, 440):
        w.fire(0, (192, y), 0)
    bomb(w)
    assert [len(run(w, frames).bullets) for frames in (10, 20, 20, 39)] == [3, 2, 1, 0]


def test_the_ring_spreads_from_where_the_bomb_went_off():
    w = mortal()
    behind, ahead = (w.fire(0, (x, 48), 0) for x in (52, 382))
    run(bomb(w), 30, cf.Controls(dx=1))
    assert (len(behind), len(ahead)) == (0, 1)


@pytest.mark.parametrize(("frame", "left"), [(90, 0), (91, 1)])
def test_the_ring_lasts_one_and_a_half_seconds(frame, left):
    w = run(bomb(mortal()), frame - 2)
    w.fire(0, (192, 200), 0)
    assert len(run(w, 5).bullets) == left


def test_a_bomb_turns_bullets_into_score():
    w = mortal()
    w.fire(cf.ring(50).offset(100), (192, 300), 0)
    run(bomb(w), 90)
    assert (len(w.bullets), w.player.score) == (0, 500)


def test_a_bomb_hurts_an_enemy_once_the_ring_has_reached_it():
    w = mortal()
    near, far = (w.enemy((192, y), hp=1000) for y in (100, 400))
    run(bomb(w), 30)
    assert near.hp < far.hp == 1000
    assert near.hp < run(w, 60).enemies[1].hp < 1000


def test_a_bomb_takes_4_health_in_each_frame_of_its_ring():
    w = mortal()
    enemy = w.enemy(w.player.position, hp=1000)
    run(bomb(w), 100)
    assert enemy.hp == 1000 - 4 * 90


def test_a_bomb_clears_lasers():
    w = mortal()
    w.beam(0, (0, 400), life=900)
    w.bolt(0, (0, 300), 0.1)
    w.trail(0, (0, 350), 0.1)
    assert len(run(w, 60).lasers) == 3
    assert len(run(bomb(w), 89).lasers) == 0


@pytest.mark.parametrize(("bombs", "taken"), [(1, 5), (0, 0)])
def test_a_bomb_draws_in_all_items(bombs, taken):
    w = drop(mortal(at=(20, 48), bombs=bombs), (350, 400), power=5)
    assert run(bomb(w), 90).player.power == taken


@pytest.mark.parametrize(("frame", "safe"), [(2, True), (150, True), (151, False)])
def test_a_bomb_shields_for_two_and_a_half_seconds(frame, safe):
    assert shielded(run(bomb(mortal()), frame - 2)) == safe


@pytest.mark.parametrize(("later", "lives", "power"), [(1, 3, 30), (8, 3, 30), (9, 2, 20)])
def test_a_bomb_within_8_frames_of_a_hit_undoes_it(later, lives, power):
    w = run(strike(mortal(power=30)), later - 1)
    player = run(bomb(w), 20).player
    assert (player.lives, player.power) == (lives, power)


def test_a_deathbomb_costs_a_bomb():
    assert run(bomb(strike(mortal())), 20).player.bombs == 2


def test_there_is_no_deathbomb_without_a_bomb():
    assert run(bomb(strike(mortal(bombs=0))), 20).player.lives == 2
