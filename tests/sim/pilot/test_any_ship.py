"""The search and the bot with ships of other speeds and sizes."""

import numpy as np
import pytest

import curtainfire as cf
from curtainfire.sim.pilot.bitmaps import Lattice
from curtainfire.sim.pilot.gait import Gait
from curtainfire.sim.pilot.search import Search
from curtainfire.sim.pilot.still import safe_spot
from curtainfire.sim.pilot.trial import Trial


def wall(gap, speed=2):
    """A row of dots comes down, with one gap that is 120 px to the right of the ship."""

    @cf.stage
    def falling(w):
        x = [*range(312 - gap // 2, -9, -2), *range(312 + gap // 2, 392, 2)]
        w.fire(cf.Formation.of(x, 0, -90, 1), (0, 200), speed, look="dot")

    return falling


def way(stage, **ship):
    trial = Trial(lambda: stage, 400, {"ship": cf.Ship("Test", **ship)})
    return Search(trial, budget=12).run().world


@pytest.mark.parametrize(
    ("speed", "focus_speed"), [(4, 2), (4.5, 2), (5, 1.7), (3, 3), (2, 4), (6, 0.5), (15, 7.5)]
)
def test_any_speeds_find_the_gap(speed, focus_speed):
    w = way(wall(20), speed=speed, focus_speed=focus_speed, margin=10)
    assert w.done and w.player.hits == 0


def test_only_a_ship_that_is_quick_enough_gets_there():
    assert way(wall(20, speed=8), speed=9, focus_speed=3) and not way(wall(20, speed=8))


def test_only_a_ship_that_is_small_enough_gets_through():
    assert way(wall(10), radius=0.5) and not way(wall(10), radius=4)


def test_a_safe_spot_fits_the_ship():
    def spot(radius):
        return safe_spot(Trial(lambda: wall(10), 400, {"ship": cf.Ship("Test", radius=radius)}))

    assert spot(1)[0] == pytest.approx(312, abs=2)
    assert spot(4) is None or spot(4)[1] > 200


def test_a_thin_hazard_is_charted_too_wide_to_jump():
    """The ship's hitbox clears it at both 96 and 104, and would hit it in between."""
    lattice = Lattice.through((0, 0), (0, 0), (200, 8), 8.0)
    free = lattice.square(0, 0, 200)
    lattice.erase(free, np.array([[100.0, 0, 100, 0, 1]]), Gait(8.0, 1, 2, 2.0), 0.0)
    assert [lattice.holds(free, x, 0) for x in (88, 96, 104, 112)] == [True, False, False, True]
