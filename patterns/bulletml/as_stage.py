"""A BulletML file as a stage of its own."""

from collections.abc import Callable
from pathlib import Path

from curtainfire.sim.stage import Stage
from curtainfire.sim.tasks.scripts import Script
from curtainfire.sim.world import World

from .compiler import read
from .script import RANKS, home

REST = 60
"""It plays again after this many frames with nothing fired, if no bullet's script is running."""
LONGEST_REST = 240
"""After this many, it plays again in any case."""


def barrage_stage(path: Path) -> Stage:
    """A boss that cannot be hurt plays the file, as it is now, over and over."""
    program = read(path)

    def barrage(w: World) -> Script:
        from .machine import Barrage, Machine

        boss, machine = w.enemy(home(w), None, look="drone"), w.engine.extension(Machine)
        while True:
            yield from machine.play(Barrage(program), boss, w.by_difficulty(*RANKS), None)
            yield from _rest(w, machine.busy)
            if boss.position != home(w):  # the barrage has moved it
                yield boss.move_to(home(w), REST)

    title = path.stem.replace("_", " ")
    return Stage(path.stem, title[:1].upper() + title[1:], barrage, program.about)


def _rest(w: World, busy: Callable[[], bool]) -> Script:
    """Wait until the bullets have stopped firing."""
    quiet, pool = 0, w.engine.bullets
    while quiet < LONGEST_REST and (not quiet or quiet % REST or busy()):
        fired = pool.issued + pool.dropped
        yield
        quiet = quiet + 1 if fired == pool.issued + pool.dropped else 0
