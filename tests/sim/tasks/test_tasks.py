"""The scheduler: when tasks resume, in what order, and when they are cancelled."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run, seeded, world

import curtainfire as cf


def staged(script):
    return cf.stage(script).world(invincible=True)


def ticker(log, name):
    try:
        while True:
            log.append(name)
            yield
    finally:
        log.append(f"{name} closed")


def frame_after(make_wait):
    """The frame in which a script resumes that yields `make_wait(w)` in frame 0."""
    seen = []

    def script(w):
        yield make_wait(w)
        seen.append(w.frame)

    run(staged(script), 30)
    return seen[0]


def nap(frames):
    yield frames


@pytest.mark.parametrize(
    ("make_wait", "frame"),
    [
        (lambda w: None, 1),
        (lambda w: 0, 0),
        (lambda w: 7, 7),
        (lambda w: np.int64(7), 7),
        (lambda w: 14 / 2, 7),
        (lambda w: w.start(nap(4)), 5),
        (lambda w: w.start(nap(0)), 0),
        (lambda w: w.start(nap(99), frames=6), 6),
        (lambda w: w.enemy((0, 0), 1).move_to((9, 9), frames=12), 12),
        (lambda w: cf.any_of(9, w.start(nap(4))), 5),
        (lambda w: cf.any_of(3, cf.Event()), 3),
        (lambda w: cf.all_of(9, w.start(nap(4))), 9),
        (lambda w: cf.all_of(2, cf.any_of(20, w.start(nap(4)))), 5),
        (lambda w: cf.all_of(), 0),
    ],
)
def test_a_wait_resumes_in_the_right_frame(make_wait, frame):
    assert frame_after(make_wait) == frame


def test_a_task_runs_at_once_and_one_from_outside_resumes_in_the_next_step():
    w, log = world(), []
    w.start(ticker(log, "a"))
    assert log == ["a"]
    run(w, 1)
    assert log == ["a", "a"]


def test_children_run_before_their_parent_and_keep_their_place():
    log = []

    def main(w):
        w.start(ticker(log, "shot"))
        w.start(ticker(log, "move"))
        log.append("main")
        yield
        log.append("main")

    run(staged(main), 3)
    assert log == ["shot", "move", "main"] * 2 + ["shot", "move"]


plans = st.recursive(
    st.lists(st.integers(0, 3), max_size=3),
    lambda inner: st.lists(st.integers(0, 3) | inner, max_size=5),
    max_leaves=25,
)


@seeded
@given(st.lists(plans, max_size=3))
def test_the_order_is_that_of_a_plain_list(roots):
    """A plan is a list of waits, and of plans to start."""

    def script(plan, name, start, log):
        for k, action in enumerate(plan):
            log.append(name)
            if isinstance(action, list):
                start(script(action, (*name, k), start, log))
            else:
                yield action

    order, due, running, now = [], {}, [], -1

    def resume(task):
        running.append(task)
        due[task] = now + next((wait for wait in task if wait), 10**9)
        running.pop()

    def start(task):
        order.insert(order.index(running[-1]) if running else len(order), task)
        resume(task)

    w, expected, actual = world(), [], []
    for k, plan in enumerate(roots):
        start(script(plan, (k,), start, expected))
        w.start(script(plan, (k,), w.start, actual))
    for now in range(40):
        for task in [task for task in order if due[task] == now]:
            resume(task)
        w.step()
        assert actual == expected


def test_the_order_holds_among_thousands_of_siblings():
    log = []

    def main(w):
        for k in range(3000):
            w.start(ticker(log, k))
        yield

    run(staged(main), 2)
    assert log[:6000] == [*range(3000)] * 2


def test_a_long_chain_keeps_its_place_and_does_not_grow():
    w, log = world(), []

    def link():
        yield
        log.append("link")
        w.start(link())

    w.start(ticker(log, "before"))
    task = w.start(link())
    w.start(ticker(log, "after"))
    run(w, 5000)
    assert log[2:] == ["before", "link", "after"] * 5000
    assert task.done and w.engine.tasks.count == 3


def test_a_task_is_cancelled_with_its_owner_and_children_inherit_it():
    w, log = world(), []
    boss = w.enemy((99, 99), hp=1)

    def parent():
        w.start(ticker(log, "heir"))
        w.start(ticker(log, "free"), owner=w)
        yield

    w.start(parent(), owner=boss)
    run(w, 2)
    log.clear()
    boss.kill()
    run(w, 1)
    assert log == ["heir closed", "free"]
    assert w.start(ticker(log, "late"), owner=boss).done


@pytest.mark.parametrize("end", ["cancel", "cull", "life"])
def test_a_volleys_script_outlives_the_shooter_but_not_the_bullets(end):
    w, log = world(), []
    boss = w.enemy((99, 99), hp=1)
    volleys = []

    def shooter():
        volleys.append(w.fire(cf.ring(9), boss, 0, script=lambda v: ticker(log, "steer")))
        yield

    w.start(shooter(), owner=boss)
    boss.kill()
    volleys[0].set(life=np.arange(1, 10) * 3)
    run(w, 19)
    assert log == ["steer"] * 20
    {"cancel": volleys[0].cancel, "cull": lambda: volleys[0].set(x=999), "life": list}[end]()
    run(w, 9)
    assert log[-1] == "steer closed"
    assert len(log) == 21 + {"cancel": 0, "cull": 1, "life": 9}[end]
    assert w.done


def test_a_time_limit_ends_a_task_and_all_that_it_started():
    log = []

    def attack(w):
        w.start(ticker(log, "child"))
        yield 99

    w = run(staged(lambda w: nap(w.start(attack(w), frames=3))), 5)
    assert log == ["child"] * 3 + ["child closed"]
    assert w.done


def test_a_task_that_cancels_itself_ends_at_its_next_yield():
    w, log = world(), []

    def script():
        yield
        task.cancel()
        log.append("on")
        yield 0
        log.append("never")

    task = w.start(script())
    run(w, 3)
    assert log == ["on"] and task.done


def test_an_event_wakes_every_waiter_in_the_next_frame():
    w, event, log = world(), cf.Event(), []

    def waiter():
        yield event
        log.append(w.frame)

    def setter():
        yield 4
        event.set()

    for script in (waiter, setter, waiter):
        w.start(script())
    assert not event
    run(w, 9)
    assert log == [4, 4] and event


@pytest.mark.parametrize(
    ("wrong", "error", "advice"),
    [
        ("soon", TypeError, "write `yield`"),
        (True, TypeError, "write `yield`"),
        (nap(3), TypeError, "yield from nap"),
        (-1, ValueError, "frames to yield"),
        (1.5, ValueError, "whole number"),
        (float("nan"), ValueError, "finite"),
    ],
)
def test_a_meaningless_yield_says_what_to_write(wrong, error, advice):
    with pytest.raises(error, match=advice):
        world().start(nap(wrong))


def test_a_function_passed_uncalled_says_what_to_write():
    w = world()
    with pytest.raises(TypeError, match=r"write nap\(\.\.\.\)"):
        w.start(nap)
    with pytest.raises(TypeError, match="write script=nap"):
        w.fire(0, (0, 0), 1, script=nap(1))
    assert len(w.bullets) == 0


def test_scripts_that_never_wait_are_stopped():
    w = world()

    def spawn():
        w.start(spawn())
        yield

    with pytest.raises(RecursionError, match="yield before"):
        w.start(spawn())
    with pytest.raises(RuntimeError, match="without waiting"):
        w.start(0 for _ in itertools.count())


def test_an_error_names_its_frame_and_the_other_tasks_go_on():
    w, log = world(), []

    def faulty():
        yield 3
        raise KeyError("oops")

    w.start(faulty())
    w.start(ticker(log, "a"))
    with pytest.raises(KeyError, match="in frame 2"):
        run(w, 3)
    run(w, 2)
    assert (w.frame, len(log)) == (4, 5)


def test_entrance_glides_and_only_then_shoots():
    w = cf.load("entrance").world(invincible=True)
    fired = [run(w, 1).engine.bullets.issued for _ in range(120)]
    assert w.enemies[0].position == (192, 320)
    fired += [run(w, 1).engine.bullets.issued for _ in range(120)]
    shots = np.flatnonzero(np.diff([0, *fired])).tolist()
    assert shots == [120, 125, 130, 135, 140, 180, 185, 190, 195, 200]
    assert w.enemies[0].x != 192
