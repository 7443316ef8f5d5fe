"""Hitboxes. The player stands at (192, 48), with a hit radius of 2 and a graze radius of 20."""

import cmath
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import close, run, seeded, world

import curtainfire as cf

PLAYER = 192 + 48j


def distance(a, b, point):
    """From a point to a segment, by brute force."""
    return abs(a + (b - a) * np.linspace(0, 1, 4001) - point).min()


@seeded
@given(
    x=st.floats(-40, 40),
    y=st.floats(-40, 40),
    angle=st.floats(0, 360),
    speed=st.floats(-60, 60),
    look=st.sampled_from([("ball", 5, 0), ("knife", 2.2, 8), ("bubble", 26, 0)]),
    size=st.sampled_from([1, 0.5, 3]),
)
def test_hit_and_graze_follow_the_swept_hitbox(x, y, angle, speed, look, size):
    name, radius, stretch = look
    start, way = PLAYER + complex(x, y), cmath.rect(1, math.radians(angle))
    back, front = min(speed, 0) - stretch * size, max(speed, 0) + stretch * size
    gap = distance(start + way * back, start + way * front, PLAYER) - radius * size
    assume(abs(gap - 2) > 0.05 and abs(gap - 20) > 0.05)
    w = world()
    w.fire(angle, (start.real, start.imag), speed, look=name, size=size)
    run(w, 1)
    assert (w.player.hits, w.player.grazes) == (gap < 2, gap < 20)


def test_nothing_tunnels_even_if_it_is_culled_in_the_same_frame():
    w = world()
    w.fire(270, (192, 400), speed=5000, radius=0)
    assert run(w, 1).player.hits == 1


@pytest.mark.parametrize(("gap", "hits"), [(5, 1), (5.01, 0)])
def test_radius_replaces_the_looks_hitbox(gap, hits):
    w = world()
    w.fire(0, (192 - gap, 48), speed=0, look="knife", radius=3)
    assert run(w, 1).player.hits == hits


def test_a_spinning_bullet_has_a_round_hitbox():
    for spin, hits in ((0, 1), (5, 0)):
        w = world()
        w.fire(0, (182, 48), speed=0, look="knife", spin=spin)
        assert run(w, 1).player.hits == hits


def test_a_bullet_grazes_once_and_hits_count_frames():
    w = world()
    w.fire(cf.ring(3), (192, 48), speed=0)
    assert (run(w, 5).player.hits, w.player.grazes, len(w.bullets)) == (5, 3, 3)


def test_a_delayed_bullet_is_harmless_and_one_on_its_last_move_is_not():
    w = world()
    w.fire(0, (192, 48), speed=0, delay=3, life=1)
    assert [run(w, 1).player.hits for _ in range(5)] == [0, 0, 0, 1, 1]


def test_an_orbit_is_swept():
    w = world()
    w.fire(cf.ring(1, 265).offset(300), (192, 348), 0, orbit=(192, 348), turn=10, radius=1)
    assert run(w, 1).player.hits == 1


def test_the_way_back_from_a_wall_is_swept():
    w = world(player_at=(20, 100))
    w.fire(225, (10, 130), speed=40 * math.sqrt(2), edge="bounce", radius=1)
    assert run(w, 1).player.hits == 1


def test_an_enemy_hits_along_its_path():
    w = world()
    w.enemy((0, 48), hp=1).move_to((384, 48), 1)
    assert [run(w, 1).player.hits for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("seed", range(4))
def test_each_shot_hurts_the_oldest_enemy_on_its_path(seed):
    rng, w = np.random.default_rng(seed), world(margin=500)
    places = rng.uniform(-60, 500, (2, 60))
    radii = rng.choice([3, 12, 50], 60, p=[0.5, 0.4, 0.1])
    enemies = [w.enemy(at, 2, radius=r) for at, r in zip(places.T, radii, strict=True)]
    starts, angles = rng.uniform(-60, 500, (2, 150)), rng.uniform(0, 360, 150)
    shots = w.shoot(angles, tuple(starts), speed=30, radius=4)
    health, missed = [2] * 60, []
    for k, start in enumerate(starts[0] + 1j * starts[1]):
        end = start + cmath.rect(30, math.radians(angles[k]))
        for i, at in enumerate(places[0] + 1j * places[1]):
            if health[i] and abs(at - start) < 90 and distance(start, end, at) <= radii[i] + 4:
                health[i] -= 1
                break
        else:
            missed.append(k)
    run(w, 1)
    close([enemy.hp for enemy in enemies], health)
    assert [enemy.alive for enemy in enemies] == [hp > 0 for hp in health]
    assert shots.index.tolist() == missed


def test_the_newest_of_several_bullets_is_the_one_that_hit_in_odd_and_even_frames():
    w = world(capacity=20_000)
    for tag in ("old", "new"):
        w.fire(cf.ring(9000), (99, 400), 0)
        w.fire(0, w.player, 0, tag=tag)
    assert [run(w, 1).hit_by.tag[0] for _ in range(2)] == ["new", "new"]
