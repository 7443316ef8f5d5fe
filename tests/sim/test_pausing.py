"""After a pause, everything goes on exactly as it would have."""

import numpy as np
import pytest
from support import close, run, world

import curtainfire as cf

BARRAGE = """<bulletml><action label="top"><fire><speed>0.5</speed><bullet><action>
  <changeDirection><direction type="sequence">3</direction><term>14</term></changeDirection>
  <wait>16</wait><changeSpeed><speed>2</speed><term>6</term></changeSpeed><wait>8</wait>
  <accel><horizontal>1</horizontal><term>9</term></accel><wait>4</wait>
  <fire><direction type="relative">90</direction><bullet/></fire><wait>20</wait><vanish/>
</action></bullet></fire></action></bulletml>"""


@cf.behavior
def sway(b):
    b.x += cf.sin(b.age * 20)
    b.angle += 2


def scene(folder):
    (folder / "one.xml").write_text(BARRAGE)
    w, at = world(size=(900, 900)), (450, 450)
    boss = w.enemy(at, None)
    boss.move_to((500, 520), 40, via=(400, 500))
    w.enemy(at, None).fly(0, 1, turn=2)
    for motion in (
        {"accel": 0.1, "limit": 3, "turn": 2}, {"gravity": 0.05, "drag": 0.01}, {"homing": 2},
        {"homing": 3, "target": boss}, {"delay": 20, "life": 25}, {"life": 30}, {"behavior": sway},
        {"orbit": boss, "turn": 4}, {"orbit": (400, 400), "turn": 2, "delay": 12},
    ):  # fmt: skip
        w.fire(cf.ring(3), at, 1, **motion)
        w.shoot(0, (200, 200), 1, **motion)
    w.fire(0, at, 1).ease(35, speed=3, by=100)
    planets = w.fire(cf.ring(2), at, 1, turn=1)
    w.fire(cf.ring(2), planets, 0.5, orbit=planets, turn=6)
    w.beam(0, planets, follow=True, delay=5, length=50)
    w.beam(0, boss, turn=1, delay=15, life=30, length=50)
    w.bolt(0, at, 3, delay=[12])
    w.trail(90, at, 2, turn=3, delay=4, frames=20, life=32)
    w.start(cf.bulletml(w, folder / "one.xml", at))
    return w


def seen(w):
    h = w.hazards()
    return np.concatenate([h.x0, h.y0, h.x1, h.y1, h.radius, w.shots.x, w.shots.y, w.bullets.age])


def pause(w, frames):
    for it in (w.bullets, w.shots, w.lasers, *w.enemies):
        it.pause(frames)


@pytest.mark.parametrize("cut_short", [False, True])
@pytest.mark.parametrize("when", [1, 2, 10, 17, 27, 40])
def test_stopped_time_goes_on_exactly(tmp_path, when, cut_short):
    free, held = run(scene(tmp_path), when), run(scene(tmp_path), when)
    pause(held, 9999 if cut_short else 23)
    np.testing.assert_array_equal(seen(run(held, 23)), seen(free))
    if cut_short:
        pause(held, 0)
    for _ in range(60 - when):
        np.testing.assert_array_equal(seen(run(held, 1)), seen(run(free, 1)))


def test_what_is_paused_can_still_hit_and_what_is_delayed_cannot():
    w = world(player_at=(100, 100))
    held, late = w.fire(0, (100, 100), 5), w.fire(0, (100, 100), 5, delay=3)
    w.bullets.pause(10)
    run(w, 4)
    assert (len(held.hit), len(late.hit), late.delay[0], late.paused[0]) == (1, 0, 3, 6)


def test_a_paused_player_neither_moves_nor_shoots_nor_bombs():
    def stop_time():
        yield w.player.pause(5)

    for from_script in (False, True):
        w, busy = world(player_at=(100, 100)), cf.Controls(dx=1, shoot=True, bomb=True)
        w.start(stop_time()) if from_script else w.player.pause(5)
        run(w, 5, busy)
        assert (w.player.x, len(w.shots), w.player.bombs_used) == (100, 0, 0)
        close(run(w, 1, busy).player.x, 104)


def test_a_script_stops_the_player_for_as_long_as_the_bullets():
    def stop_time():
        yield 2
        w.player.pause(5)
        v.pause(5)

    w = world(player_at=(100, 100))
    v = w.fire(0, (100, 300), 4)
    w.start(stop_time())
    assert run(w, 12, cf.Controls(dx=1)).player.x == v.x[0] == 128
