"""The backdrop of the Empress's cards: the scales of a moth's wing close over the marsh."""

import numpy as np

import curtainfire as cf

TILE = 128


def scales() -> np.ndarray:
    """A tile of overlapping discs, each ribbed with rings."""
    y, x = (np.indices((TILE // 2, TILE)) + 0.5) / (TILE / 2)
    away = np.zeros_like(x)
    for row in range(4):  # each row covers the one above it
        out = np.hypot((x + row) % 2 - 1, y - row / 2)
        away = np.where(out < 1, out, away)
    light = away**2 * (0.6 - 0.4 * cf.cos(1440 * away))
    return np.asarray((9, 5, 16) + light[..., None] * (27, 10, 30), np.uint8)


WING = cf.layer(scales(), scroll=-0.3, width=192)
