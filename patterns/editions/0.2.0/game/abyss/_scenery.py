"""The Siren's backdrop: dim waves of sound, which rise through violet water."""

import numpy as np

import curtainfire as cf


def song() -> cf.Layer:
    x, y = np.meshgrid(*[np.arange(192) * 360 / 192] * 2)
    waves = sum(np.maximum(cf.cos(2 * y + way * 110 * cf.sin(x)) - 0.9, 0) for way in (1, -1))
    light = 0.8 + 0.2 * cf.cos(y) + 6 * waves
    tile = (light[..., None] * (13, 7, 28)).astype(np.uint8)
    return cf.layer(tile, scroll=-0.6, width=320)


SONG = song()
