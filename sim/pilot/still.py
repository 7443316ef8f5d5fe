"""Look for a safe spot: a place where a player survives without moving at all."""

import math
from collections.abc import Callable

import numpy as np

from ..core.controls import Controls
from ..world import World
from .bitmaps import Bits, Lattice, Point
from .gait import Gait
from .sweeps import Sweeps
from .trial import Trial

PLACES = 225
"""At most so many are tried along the longer side of the field."""
CANDIDATES = 6
"""Aimed patterns differ for each spot, so the most promising are each played for real."""


def safe_spot(
    trial: Trial, on_progress: Callable[[int], None] = lambda frame: None
) -> Point | None:
    """A place to start at and never leave, proved by a run with no hit. None proves nothing."""
    w = trial.world()
    if (untouched := _untouched(trial, w, on_progress)) is None:
        return w.engine.player.home
    return next((at for at in _spread_out(*untouched) if _survives(trial, at, on_progress)), None)


def _untouched(
    trial: Trial, w: World, on_progress: Callable[[int], None]
) -> tuple[Lattice, Bits] | None:
    """The places that nothing reached while the player stood at home, or None if that was one."""
    player, step = w.engine.player, float(math.ceil(max(w.size) / PLACES))
    lattice = Lattice.through(player.low, player.low, player.high, step)
    still = Gait(step, 0, 0, player.radius)
    free, sweeps = lattice.square(0, 0, max(w.size)), Sweeps()
    field = w.engine.pools, w.width / 2, w.height / 2, max(w.size) / 2 + player.radius + 2
    w.engine.on_moved.append(lambda: lattice.erase(free, sweeps.gather(*field), still, 0.0))
    controls = Controls(focus=True, shoot=trial.shoot)
    while not trial.over(w) and (free.any() or not w.player.hits):
        w.step(controls)
        on_progress(w.frame)
    return (lattice, free) if w.player.hits else None


def _spread_out(lattice: Lattice, free: Bits) -> list[Point]:
    """The free place nearest the bottom centre, then each time the farthest from those before."""
    cells = np.unpackbits(free.astype("<u8").view(np.uint8), axis=1, bitorder="little")
    rows, columns = np.nonzero(cells)
    spots: list[Point] = []
    merit = -np.hypot(columns - lattice.columns / 2, rows)
    for _ in range(min(CANDIDATES, len(rows))):
        best = merit.argmax()
        away = np.hypot(columns - columns[best], rows - rows[best])
        merit = np.minimum(merit, away) if spots else away
        x, y = columns[best] * lattice.step, rows[best] * lattice.step
        spots.append((float(lattice.left + x), float(lattice.bottom + y)))
    return spots


def _survives(trial: Trial, spot: Point, on_progress: Callable[[int], None]) -> bool:
    w, controls = trial.world(player_at=spot), Controls(focus=True, shoot=trial.shoot)
    while not (trial.over(w) or w.player.hits):
        w.step(controls)
        on_progress(w.frame)
    return not w.player.hits
