"""A card's end and a time limit reach every task that began inside them."""

import pytest
from support import run, world

import curtainfire as cf


def sleep():
    yield 10**6


@pytest.mark.parametrize("limit", ["card", "frames", "frames in a card"])
def test_no_owner_lets_a_task_escape_but_the_world(limit):
    def start_some(depth):
        for owner in (None, boss, bullets, sleeper):
            inside.append(w.start(start_some(depth - 1) if depth else sleep(), owner))
        inside.append(w.start(sleep(), boss, frames=10**5))
        free.append(w.start(sleep(), w))
        yield 10**6

    def limited():
        yield w.start(start_some(1), frames=10**5 if "card" in limit else 6)

    w, inside, free = world(), [], []
    boss, sleeper = w.enemy((99, 300), None), w.start(sleep())
    bullets = w.fire(0, boss, 0)
    attack = start_some(1) if limit == "card" else limited()
    w.start(attack if limit == "frames" else w.card(boss, attack, name="A", hp=9, seconds=0.1))
    assert run(w, 4) and not any(task.done for task in inside)
    assert run(w, 3) and all(task.done for task in inside)
    assert not any(task.done for task in [sleeper, *free])


@cf.stage(backdrop="marsh")
def inner(w):
    yield 5


def test_a_stage_inside_a_stage_has_its_backdrop_until_it_ends_or_is_cut_short():
    w = world()
    for frames, lasts in ((None, 5), (2, 2)):
        w.start(inner(w), frames=frames)
        assert run(w, lasts - 1).backdrop == "marsh" and run(w, 1).backdrop == "night"


def test_a_stage_for_another_field_is_refused_by_name():
    with pytest.raises(ValueError, match=r"needs size=\(640"):
        cf.stage(size=(640, 480))(inner.script)(world())
