"""Get every kernel ready before play. On a first start, two other processes compile them."""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable

from curtainfire.sim.core.cues import Cue
from curtainfire.sim.world import World

from ..paint.atlas import Atlas
from ..paint.cpu import CpuPainter
from ..paint.drawlist import DrawList
from .scene import Scene

HALVES = (
    "from curtainfire.sim.warmup import warm_up; warm_up()",
    f"from {__name__} import warm_up; warm_up()",
)
"""They take about equally long."""


def rehearsal(atlas: Atlas) -> DrawList:
    """A draw list whose making runs every kernel of a scene, so that none compiles in play."""
    scene, w = Scene(atlas), World(capacity=16)
    w.beam(0, w.enemy((0, 0), 1))
    w.fire(0, w.player, 1)
    w.hazards()
    w.engine.rules.cues.append(Cue("miss", 0, 0))
    w.engine.player.bombing = 1
    scene.hitboxes = True
    return scene.compose(w)


def warm_up() -> None:
    """The kernels that draw and paint, and the autopilot's."""
    from curtainfire.sim.pilot import bot

    atlas = Atlas()
    painter = CpuPainter(atlas)
    # An empty world first, while the other half compiles the kernels that fire.
    painter.paint(Scene(atlas).compose(World(capacity=16)), (8, 8))
    painter.paint(rehearsal(atlas), (8, 8))
    bot.warm_up()


def compile_in_background() -> Callable[[], bool]:
    """Start to fill the cache on disk. Gives a function that says whether that is over.

    Their failure needs no report: this process compiles whatever is missing, and meets it too.
    """
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    quiet = subprocess.DEVNULL
    workers = [
        subprocess.Popen(
            [sys.executable, "-P", "-c", f"import gc; gc.set_threshold(200_000); {half}"],
            env=environment, stdin=quiet, stdout=quiet, stderr=quiet,
        )
        for half in HALVES
    ]  # fmt: skip
    for worker in workers:
        atexit.register(worker.kill)
    return lambda: all(worker.poll() is not None for worker in workers)
