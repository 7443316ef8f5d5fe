"""Ships and listeners of one's own, where they meet the other rules."""

from situations import BOMB, SHOOT
from support import run, world

import curtainfire as cf


def flying(invincible=True, **options):
    return world(ship=cf.Ship("Test", **options), invincible=invincible)


def test_a_ship_that_is_hit_starts_no_shot():
    started = []
    w = flying(invincible=False, shot=lambda w: started.append(w.frame))
    w.fire(0, w.player, 0)
    run(w, 6, SHOOT)
    assert started == [0]


def test_a_bomb_does_not_shorten_a_shield():
    w = flying(bomb=lambda w: None)
    w.player.shield = 100
    assert run(w, 1, BOMB).player.shield == 99


def test_a_shot_that_cancels_spares_the_bombproof():
    w = flying(shot=lambda w: w.cancel())
    w.fire([0, 0], (9, 300), 0, bombproof=[True, False])
    assert run(w, 1, SHOOT).bullets.bombproof.tolist() == [True]


def test_a_cancelled_listener_does_not_hear_what_was_waiting():
    w, heard = world(), []
    listener = w.on("defeat", heard.append)
    w.enemy((9, 300), 1).kill()
    listener.cancel()
    run(w, 1)
    assert heard == []


def test_what_a_listener_makes_happen_is_heard_a_frame_later():
    def again(it):
        heard.append(w.frame)
        if len(heard) < 3:
            w.enemy((9, 300), 1).kill()

    w, heard = world(), []
    w.on("defeat", again)
    w.enemy((9, 300), 1).kill()
    run(w, 5)
    assert heard == [1, 2, 3]


def test_the_end_of_a_stage_is_heard_in_its_last_frame():
    w, heard = world(), []
    w.on("clear", heard.append)
    w.fire(0, (9, 300), 0, life=1)
    assert run(w, 1).done and len(heard) == 1
