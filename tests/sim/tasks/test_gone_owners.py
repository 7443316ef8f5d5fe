"""Nothing runs for an owner that is already gone."""

import pytest
from support import run, world


def ticking(log):
    while True:
        log.append("tick")
        yield


def gone_enemy(w):
    enemy = w.enemy((100, 300), hp=1)
    enemy.leave()
    return enemy


def gone_volley(w):
    volley = w.fire(0, (100, 300), 1)
    volley.cancel()
    return volley


def gone_task(w):
    task = w.start(ticking([]))
    task.cancel()
    return task


@pytest.mark.parametrize("frames", [None, 50])
@pytest.mark.parametrize("gone", [gone_enemy, gone_volley, gone_task])
def test_a_task_whose_owner_is_gone_never_runs(gone, frames):
    w, log = world(), []
    task = w.start(ticking(log), owner=gone(w), frames=frames)
    run(w, 5)
    assert (log, task.done) == ([], True)


def test_the_card_of_a_boss_that_is_gone_never_attacks():
    w, log = world(), []
    w.start(w.card(gone_enemy(w), ticking(log), name="Test", hp=10, seconds=1))
    run(w, 5)
    assert log == []


def test_an_owners_end_reaches_tasks_inside_several_time_limits():
    w, log = world(), []
    enemy = w.enemy((100, 300), hp=1)

    def parent():
        w.start(ticking(log), frames=50)
        yield 100

    w.start(parent(), owner=enemy, frames=80)
    enemy.leave()
    run(w, 5)
    assert log == ["tick"]


def test_a_task_with_a_time_limit_that_ends_its_own_owner_can_start_nothing():
    w, log = world(), []
    enemy = w.enemy((100, 300), hp=1)

    def parent():
        enemy.leave()
        w.start(ticking(log))
        yield

    w.start(parent(), owner=enemy, frames=80)
    run(w, 5)
    assert log == []


def test_a_failing_finally_block_spares_no_other_task_of_the_owner():
    w = world()
    enemy = w.enemy((100, 300), hp=1)

    def failing():
        try:
            yield 100
        finally:
            raise KeyError("in finally")

    w.start(failing(), owner=enemy)
    other = w.start(ticking([]), owner=enemy)
    with pytest.raises(KeyError, match="in finally"):
        enemy.leave()
    assert other.done
