"""Culling. The field is 384 x 448, and the margin is 32."""

import numpy as np
import pytest
from support import run, world

import curtainfire as cf


def frames_alive(w, volley, limit=2000):
    """The number of the step after which the volley is gone."""
    for frame in range(1, limit):
        w.step()
        if not len(volley):
            return frame
    return None


@pytest.mark.parametrize(
    ("at", "angle"), [((0, 200), 180), ((384, 200), 0), ((100, 0), 270), ((100, 448), 90)]
)
def test_a_bullet_lives_on_the_margin_and_is_culled_past_it(at, angle):
    w = world()
    assert frames_alive(w, w.fire(angle, at, speed=1)) == 33


@pytest.mark.parametrize(
    ("at", "angle"), [((0, 0), 225), ((384, 0), 315), ((384, 448), 45), ((0, 448), 135)]
)
def test_corners_are_square(at, angle):
    w = world()
    assert frames_alive(w, w.fire(angle, at, speed=1)) == 46  # 32 * sqrt(2) is 45.25


def test_the_boundary_is_exact():
    w = world()
    volley = w.fire(0, at=(np.array([100, 100]), 200), speed=0)
    volley.set(x=[-32, np.nextafter(np.float32(-32), -np.inf)])
    run(w, 1)
    assert volley.index.tolist() == [0]


def test_the_margin_is_an_option():
    w = world(margin=100)
    assert frames_alive(w, w.fire(180, (0, 200), speed=1)) == 101


@pytest.mark.parametrize("speed", [4, [4]])
def test_a_bullet_from_outside_flies_in_and_is_culled_on_its_way_out(speed):
    w = world()
    assert frames_alive(w, w.fire(0, (-400, 200), speed)) == (400 + 384 + 32) // 4 + 1


def test_one_that_never_comes_in_is_spared_for_600_frames_or_its_life():
    w = world()
    assert frames_alive(w, w.fire(0, (-400, 200), speed=0)) == 601
    assert frames_alive(w, w.fire(0, (-400, 200), speed=0, life=900)) == 900


@pytest.mark.parametrize(
    ("options", "margin"), [({"look": "bubble"}, 36), ({"size": 10}, 80), ({"radius": 50}, 50)]
)
def test_a_large_bullet_stays_while_it_can_be_seen(options, margin):
    w = world()
    assert frames_alive(w, w.fire(180, (0, 200), speed=1, **options)) == margin + 1


def test_a_delayed_bullet_waits_outside():
    w = world()
    assert frames_alive(w, w.fire(0, (-40, 200), speed=500, delay=700, life=2)) == 702


def test_gravity_brings_a_bullet_back_over_the_top_but_not_past_a_side():
    w = world()
    up = w.fire(90, (100, 400), speed=10, gravity=0.1)
    sideways = w.fire(180, (0, 400), speed=10, gravity=0.1)
    run(w, 100)
    assert up.y[0] > 800
    assert len(sideways) == 0
    assert frames_alive(w, up) < 200


def test_an_orbit_may_leave_the_field():
    w = world()
    volley = w.fire(cf.ring(8).offset(400), (192, 224), speed=0, orbit=(192, 224), turn=2)
    run(w, 700)
    assert len(volley) == 8


def test_keep_never_culls_and_needs_a_life():
    w = world()
    assert frames_alive(w, w.fire(0, (0, 200), speed=50, edge="keep", life=90)) == 90
    with pytest.raises(ValueError, match="needs a life"):
        w.fire(0, (0, 200), speed=1, edge="keep")
    with pytest.raises(ValueError, match="needs a life"):
        w.fire(0, (0, 200), speed=1).set(edge="keep")
    with pytest.raises(ValueError, match="needs a life"):
        w.fire(0, (0, 200), speed=1, edge="keep", life=5).set(life=None)


def test_a_kept_crowd_outside_still_ends_and_grazes_and_others_are_still_culled():
    w = world(capacity=20_000, player_at=(0, 200))
    crowd = w.fire(cf.ring(9000), (-500, 0), 0, edge="keep", life=3)
    w.fire(0, (-5, 200), 0, edge="keep", life=3)
    leaver = w.fire(0, (383, 200), 99)
    run(w, 2)
    assert (len(crowd), w.player.grazes, len(leaver)) == (9000, 1, 0)
    assert len(run(w, 1).bullets) == 0


def test_ten_dots_leave_fastest_first():
    w = cf.load("ten-dots").world(invincible=True)
    counts = [len(run(w, 1).bullets) for _ in range(417)]
    assert counts == [sum(speed * f <= 416 for speed in range(1, 11)) for f in range(1, 418)]
    assert w.done
