"""Several waits or time limits that end together."""

from itertools import permutations

import pytest
from support import run, world

import curtainfire as cf


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_all_of_waits_for_the_last_of_three(order):
    w, events = world(), [cf.Event() for _ in range(3)]
    task = w.start(wait for wait in [cf.all_of(*events)])
    done = []
    for k in order:
        events[k].set()
        run(w, 2)
        done.append(task.done)
    assert done == [False, False, True]


def test_time_limits_that_run_out_together_end_their_tasks_in_starting_order():
    w, log = world(), []

    def sleeper(name):
        try:
            yield 100
        finally:
            log.append(name)

    for name in "abc":
        w.start(sleeper(name), frames=5)
    run(w, 10)
    assert log == ["a", "b", "c"]
