"""Each motion, against a closed form or a few lines of plain Python."""

import cmath
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import close, points, run, same_angles, seeded, world

import curtainfire as cf

FAR = {"edge": "keep", "life": 10_000}
CURVES = {
    "linear": lambda t: t,
    "in": lambda t: t * t,
    "out": lambda t: 1 - (1 - t) ** 2,
    "smooth": lambda t: 3 * t**2 - 2 * t**3,
}


def polar(length, degrees):
    return cmath.rect(length, math.radians(degrees))


def where(volley):
    return volley.x + 1j * volley.y


def eighths(low, high):
    return st.integers(low * 8, high * 8).map(lambda n: n / 8)


@seeded
@given(
    angle=st.floats(-720, 720),
    speed=eighths(-4, 4),
    accel=eighths(-1, 1).map(lambda a: a / 8),
    limit=st.none() | eighths(-4, 4),
    turn=st.floats(-5, 5),
    delay=st.integers(0, 5),
    as_array=st.booleans(),
)
def test_speed_accel_limit_turn_and_delay(angle, speed, accel, limit, turn, delay, as_array):
    w = world(margin=10_000)
    volley = w.fire(
        [angle] if as_array else angle, (100, 200), speed,
        accel=accel, limit=limit, turn=turn, delay=delay,
    )  # fmt: skip
    at = 100 + 200j
    for _ in range(60 - delay):
        if accel and limit is not None and (speed - limit) * (speed + accel - limit) <= 0:
            speed, accel = limit, 0
        speed, angle = speed + accel, angle + turn
        at += polar(speed, angle)
    run(w, 60)
    close(where(volley), [at], 5e-3)
    close(volley.speed, [speed])
    same_angles(volley.angle, [angle])
    assert volley.age.tolist() == [60 - delay]


def test_a_circle_stays_a_circle_for_ten_minutes():
    w = world()
    volley = w.fire(0, (192, 200), speed=2, turn=3)
    run(w, 36_000)
    close(points(volley), [(192, 200)], 0.5)


def test_life_ends_after_the_nth_move_and_a_delay_does_not_count():
    w = world()
    volley = w.fire(0, (0, 200), speed=1, life=[1, 2, 3, 3], delay=[0, 0, 0, 2])
    assert [run(w, 1) and len(volley) for _ in range(5)] == [3, 2, 1, 1, 0]


@pytest.mark.parametrize("speed", [3, -3, 0])
def test_gravity_and_wind_make_a_parabola(speed):
    w = world()
    volley = w.fire(60, (100, 200), speed, gravity=0.05, wind=-0.02, **FAR)
    run(w, 100)
    close(where(volley), [100 + 200j + 100 * polar(speed, 60) + 5050 * (-0.02 - 0.05j)], 0.01)


def test_a_bullet_thrown_straight_up_comes_down():
    w = world()
    volley = w.fire(90, (100, 200), speed=2, gravity=0.25)
    run(w, 16)
    close([*volley.y, *volley.speed, *volley.angle], [200 + 32 - 0.25 * 136, 2, 270])


@pytest.mark.parametrize("curve", CURVES)
def test_ease_follows_its_curve_and_then_holds(curve):
    w = world()
    volley = w.fire([350, 100], (100, 200), speed=1, accel=1, turn=9, **FAR)
    assert volley.ease(20, speed=[3, 0], angle=20, curve=curve) == 20
    for frame in range(1, 26):
        run(w, 1)
        done = CURVES[curve](min(frame / 20, 1))
        close(volley.speed, [1 + 2 * done, 1 - done])
        same_angles(volley.angle, [350 + 30 * done, 100 - 80 * done])


def test_ease_by_may_go_the_long_way_and_a_later_command_ends_it():
    w = world()
    volley = w.fire(0, (100, 200), speed=0)
    volley.ease(10, by=500, speed=10, curve="linear")
    run(w, 5)
    volley.stop()
    run(w, 5)
    close([*volley.angle, *volley.speed], [250, 0])


@pytest.mark.parametrize("limit", [0.01, 2, 180])
def test_homing_turns_no_faster_than_its_limit(limit):
    w = world()
    volley = w.fire(80, (50, 400), speed=2, homing=limit, **FAR)
    at, angle = 50 + 400j, 80
    for _ in range(120):
        off = (math.degrees(cmath.phase(192 + 48j - at)) - angle + 180) % 360 - 180
        angle += max(-limit, min(limit, off))
        at += polar(2, angle)
    run(w, 120)
    close(where(volley), [at], 0.02)


