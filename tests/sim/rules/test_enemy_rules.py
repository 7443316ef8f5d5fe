"""Enemies: touching them, defeating them, and how they leave."""

import pytest
from support import close, run, world

import curtainfire as cf


@pytest.mark.parametrize(("gap", "hits"), [(1.9, 1), (2.1, 0)])
def test_touching_an_enemy_is_a_hit(gap, hits):
    w = world()
    w.enemy((192 + 10 + gap, 48), hp=1, radius=10)
    assert run(w, 1).player.hits == hits


def test_an_enemy_is_defeated_by_the_shot_that_takes_its_last_health():
    w = world()
    enemy, states = w.enemy((100, 300), hp=2), []
    for _ in range(2):
        w.shoot(90, (100, 250), 10)
        run(w, 10)
        states.append((enemy.hp, enemy.alive, bool(enemy.defeated), bool(enemy.gone)))
    assert states == [(1, True, False, False), (0, False, True, True)]


@pytest.mark.parametrize(("clears", "left"), [(True, (0, 0)), (False, (9, 1))])
def test_only_an_enemy_that_clears_takes_the_hazards_with_it(clears, left):
    w = world()
    enemy = w.enemy((192, 200), hp=5, clears=clears)
    w.fire(cf.ring(9), (50, 400), 0)
    w.beam(0, (0, 420))
    run(w, 30, cf.Controls(shoot=True))
    assert (enemy.alive, (len(w.bullets), len(w.lasers))) == (False, left)


def test_an_enemy_is_defeated_only_once():
    w = world()
    enemy = w.enemy((100, 300), hp=1)
    enemy.kill()
    enemy.kill()
    assert w.player.score == 1_000


def test_a_flying_enemy_leaves_without_being_defeated():
    w = world()
    enemy = w.enemy((-200, 300), hp=1)
    enemy.fly(0, 10)
    assert not run(w, 30).done
    assert run(w, 40).done
    assert (bool(enemy.gone), bool(enemy.defeated)) == (True, False)


def test_a_flying_enemy_turns_anticlockwise_before_each_move():
    w = world()
    enemy = w.enemy((100, 300), hp=1)
    enemy.fly(0, 10, turn=90)
    run(w, 2)
    close(enemy.position, (90, 310))


def test_an_enemy_that_is_gone_keeps_its_last_place():
    w = world()
    enemy = w.enemy((100, 300), hp=1)
    enemy.fly(0, 10)
    run(w, 2)
    enemy.kill()
    w.enemy((5, 400), hp=1)
    run(w, 2)
    close(enemy.position, (120, 300))


def test_a_glide_bends_towards_via_and_arrives_on_time():
    w = world()
    enemy = w.enemy((100, 300), hp=1)
    arrival = enemy.move_to((300, 300), 10, curve="linear", via=(200, 400))
    run(w, 5)
    close(enemy.position, (200, 350))
    run(w, 4)
    assert not arrival
    run(w, 1)
    assert arrival
    close(enemy.position, (300, 300))


@pytest.mark.parametrize("cut", [lambda e: e.fly(0, 1), lambda e: e.leave()], ids=["fly", "leave"])
def test_a_glide_that_is_cut_short_ends_the_wait_for_it(cut):
    enemy = world().enemy((100, 300), hp=1)
    arrival = enemy.move_to((300, 300), 100)
    cut(enemy)
    assert arrival
