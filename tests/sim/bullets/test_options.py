"""Each option reads back as it was written, and does what it says."""

import numpy as np
import pytest
from support import close, points, run, same_angles, world

import curtainfire as cf
from curtainfire.sim.bullets.options import OPTIONS

GIVEN = {
    "accel": 0.5, "limit": 7, "turn": -3, "gravity": 0.25, "wind": -0.5, "drag": 0.125,
    "homing": 4, "target": (10, 20), "orbit": (30, 40), "life": 50, "delay": 6, "edge": "bounce",
    "walls": "left top", "bounces": 2, "look": "knife", "color": cf.rgb(1, 2, 3), "radius": 5,
    "size": 2, "spin": 9, "alpha": 0.25, "layer": -2, "glow": True, "harmless": True,
    "bombproof": True, "tag": "moth", "damage": 3, "pierce": True,
}  # fmt: skip


@pytest.mark.parametrize("how", ["fired", "fired as arrays", "set"])
def test_every_option_reads_back(how):
    assert OPTIONS.keys() - GIVEN.keys() == {"x", "y", "angle", "speed", "behavior"}
    w = world()
    other = w.shoot(0, (1, 1), 1)
    v = w.shoot(
        cf.ring(2), (5, 6), 2 if how == "fired" else [2, 2], **GIVEN if how != "set" else {}
    )
    if how == "set":
        v.set(**GIVEN)
    for name, value in GIVEN.items():
        if isinstance(value, str):
            assert getattr(v, name).tolist() == [value] * 2
        else:
            close(getattr(v, name), [value] * 2)
        if name not in ("look", "color", "radius"):
            np.testing.assert_equal(
                getattr(other, name)[0] == OPTIONS[name].usual, name not in ("orbit", "target")
            )


def test_no_handle_ignores_an_assignment():
    def nothing():
        yield

    w = world()
    v = w.fire(0, (9, 300), 1)
    handles = [w, w.player, w.enemy((9, 9), 5), v, w.bullets, v.ended, w.beam(0, (9, 9))]
    for handle in [*handles, w.start(nothing()), cf.Event(), w.hazards()]:
        for name in [*(it for it in dir(handle) if it[0] != "_"), "misspelt"]:
            old = getattr(handle, name, 0)
            new = int(type(old) not in (int, float, bool) or old != 1)
            new = bool(new) if type(old) is bool else new
            try:
                setattr(handle, name, new)
            except (AttributeError, TypeError, ValueError):
                continue
            assert name != "misspelt" and getattr(handle, name) == new, (handle, name)


@pytest.mark.parametrize(
    "motion",
    [
        {},
        {"gravity": 0.1},
        {"turn": 3, "accel": 0.1},
        {"drag": 0.1},
        {"orbit": (99, 280), "turn": 5},
    ],
)
def test_the_velocity_is_the_last_move(motion):
    w = world()
    v = w.fire(cf.ring(5), (150, 300), 1, **motion)
    before = points(run(w, 3) and v)
    close(points(run(w, 1) and v) - before, np.column_stack([v.vx, v.vy]))


@pytest.mark.parametrize(
    "motion",
    [
        {"gravity": 0.2, "wind": 0.1}, {"homing": 5}, {"homing": 5, "target": (0, 0)}, {"delay": 7},
        {"drag": 0.1}, {"accel": 0.3, "limit": 9, "turn": 2}, {"orbit": (99, 280), "turn": 5},
        {"ease": 1}, {"edge": "bounce"},
    ],
)  # fmt: skip
def test_head_for_arrives_whatever_the_bullet_was_doing(motion):
    w = world()
    v = w.fire(cf.ring(3), (150, 300), 1, **{} if "ease" in motion else motion)
    if "ease" in motion:
        v.ease(30, speed=4, by=90)
    run(w, 2)
    v.head_for([10, 20, 30], 400, 20)
    close(points(run(w, 20) and v), [[10, 400], [20, 400], [30, 400]], 0.01)


def test_drag_takes_a_share_of_the_speed():
    w = world()
    v = w.fire(0, (0, 300), 8, drag=0.5)
    close([run(w, 3) and v.speed, v.x], [[1], [7]])


def test_data_stays_with_a_bullet_in_any_selection():
    w = world(capacity=64)
    w.fire(cf.ring(50), (9, 300), 0, life=1)
    v = w.fire(cf.ring(4), (9, 300), 0, life=[9, 2, 9, 9], data={"k": [1, 2, 3, 4]})
    run(w, 2)
    assert v.ended.data["k"].tolist() == [2]
    late = w.fire(cf.ring(60), (9, 300), 0)
    some = w.bullets.where(w.bullets.data["k"] > 2)
    some.data["k"] = some.data["k"] + 0.5
    assert v.data["k"].tolist() == [1, 3.5, 4.5] and not late.data["k"].any()
    with pytest.raises(KeyError, match="'kk'"):
        v.data["kk"]


