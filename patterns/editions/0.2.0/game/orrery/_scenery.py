"""The Orrery's backdrop: dark bronze, engraved with rings that overlap."""

import numpy as np

import curtainfire as cf


def watch_case() -> cf.Layer:
    x, y = np.meshgrid(*[np.arange(192.0)] * 2)
    light = np.ones_like(x)
    for shift in (0, 96):
        radius = np.sqrt(((x + shift) % 192 - 96) ** 2 + ((y + shift) % 192 - 96) ** 2)
        light += 1.4 * np.maximum(cf.cos(15 * radius) - 0.6, 0) * np.clip((102 - radius) / 2, 0, 1)
    tile = (light[..., None] * (20, 8, 8)).astype(np.uint8)
    return cf.layer(tile, scroll=0.4, width=360)


WATCH_CASE = watch_case()
