"""A top action that gives itself a speed moves its enemy. A point stays where it is."""

from barrage import SHOT, change, direction, speed, start, wait
from support import close, run, world

RIGHT = change("changeDirection", 1, direction(90)) + change("changeSpeed", 1, speed(2))


def test_the_boss_moves_and_fires_from_where_it_is(tmp_path):
    w = world()
    boss = w.enemy((100, 300), None)
    start(tmp_path, RIGHT + wait(20) + SHOT + wait(5), w=w, at=boss)
    before = run(w, 19) and boss.position
    after = run(w, 1) and boss.position
    assert after == (before[0] + 2, 300)
    close([run(w, 1).bullets.x[0], w.bullets.y[0]], after)
    stopped = run(w, 10) and boss.position
    assert run(w, 10) and boss.position == stopped


def test_a_point_stays(tmp_path):
    w = run(start(tmp_path, RIGHT + wait(20) + SHOT, at=(5, 6)), 21)
    close([w.bullets.x, w.bullets.y], [[5], [6]])


def test_a_barrage_that_sets_no_speed_leaves_the_boss_on_its_own_path(tmp_path):
    w = world()
    boss = w.enemy((100, 300), None)
    boss.fly(0, 1)
    run(start(tmp_path, SHOT + wait(50), w=w, at=boss), 10)
    assert boss.position == (110, 300)
