"""A ship of one's own: its measures, its shot and its bomb."""

import pytest
from situations import BOMB, IDLE, SHOOT, miss
from support import run, world

import curtainfire as cf


def flying(invincible=True, **options):
    return world(ship=cf.Ship("Test", **options), invincible=invincible)


def test_it_moves_at_its_own_speeds_and_keeps_its_margin():
    w = flying(speed=5, focus_speed=lambda w: w.height / 448, margin=16)
    assert run(w, 2, cf.Controls(dx=1)).player.x == 202
    assert run(w, 2, cf.Controls(dx=1, focus=True)).player.x == 204
    assert run(w, 200, cf.Controls(dx=1, dy=-1)).player.position == (368, 16)
    w.player.position = -50, 999
    assert w.player.position == (16, 432)


@pytest.mark.parametrize(("radius", "hits"), [(4.9, 0), (5.1, 1)])
def test_it_is_hit_within_its_own_radius(radius, hits):
    w = flying(radius=radius)
    w.fire(0, (202, 48), 0)
    assert run(w, 1).player.hits == hits


def test_a_shot_repeats_while_shoot_is_held_and_runs_to_its_end():
    seen = []

    def shot(w):
        seen.append(("start", w.frame))
        yield 4
        seen.append(("end", w.frame))

    run(run(flying(shot=shot), 5, SHOOT), 20)
    assert seen == [("start", 0), ("end", 4), ("start", 4), ("end", 8)]


def test_what_a_shot_starts_waits_exact_frames_and_does_not_keep_the_stage_going():
    seen = []

    def later(volley):
        yield 2
        seen.append(volley.world.frame)
        yield 100

    def shot(w):
        w.start(later(w.shoot(90, w.player, 1, script=later)), frames=50)
        yield 100

    w = run(flying(shot=shot), 5, SHOOT)
    assert seen == [2, 2] and w.done
    w.start(frames for frames in [9])
    assert not w.done


def test_a_bomb_is_counted_and_shields_for_as_long_as_it_runs():
    def bomb(w):
        yield 30

    w = run(flying(invincible=False, bomb=bomb), 1, BOMB)
    assert (w.player.bombs, w.player.bombs_used, w.player.bombing) == (2, 1, True)
    assert run(run(w, 1, IDLE), 1, BOMB).player.bombs == 2
    assert miss(run(w, 26)).player.lives == 3
    assert not w.player.bombing and miss(w).player.lives == 2


def test_a_bomb_that_does_not_wait_still_undoes_a_hit():
    w = flying(invincible=False, bomb=lambda w: w.cancel())
    w.fire(0, w.player, 0)
    assert run(run(run(w, 3), 1, BOMB), 20).player.lives == 3


def test_only_a_stage_cancels_the_bombproof():
    w = flying(bomb=lambda w: w.cancel())
    w.fire([0, 0], (9, 300), 0, bombproof=[True, False])
    w.beam([0, 0], (9, 300), bombproof=[True, False])
    run(w, 1, BOMB)
    assert (len(w.bullets), len(w.lasers), w.player.score) == (1, 1, 10)
    w.cancel()
    assert (len(w.bullets), len(w.lasers), w.player.score) == (0, 0, 20)


@pytest.mark.parametrize("by_bomb", [False, True])
def test_a_circle_is_cancelled_and_hurt(by_bomb):
    def bomb(w):
        w.cancel((100, 300), 50)
        w.hurt(3, (100, 300), 50)

    w = flying(bomb=bomb)
    bullets = [w.fire(0, (x, 300), 0) for x in (149, 151)]
    beams = [w.beam(0, (0, y)) for y in (349, 351)]
    enemies = [w.enemy((x, 300), 10) for x in (149, 151)]
    run(w, 1, BOMB) if by_bomb else bomb(w)
    assert [len(it) for it in bullets + beams] == [0, 1, 0, 1]
    assert [enemy.hp for enemy in enemies] == [7, 10] and w.player.score == 10


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"speed": 0}, "speed"),
        ({"radius": lambda w: -1}, "radius"),
        ({"look": "shp"}, "look"),
        ({"shot": (n for n in [1])}, "uncalled"),
        ({"bomb": lambda: None}, "wrong arguments"),
    ],
)
def test_a_wrong_option_is_named(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        flying(**options)
