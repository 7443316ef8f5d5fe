"""`cf.attack` and `cf.progress`."""

import pytest
from support import run, world

import curtainfire as cf


def drizzle(w, boss):
    while True:
        w.fire(90, boss, 0.1)
        yield 10


def attacking():
    w = world()
    boss = w.enemy((20, 300), None, cards=2)
    task = w.start(cf.attack(w, boss, drizzle, hp=100, seconds=5))
    return run(w, 30), boss, task


def test_a_broken_attack_clears_its_bullets_and_leaves_the_boss_alive():
    w, boss, task = attacking()
    assert len(w.bullets)
    w.hurt(100)
    run(w, 40)
    assert (task.done, boss.alive, len(w.bullets)) == (True, True, 0)


def test_an_attack_takes_no_pip_and_is_no_capture():
    w, boss, _ = attacking()
    captures = []
    w.on("capture", captures.append)
    w.hurt(100)
    run(w, 40)
    assert (boss.cards, captures, w.engine.cards.over) == (2, [], [])


def test_progress_follows_time_or_health_whichever_is_further():
    w, _, _ = attacking()
    assert cf.progress(w) == pytest.approx(0.1)
    w.hurt(60)
    assert cf.progress(run(w, 1)) == pytest.approx(0.6)
    assert cf.progress(run(w, 300)) == 0
