"""The arena: all that a pool knows of its world."""

import struct

import numpy as np

from .catalog import Looks
from .kernel import Doubles
from .stopwatch import Stopwatch

RULES_VERSION = 2
"""Goes up when the same stage and controls could play out differently."""
HIT_RADIUS = 2.0
GRAZE_RADIUS = 20.0

WIDTH, HEIGHT, MARGIN, PLAYER_X, PLAYER_Y, MOVED_X, MOVED_Y, PLAYER_RADIUS, SWEPT = range(9)
"""The places in `Arena.numbers`. MOVED is the player's move in this frame. SWEPT is 1 if a hit
follows the moves of both parties, and 0 under version 1 of the rules, which followed one."""
_pack_four = struct.Struct("4d").pack_into


class Arena:
    def __init__(
        self, size: tuple[float, float], margin: float, seed: int, rules_version: int, threads: int
    ) -> None:
        self.size, self.margin, self.seed, self.rules_version = size, margin, seed, rules_version
        self.threads = threads
        self.frame = 0
        """Frames finished."""
        self.looks = Looks()
        self.stopwatch = Stopwatch()
        self.player_at = 0.0, 0.0
        """Where the player is, or was last."""
        self.numbers: Doubles = np.array(
            [*size, margin, np.inf, np.inf, 0, 0, HIT_RADIUS, rules_version > 1]
        )
        """What kernels take as `arena`. An absent player is infinitely far away."""
        self._bytes = self.numbers.data

    def show_player(self, x: float, y: float, moved_x: float, moved_y: float) -> None:
        """Tell the kernels where the player is, and how it has moved."""
        _pack_four(self._bytes, 8 * PLAYER_X, x, y, moved_x, moved_y)