def test_a_selection_by_tag_or_place_knows_which_have_just_ended():
    w = world()
    v = w.fire(0, ([10, 20, 200], 300), 0, life=2, tag="a")
    w.fire(0, (15, 300), 0, life=2, tag="b")
    early = w.bullets.tagged("a")
    run(w, 2)
    for source in (w.bullets, v):
        assert source.tagged("a").ended.x.tolist() == early.ended.x.tolist() == [10, 20, 200]
        assert source.tagged("a").within(50, (0, 300)).ended.x.tolist() == [10, 20]
    assert w.bullets.within(18, (0, 300)).ended.x.tolist() == [10, 15]
    assert not len(run(w, 1).bullets.tagged("a").ended)


@pytest.mark.parametrize("color", [(1, 0, 0), (255, 0, 0), [0.5, 0.5, 0.5], "#ff0000", -1])
def test_what_only_looks_like_a_colour_is_refused(color):
    w = world()
    for call in (
        lambda: w.fire(cf.ring(3), (9, 9), 1, color=color),
        lambda: w.beam(cf.ring(3), (9, 9), color=color),
        lambda: w.enemy((9, 9), 1, color=color),
    ):
        with pytest.raises(ValueError, match="color"):
            call()
    assert not (len(w.bullets) or len(w.lasers) or w.enemies)


def fire_one_of_each(w, **options):
    w.fire(0, (100, 100), 0, **options)
    w.beam(0, (0, 100), delay=0, **options)
    w.bolt(0, (95, 100), 1, delay=0, **options)
    w.trail(0, (95, 100), 1, delay=0, **options)


def test_what_is_harmless_neither_hits_nor_grazes_until_that_is_undone():
    w = world(player_at=(100, 100))
    fire_one_of_each(w, harmless=True)
    assert (run(w, 9).player.hits, w.player.grazes, len(w.hazards())) == (0, 0, 0)
    w.lasers.set(harmless=False, alpha=0.5)
    assert len(run(w, 1).lasers.hit) == 3 and w.lasers.alpha.tolist() == [0.5] * 3


def test_what_is_bombproof_outlasts_a_bomb_but_not_a_cancel():
    w = world(player_at=(100, 100))
    fire_one_of_each(w, bombproof=True)
    fire_one_of_each(w)
    run(w, 60, cf.Controls(bomb=True))
    assert w.bullets.bombproof.tolist() == [True] * 2 and len(w.lasers) == 3
    w.cancel()
    assert not (len(w.bullets) or len(w.lasers))


def test_aiming_at_a_point_or_an_enemy():
    w = world()
    boss = w.enemy((200, 400), None)
    for aim in (boss, (200, 400), [200, 400], np.array([200, 400])):
        fired = [w.fire(10, (100, 300), 1, aim=aim), w.shoot([10], (100, 300), 1, aim=aim)]
        fired += [w.beam(10, (100, 300), aim=aim), w.bolt(10, (100, 300), 1, aim=aim)]
        fired += [w.trail(10, (100, 300), 1, aim=aim), v := w.fire(0, (100, 300), 1)]
        v.aim(10, at=aim)
        same_angles([it.angle[0] for it in fired], [55] * 6)


def test_homing_follows_its_target_and_flies_straight_once_that_is_gone():
    w = world()
    boss, lure = w.enemy((100, 400), None), w.fire(0, (200, 300), 0)
    chasers = [w.fire(45, (100, 300), 0, homing=180, target=it) for it in (boss, lure, (0, 300))]
    run(w, 1)
    same_angles([v.angle[0] for v in chasers], [90, 0, 180])
    boss.leave()
    lure.cancel()
    chasers += [w.fire(45, (100, 300), 0, homing=180, target=it) for it in (boss, lure)]
    run(w, 1)
    same_angles([v.angle[0] for v in chasers], [90, 0, 180, 45, 45])


def test_homing_shots_seek_the_nearest_enemy_that_can_be_hurt():
    w = world()
    w.enemy((60, 150), None)
    near, far = w.enemy((200, 200), 1), w.enemy((300, 400), 1)
    w.shoot(90, (100, 150), 5, homing=20)
    assert not run(w, 40).shots and not near.alive and far.alive
    w.shoot(0, (100, 150), 5, homing=20)
    assert not run(w, 90).enemies[1:]


def test_moons_and_beams_keep_up_with_their_bullets():
    w = world()
    planets = w.fire([0, 90], (100, 200), 2, turn=1, gravity=0.01, accel=0.01, life=[30, 60])
    moons = w.fire(cf.ring(3), planets, 10, orbit=planets, turn=7)
    w.beam(0, planets, follow=True, delay=0, length=20)
    run(w, 1)
    moons.set(speed=0)
    run(w, 20)
    close(np.linalg.norm(points(moons) - points(planets).repeat(3, 0), axis=1), 10, 0.01)
    seen = w.hazards()
    close(np.column_stack([seen.x0, seen.y0])[seen.kind == "beam"], points(planets))
    run(w, 12)
    assert len(w.lasers) == 1 and np.isnan(moons.orbit[:, 0]).tolist() == [True] * 3 + [False] * 3
