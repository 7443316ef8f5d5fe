"""Lasers. The hit radius is 0.35 of the width, and the player's is 2."""

import pytest
from support import close, run, world

import curtainfire as cf
from curtainfire.sim.lasers import laser_pool as lasers


def hit_frames(w, frames):
    return [frame for frame in range(frames) if run(w, 1).engine.hit_by]


def nodes(w):
    pool, slot = w.engine.lasers, w.lasers._slots()[0]
    return pool.cells[lasers.NODE :, slot].reshape(-1, 2)[: pool.ints[lasers.COUNT, slot]]


def test_a_beam_warns_then_hits_for_its_life():
    w = world()
    w.beam(0, (192, 400), aim=True, delay=10, life=20)
    assert hit_frames(w, 40) == list(range(10, 30))
    assert w.done
    assert w.player.grazes == 2


@pytest.mark.parametrize(
    ("x", "length", "hit"),
    [(200.9, 500, True), (201.1, 500, False), (192, 344, True), (192, 342, False)],
)
def test_a_beams_hitbox_is_a_capsule(x, length, hit):
    w = world()
    w.beam(270, (x, 400), width=20, length=length, delay=0)
    assert bool(hit_frames(w, 20)) == hit


def test_a_fast_sweep_cannot_skip_the_player_nor_hit_from_behind():
    w = world()
    w.beam(5, (192, 400), width=1, turn=10, delay=0, life=36)
    assert hit_frames(w, 36) == [26]


def test_a_beam_follows_its_enemy_and_goes_with_it():
    w = world()
    boss = w.enemy((100, 400), hp=1)
    beams = w.beam(cf.ring(1).offset(10), boss, length=50, delay=0)
    boss.move_to((200, 300), 5)
    beams.set(length=30)
    close(nodes(run(w, 5)), [(240, 300), (210, 300)])
    boss.kill()
    assert run(w, 1) and len(beams) == 0


def test_a_bolt_grows_flies_and_is_culled_by_its_tail():
    w = world()
    bolt = w.bolt(270, (192, 448), speed=10, length=100, width=10, delay=5)
    close(nodes(run(w, 8)), [(192, 418), (192, 448)])
    assert [8 + frame for frame in hit_frames(w, 50)] == list(range(44, 55))
    assert len(bolt) == 1
    assert run(w, 10) and len(bolt) == 0


def test_a_bolt_faster_than_its_length_does_not_tunnel():
    for speed in (300, 3000):
        w = world()
        w.bolt(270, (192, 448), speed, length=5, delay=0)
        assert len(hit_frames(w, 5)) == 1


def test_a_trail_is_the_recent_path_of_its_head():
    w = world()
    head = w.trail(0, (100, 300), speed=3, turn=4, frames=10, delay=2)
    path = [(head.x[0], head.y[0]) for _ in range(30) if run(w, 1)]
    close(nodes(w), path[:-12:-1])
    head.cancel()
    assert [len(run(w, 1).lasers) for _ in range(10)] == [1] * 9 + [0]


def test_a_trail_hits_until_its_tail_has_passed():
    w = world()
    w.trail(0, (142, 48), speed=10, frames=8, width=4, delay=0)
    assert hit_frames(w, 30) == list(range(4, 13))


def test_wrong_laser_options_are_refused_by_name():
    w = world()
    with pytest.raises(ValueError, match="width"):
        w.beam(0, (0, 0), width=0)
    with pytest.raises(TypeError, match="turn"):
        w.bolt(0, (0, 0), 1).set(turn=1)
    assert (len(w.bullets), len(w.lasers)) == (0, 1)
