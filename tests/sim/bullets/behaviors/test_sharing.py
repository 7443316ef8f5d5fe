"""Volleys share a behavior's loop and its rows of arguments, and none sees another's."""

import numpy as np
from support import close, run, world

import curtainfire as cf


@cf.behavior
def sit(b, on):
    b.x, b.y = on.x, on.y


@cf.behavior(state={"fuel": 2})
def burn(b, size):
    b.fuel = max(b.fuel - 1, 0)
    b.size = size


@cf.behavior
def measure(b, table):
    b.x = 10 * len(table) + table[0, 0]


def count(b):
    b.seen = b.crowd.count


def test_a_point_does_not_follow_the_enemy_that_had_its_row():
    w = world()
    boss = w.enemy((300, 300), None)
    w.fire(0, boss, 0, behavior=sit(boss)).cancel()
    for x in range(5):
        w.fire(0, boss, 0, behavior=sit((x, 200)))
    assert run(w, 1).bullets.x.tolist() == [0, 1, 2, 3, 4]


def test_enemies_that_began_in_one_place_are_each_followed():
    w = world()
    for angle in (0, 180):
        enemy = w.enemy((200, 300), None)
        enemy.fly(angle, 2)
        w.fire(0, enemy, 0, behavior=sit(enemy))
    close(run(w, 5).bullets.x, [210, 190])


def test_state_that_has_come_to_zero_does_not_start_again():
    w = world()
    v = w.fire(0, (200, 300), 0, behavior=burn(1))
    run(w, 2)
    v.set(behavior=burn(2))
    assert v.data["fuel"].tolist() == [0]


def test_a_bullet_that_a_behavior_swells_hits_at_its_new_size():
    w = world(player_at=(200, 200))
    w.fire(0, (200, 250), 0, look="bubble", behavior=burn(2))
    assert run(w, 1).player.hits == 1


def test_one_function_may_have_two_sights():
    w = world()
    for sight in (8, 200):
        counting = cf.behavior(state={"seen": 0.0}, sight=sight)(count)
        w.fire([0, 0], ([100, 160], 300), 0, behavior=counting)
    assert run(w, 1).bullets.data["seen"].tolist() == [1, 1, 2, 2]


def test_a_shift_ends_with_its_behavior():
    w = world()
    v = w.fire(0, (200, 300), 0, behavior=sit((210, 320)))
    assert run(w, 1) and (v.vx[0], v.vy[0]) == (10, 20)
    v.set(behavior=None)
    assert run(w, 1) and (v.vx[0], v.vy[0]) == (0, 0)


def test_tables_with_the_same_numbers_keep_their_shapes():
    w = world()
    for shape in ((2, 3), (3, 2)):
        w.fire(0, (200, 300), 0, behavior=measure(np.ones(shape)))
    assert run(w, 1).bullets.x.tolist() == [21, 31]


def test_compiling_what_cannot_be_vectorised_prints_nothing(capfd):
    unseen = np.random.default_rng().random()  # so that no loop is found on disk

    def look_up(b, table):
        b.x += table[b.index] + unseen

    def wrap(b, by):
        b.x += b.age % by + unseen

    w = world()
    w.fire(0, (200, 300), 0, behavior=cf.behavior(look_up)([1.0]))
    w.fire(0, (200, 300), 0, behavior=cf.behavior(wrap)(3))
    close(run(w, 1).bullets.x - unseen, [201, 200])
    assert capfd.readouterr().err == ""
