"""Gait: a ship's moves, counted in the cells of the lattice that the autopilot plans on."""

from typing import NamedTuple

from ..actors.player import PlayerState

MOST_CELLS = 6
"""No move is longer."""
USUAL_CELL = 2.0


class Gait(NamedTuple):
    """A ship whose speeds are whole cells stays on the lattice. Any other is within half a cell."""

    cell: float
    """In pixels."""
    slow: int
    fast: int
    radius: float
    """Of the ship's hitbox."""

    @staticmethod
    def of(player: PlayerState) -> "Gait":
        slow, fast = sorted((player.focus_speed, player.speed))
        cell = slow
        if slow < max(USUAL_CELL / 2, fast / MOST_CELLS):  # such cells would show too little
            cell = fast / min(max(round(fast / USUAL_CELL), 1), MOST_CELLS)
        # Plans never count on more speed than there is.
        return Gait(cell, int(slow / cell + 1e-9), int(fast / cell + 1e-9), player.radius)
