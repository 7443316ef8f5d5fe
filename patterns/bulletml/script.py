"""Play a BulletML file from a script. The compiler and the kernels are imported on first use."""

import os
import sys
from functools import cache
from pathlib import Path

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.core import checks, colors
from curtainfire.sim.core.checks import Point
from curtainfire.sim.core.colors import Color
from curtainfire.sim.core.looks import Look, LookName
from curtainfire.sim.tasks.scripts import Script
from curtainfire.sim.world import World

from ..stage_files import StageFiles

RANKS = (0.25, 0.5, 0.75, 1.0)
"""`$rank` at each difficulty."""


def bulletml(
    w: World,
    path: str | os.PathLike[str],
    at: Point | None = None,
    rank: float | None = None,
    *,
    rand: float | None = None,
    look: LookName | Look | None = None,
    color: Color | None = None,
) -> Script:
    """A script that plays a BulletML file once, from a point or an enemy.

    A relative path is looked for beside the calling file first. `rank` is `$rank`, by default from
    the difficulty, and `rand` fixes `$rand`. `look` and `color` replace those of every bullet.
    The script ends with the file's top actions, or its enemy. The bullets' own scripts go on.
    """
    from .compiler import read
    from .machine import Barrage, Machine

    if not isinstance(w, World):
        raise TypeError(f"w must be the world, not {w!r}; write cf.bulletml(w, path)")
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be the path of a BulletML file, not {path!r}")
    emitter = at if isinstance(at, Enemy) else home(w) if at is None else checks.point("at", at)
    checks.ours("at", at, w)
    rank = w.by_difficulty(*RANKS) if rank is None else checks.number("rank", rank)
    rand = None if rand is None else checks.number("rand", rand, 0, 1)
    paint = None if color is None else colors.color("color", color)
    caller = sys._getframe(1)
    file = _found(path if isinstance(path, Path) else Path(path), caller.f_globals.get("__file__"))
    if (files := StageFiles.of(caller)) is not None:
        files.add(file.resolve())
    program = read(file)
    barrage = Barrage(program, None if look is None else w.engine.arena.looks.row(look), paint)
    script = w.engine.extension(Machine).play(barrage, emitter, rank, rand)
    script.__name__ = "bulletml"  # type: ignore[attr-defined]
    return script


def home(w: World) -> tuple[float, float]:
    """Where barrages expect their emitter: three quarters of the way up."""
    return w.width / 2, w.height * 0.75


@cache
def warm_up() -> None:
    """Run BulletML's kernels once, so that none compiles in the middle of play."""
    from .compiler import compile_document
    from .machine import Barrage, Machine

    source = b'<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>'
    w = World(capacity=16)
    barrage = Barrage(compile_document("", source))
    w.start(w.engine.extension(Machine).play(barrage, home(w), 0.0, 0.0))
    w.step()
    w.digest()


def _found(path: Path, caller: str | None) -> Path:
    if path.is_absolute() or caller is None:
        return path
    beside = Path(caller).parent / path
    return path if path.exists() and not beside.exists() else beside
