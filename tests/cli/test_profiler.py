"""The profiler's sums, from made-up times."""

from support import world

from curtainfire.cli.profiler import Profiler


def test_scripts_come_costliest_first_without_the_tasks_that_they_started():
    w = world()
    profiler = Profiler(w, None)
    [tell] = w.engine.arena.stopwatch.listeners

    def step():
        tell("task", "sibling", 0, 2)
        tell("task", "child", 3, 8)
        tell("task", "parent", 2.5, 8.5)
        tell("phase", "run tasks", 0, 9)

    profiler.frame(step)
    totals = [(it["name"], it["total_ms"]) for it in profiler.report()["scripts"]]
    assert totals == [("child", 5000), ("sibling", 2000), ("parent", 1000)]
