"""The ship: its hitbox, its speed, its shots and its power."""

import math

import numpy as np
import pytest
from situations import SHOOT, collect, mortal, strike
from support import close, run, world

import curtainfire as cf


def salvo(power, focus=False):
    return run(mortal(power=power), 1, cf.Controls(shoot=True, focus=focus)).shots


@pytest.mark.parametrize("angle", [0, 135, 270])
@pytest.mark.parametrize(("gap", "hits"), [(1.9, 1), (2.1, 0)])
def test_only_a_dot_of_radius_2_can_be_hit(angle, gap, hits):
    w = world()
    w.fire(cf.ring(1, angle).offset(5 + gap), w.player.position, 0, radius=5)
    assert run(w, 1).player.hits == hits


def test_focusing_shows_the_dot_even_under_a_bullet():
    def middle(focus):
        w = world()
        w.fire(0, w.player.position, 0, look="bubble", color="blue")
        picture = cf.picture(run(w, 30, cf.Controls(focus=focus)))
        return picture[399:401, 191:193].astype(int)

    assert middle(True).min() > 200
    assert np.abs(middle(True) - middle(False)).max() > 60


@pytest.mark.parametrize("look", ["ball", "pellet", "orb", "bubble", "ring", "star", "butterfly"])
def test_the_edge_of_a_bullets_picture_does_not_hit(look):
    w, empty = world(), world()
    bullet = w.fire(0, (192, 300), 0, look=look)
    change = cf.picture(run(w, 30)).astype(int) - cf.picture(run(empty, 30))
    edge = np.flatnonzero((np.abs(change) > 30).any(axis=(0, 2))).max() + 1 - 192
    bullet.cancel()
    w.fire(0, (w.player.x - edge - 1.9, w.player.y), 0, look=look)
    assert (run(w, 1).player.hits, w.player.grazes) == (0, 1)


@pytest.mark.parametrize(("focus", "speed"), [(False, 4), (True, 2)])
@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (0, -1), (-1, 1)])
def test_focus_halves_the_speed_from_4_to_2_in_every_direction(dx, dy, focus, speed):
    w = run(world(), 5, cf.Controls(dx, dy, focus))
    way = 5 * speed / math.hypot(dx, dy)
    close(w.player.position, (192 + dx * way, 48 + dy * way))


@pytest.mark.parametrize("power", [20, 60])
def test_focus_draws_the_shots_together(power):
    wide, narrow = salvo(power).angle, salvo(power, focus=True).angle
    assert len(narrow) == len(wide)
    assert np.ptp(narrow) < np.ptp(wide) / 3
    close([wide.mean(), narrow.mean()], 90)


@pytest.mark.parametrize(("dx", "dy", "corner"), [(1, -1, (384, 0)), (-1, 1, (0, 448))])
def test_the_player_stays_on_the_field(dx, dy, corner):
    assert run(world(), 200, cf.Controls(dx, dy)).player.position == corner


def test_holding_shoot_fires_in_every_third_frame():
    w = mortal()
    salvos = [len(run(w, 1, SHOOT).shots) / len(salvo(0)) for _ in range(7)]
    assert salvos == [1, 1, 1, 2, 2, 2, 3]


@pytest.mark.parametrize(("power", "more"), [(19, 0), (20, 1), (39, 1), (40, 2), (59, 2), (60, 3)])
def test_every_20_power_add_a_shot(power, more):
    assert len(salvo(power)) == len(salvo(0)) + more


def test_a_power_item_gives_one_power_and_no_score():
    player = collect(mortal(power=10), power=3).player
    assert (player.power, player.score) == (13, 0)


def test_power_stops_at_level_4():
    assert collect(mortal(power=59), power=30).player.power == 60


def test_at_full_power_a_power_item_counts_as_a_point_item():
    player = collect(mortal(power=60), power=2).player
    assert (player.power, player.score) == (60, 10_000)


def test_an_invincible_player_only_counts_hits():
    player = run(strike(world()), 60).player
    assert (player.hits, player.lives, player.misses) == (1, 3, 0)
