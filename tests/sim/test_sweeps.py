"""Hits against a model that moves both parties in small steps, and knows no engine geometry."""

import numpy as np
import pytest
from support import close, run, world

import curtainfire as cf

TIMES = np.linspace(0, 1, 401)[:, None]
TRIALS = 300


def toward(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def between(before, after):
    return (1 - TIMES) * np.array(before) + TIMES * np.array(after)


def gaps(point, back, front):
    """From a point to a segment, at each time."""
    along = front - back
    share = ((point - back) * along).sum(1) / np.maximum((along * along).sum(1), 1e-12)
    return np.linalg.norm(back + np.clip(share, 0, 1)[:, None] * along - point, axis=1)


def bullet(w, rng, at):
    speed, angle = rng.uniform(0, 30), rng.uniform(0, 360)
    w.fire(angle, tuple(at), speed, radius=3)
    way = between(at, at + speed * toward(angle))
    return way, way, 3


def long_bullet(w, rng, at):
    speed, angle = rng.uniform(-20, 20), rng.uniform(0, 360)
    w.fire(angle, tuple(at), speed, look="knife", size=1.5)
    seen = w.hazards()
    half = np.array([seen.x1[0] - seen.x0[0], seen.y1[0] - seen.y0[0]]) / 2
    assert np.hypot(*half) > 2
    way = between(at, at + speed * toward(angle))
    return way - half, way + half, seen.radius[0]


def enemy(w, rng, at):
    speed, angle = rng.uniform(0, 30), rng.uniform(0, 360)
    w.enemy(tuple(at), None, radius=4).fly(angle, speed)
    way = between(at, at + speed * toward(angle))
    return way, way, 4


def unseen(w, lasers, frames):
    lasers.set(harmless=True)
    run(w, frames)
    lasers.set(harmless=False)


def turning_beam(w, rng, at):
    angle, turn, length = rng.uniform(0, 360), rng.uniform(-6, 6), rng.uniform(60, 120)
    muzzle = at - rng.uniform(50, 100) * toward(angle)
    options = {"length": length, "width": 4, "turn": turn, "delay": 0}
    unseen(w, w.beam(angle - 10 * turn, tuple(muzzle), **options), 10)
    return between(muzzle, muzzle), muzzle + length * toward(angle + turn * TIMES[:, 0]).T, 1.4


def carried_beam(w, rng, at):
    angle, went = rng.uniform(0, 360), rng.uniform(-20, 20, 2)
    muzzle = at - rng.uniform(-5, 65) * toward(angle)
    boss = w.enemy(tuple(muzzle), None)
    boss.harmless = True
    unseen(w, w.beam(angle, boss, length=60, width=4, delay=0), 10)
    boss.move_to(tuple(muzzle + went), 1)
    way = between(muzzle, muzzle + went)
    return way, way + 60 * toward(angle), 1.4


def bolt(w, rng, at):
    angle, speed, length = rng.uniform(0, 360), rng.uniform(10, 30), rng.uniform(2, 20)
    muzzle = tuple(at - 2 * speed * toward(angle))
    unseen(w, w.bolt(angle, muzzle, speed, length=length, width=6, delay=0), 2)
    way = between(at, at + speed * toward(angle))
    return way - length * toward(angle), way, 2.1


def trail(w, rng, at):
    angle, speed = rng.uniform(0, 360), rng.uniform(3, 20)
    muzzle = at - 3 * speed * toward(angle)
    options = {"frames": 120, "width": 4, "delay": 0, "radius": 0, "harmless": True}
    heads = w.trail(angle, tuple(muzzle), speed, **options)
    run(w, 3)
    heads.set(harmless=False)
    # Its older half is thinner, and is too far back to matter here.
    return between(muzzle, muzzle), between(at, at + speed * toward(angle)), (0.8, 1.4)


@pytest.mark.parametrize(
    "hazard", [bullet, long_bullet, enemy, turning_beam, carried_beam, bolt, trail]
)
def test_a_hazard_hits_the_player_just_when_they_touch_on_their_ways(hazard):
    rng, wrong, hits = np.random.default_rng(1), [], 0
    for trial in range(TRIALS):
        w = world(capacity=16, player_at=(192, 224))
        back, front, radius = hazard(w, rng, rng.uniform(-12, 12, 2) + w.player.position)
        w.step(cf.Controls(*rng.integers(-1, 2, 2).tolist()))
        clear = gaps(between((192, 224), w.player.position), back, front) - 2
        if clear[0] < np.max(radius):  # that would have been the frame before's hit
            continue
        gap = clear.min()
        hits += w.player.hits
        if gap > np.max(radius) + 0.2 if w.player.hits else gap < np.min(radius) - 0.2:
            wrong.append((trial, w.player.hits, round(gap, 2)))
    assert wrong == []
    assert TRIALS / 20 < hits < TRIALS * 0.8


def test_a_shot_lands_just_when_it_touches_a_moving_enemy():
    rng, landed = np.random.default_rng(2), 0
    for _ in range(TRIALS):
        w, (start, at) = world(capacity=16), rng.uniform(280, 320, (2, 2))
        way, _, radius = enemy(w, rng, at)
        (target,), speed, angle = w.enemies, rng.uniform(0, 40), rng.uniform(0, 360)
        target.hp = 10
        w.shoot(angle, tuple(start), speed, radius=3, life=rng.choice([1, 9]))
        w.step()
        gap = gaps(between(start, start + speed * toward(angle)), way, way).min() - radius - 3
        assert abs(gap) < 0.2 or target.hp == 10 - (gap < 0)
        landed += gap < 0
    assert landed > 20


@pytest.mark.parametrize("how", ["teleported", "wrapped"])
def test_a_trail_has_a_gap_where_its_head_jumped(how):
    w = world(player_at=(192, 100))
    heads = w.trail(0, (340, 100), 5, delay=0, edge="wrap")
    run(w, 5)
    if how == "teleported":
        heads.set(x=20)
    run(w, 12)
    seen = w.hazards()
    assert w.player.hits == w.player.grazes == 0
    assert np.abs(seen.x1 - seen.x0).max() <= 5.01 and seen.x0.max() > 350 > 50 > seen.x0.min()


def test_a_pull_is_swept_and_a_teleport_is_not():
    for by, hits in ((14, 1), (60, 0)):
        w = world(player_at=(100, 100))
        w.fire(0, (107, 100), 0, radius=1)
        w.player.x += by
        assert run(w, 1).player.hits == hits
    w.player.position = (-50, 9999)
    assert w.player.position == (0, 448)


def test_hazards_are_what_can_hit_now_or_after_a_warning():
    w = world()
    w.fire(0, (100, 300), 2, radius=3)
    w.fire(0, (100, 200), 2, radius=4, delay=5)
    w.fire(0, (150, 300), 0, radius=5, orbit=(100, 300), turn=90)
    w.fire(0, (100, 300), 2, harmless=True)
    w.enemy((50, 50), None, radius=6).fly(90, 3)
    w.enemy((60, 60), None).harmless = True
    w.beam(0, (10, 400), length=50, width=20, delay=9)
    w.beam(0, (10, 400), harmless=True)
    w.shoot(90, (10, 10), 1)
    seen = run(w, 1).hazards()
    assert seen.kind.tolist() == ["bullet"] * 3 + ["enemy", "beam"]
    assert seen.delay.tolist() == [0, 4, 0, 0, 8]
    close(seen.radius, [3, 4, 5, 6, 7])
    close([seen.x0, seen.x1], [[102, 100, 100, 50, 10], [102, 100, 100, 50, 60]])
    close([seen.vx, seen.vy], [[2, 0, -50, 0, 0], [0, 0, 50, 3, 0]])
    assert w.hazards(within=140).kind.tolist() == ["enemy"]
    assert not seen.x0.flags.writeable


def test_hazards_within_a_distance_are_those_in_a_circle():
    w = world(player_at=(192, 224))
    x, y = w.rng.uniform(92, 292, (2, 900))
    w.fire(0, (x, y), 0, radius=3)
    near = np.hypot(x - 192, y - 224) <= 60 + 3
    close(run(w, 1).hazards(within=60).x0, x[near])


def test_what_hit_or_grazed_the_player_can_be_had():
    w = world(player_at=(100, 100))
    v = w.fire(0, ([300, 100, 112], 100), 0, data={"name": [7, 8, 9]})
    run(w, 1)
    assert v.hit.index.tolist() == [1] and v.grazed.index.tolist() == [1, 2]
    assert w.hit_by.data["name"].tolist() == w.bullets.hit.data["name"].tolist() == [8]
    w.hit_by.cancel()
    assert run(w, 1).hit_by is None and not len(v.hit) and not len(v.grazed)
    beams = w.beam([90, 0], (0, 100), delay=0)
    assert run(w, 1).hit_by.angle.tolist() == beams.hit.angle.tolist() == [0]
    beams.cancel()
    boss = w.enemy((100, 100), None)
    assert run(w, 1).hit_by is boss