def test_bounces_fold_a_straight_line():
    w = world()
    volley = w.fire(cf.ring(7, 10), (100, 200), speed=9, edge="bounce")
    run(w, 300)
    far = np.array([100 + 200j + polar(2700, 10 + k * 360 / 7) for k in range(7)])
    close(volley.x, 384 - abs(far.real % 768 - 384), 0.02)
    close(volley.y, 448 - abs(far.imag % 896 - 448), 0.02)


def test_wrapping_is_a_remainder():
    w = world()
    volley = w.fire(cf.ring(7, 10), (100, 200), speed=9, edge="wrap")
    run(w, 300)
    far = np.array([100 + 200j + polar(2700, 10 + k * 360 / 7) for k in range(7)])
    close(points(volley), np.column_stack([far.real % 384, far.imag % 448]), 0.02)


def test_only_the_chosen_walls_bounce_and_only_so_often():
    w = world()
    volley = w.fire([0, 90], (380, 200), speed=10, edge="bounce", walls="left right", bounces=2)
    bounced = [frame for frame in range(130) if run(w, 1) and len(volley.bounced)]
    assert bounced == [0, 38]
    assert len(volley) == 0


def test_a_bouncing_bullet_from_outside_comes_in_first():
    w = world()
    volley = w.fire(0, (-100, 200), speed=10, edge="bounce")
    run(w, 20)
    close(volley.x, [100])


def test_an_orbit_turns_and_grows_round_a_moving_enemy():
    w = world()
    boss = w.enemy((100, 300), hp=1)
    boss.move_to((250, 350), 80)
    volley = w.fire(cf.ring(3).offset(20), boss, speed=0.5, orbit=boss, turn=3)
    for frame in range(1, 101):
        run(w, 1)
        arms = [polar(20 + frame / 2, 120 * k + 3 * frame) for k in range(3)]
        close(where(volley), complex(*boss.position) + np.array(arms), 5e-3)


def test_volleys_of_any_length_each_follow_their_own_enemy():
    w, sizes = world(), (1, 15, 16, 17, 18, 33, 2, 50)
    enemies = [w.enemy((40 * k + 20, 300), hp=1) for k in range(len(sizes))]
    volleys = [w.fire(cf.ring(n), it, 0, orbit=it) for n, it in zip(sizes, enemies, strict=True)]
    for k, enemy in enumerate(enemies):
        enemy.fly(270, k + 1)
    run(w, 5)
    for volley, enemy in zip(volleys, enemies, strict=True):
        close(where(volley), complex(*enemy.position))


@pytest.mark.parametrize("by_death", [False, True])
def test_a_released_bullet_keeps_its_velocity(by_death):
    w = world()
    boss = w.enemy((192, 300), hp=1)
    volley = w.fire(cf.ring(3).offset(50), boss, speed=0.2, orbit=boss, turn=2)
    run(w, 9)
    before = where(volley)
    run(w, 1)
    then = where(volley)
    boss.leave() if by_death else volley.release()
    run(w, 10)
    close(where(volley), then + 10 * (then - before), 5e-3)


def test_head_for_follows_any_path_and_faces_along_it():
    w = world()
    volley = w.fire([0, 0], (100, 200), speed=5, accel=1, turn=3)
    for t in range(1, 30):
        volley.head_for(100 + t * np.array([1, -1]), 200 + t * t / 8)
        run(w, 1)
        close(points(volley), [(100 + t, 200 + t * t / 8), (100 - t, 200 + t * t / 8)])
    same_angles(volley.angle[0], math.degrees(math.atan2(57 / 8, 1)), 0.01)


def test_a_feature_that_others_use_does_not_change_a_bit_of_a_plain_bullet():
    paths = []
    for busy in (False, True):
        w = world()
        plain = w.fire(cf.ring(40, 1), (192, 224), speed=0.7)
        if busy:
            w.fire(0, (9, 9), 1, accel=0.1, turn=1, gravity=0.1, homing=1, delay=3)
            w.fire(0, (9, 9), 1, orbit=(0, 0), edge="bounce").ease(99, speed=2, by=4)
        run(w, 99)
        paths.append((plain.x.tolist(), plain.angle.tolist()))
    assert paths[0] == paths[1]


def test_trigonometry_agrees_with_the_c_library():
    angles = np.random.default_rng(1).uniform(-1000, 1000, 5000)
    close(cf.sin(angles), np.sin(np.radians(angles)), 1e-14)
    close(cf.cos(angles[::2]), np.cos(np.radians(angles[::2])), 1e-14)
    y, x = angles.reshape(2, -1)
    close(cf.atan2(y, x), np.degrees(np.arctan2(y, x)), 1e-12)
    assert [cf.cos(90), cf.sin(-90), cf.atan2(0, -1), cf.atan2(0, 0)] == [0, -1, 180, 0]
