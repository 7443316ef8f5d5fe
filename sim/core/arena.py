"""The record of a frame that kernels share: the field, and where the player is."""

import numpy as np

from .kernel import Doubles

HIT_RADIUS = 2.0
GRAZE_RADIUS = 20.0

WIDTH, HEIGHT, MARGIN, PLAYER_X, PLAYER_Y = range(5)


def new_arena(width: float, height: float, margin: float) -> Doubles:
    """An arena with no player in it: nothing comes near one who is infinitely far away."""
    return np.array([width, height, margin, np.inf, np.inf])
