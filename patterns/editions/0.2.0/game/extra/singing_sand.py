import itertools
import math
from typing import Any

import numpy as np

import curtainfire as cf

CENTRE = 720, 700
GRAINS, SETTLES, RINGS = 100_000, 100, 190
"""The sand; the frames for which a note throws it about; and those for which its figure stands."""


@cf.card(
    "Echo Sign: The Singing Sand",
    hp=1900, seconds=30, bonus=600_000, boss="peacock", size=(1440, 1080), backdrop="dark",
)  # fmt: skip
def singing_sand(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Each note draws a line of sand through you. In the air it is harmless; settled, a wall."""
    w.music("swarm")
    yield boss.move_to(CENTRE, 30)
    sand = w.bullets
    for k in itertools.count():
        waves, way = (4, 5, 6, 3, 5, 6)[k % 6], (-1, 1)[k % 2]
        spent = cf.progress(w)
        pitch = pitch_through(w.player, waves, w.by_difficulty(1.15, 1.4, 1.65, 1.87))
        turn = way * w.by_difficulty(0.025, 0.04, 0.052, 0.065) * (1 + 0.6 * spent)
        note = dance(waves, pitch, turn, w.frame + SETTLES, (5, 205, 310, 225, 345, 270)[k % 6])
        if len(sand) < 0.97 * GRAINS:
            sand.cancel()
            places = w.rng.uniform(0, w.width, GRAINS), w.rng.uniform(0, w.height, GRAINS)
            sand = w.fire(0, places, 0, look="dot", size=0.45, edge="keep", life=1900)
        sand.set(behavior=note)
        w.sound("beam")
        w.camera.shake(4, 16)
        yield SETTLES - 40
        for _ in range(2):
            ring = cf.ring(round(w.by_difficulty(16, 30, 44, 58) * (1 + spent)))
            w.fire(ring, boss, 3.4, aim=True, look="ball", color="white")
            yield (RINGS + 40) // 2


def pitch_through(player: cf.Player, waves: int, about: float) -> float:
    """A pitch near `about` whose figure passes through the player."""
    pitches = about * np.linspace(0.8, 1.25, 200)
    height = plate(player.x - CENTRE[0], player.y - CENTRE[1], waves, pitches, 0)[0]
    return float(pitches[np.abs(height).argmin()])


def plate(x: float, y: float, waves: int, pitch: Any, turned: float) -> tuple[Any, Any, Any]:
    """How far the plate swings at a point, and its slope along x and y."""
    # Written out, since a behavior with a loop in it runs one bullet at a time.
    x, y, apart = pitch * x, pitch * y, 180 / waves
    a, b, c = wave(x, y, turned, 1), wave(x, y, turned + apart, 1), wave(x, y, turned - apart, 1)
    d, e = wave(x, y, turned + 2 * apart, waves > 3), wave(x, y, turned - 2 * apart, waves > 4)
    f = wave(x, y, turned + 3 * apart, waves > 5)
    return (
        a[0] + b[0] + c[0] + d[0] + e[0] + f[0] - 0.15,
        (a[1] + b[1] + c[1] + d[1] + e[1] + f[1]) * pitch,
        (a[2] + b[2] + c[2] + d[2] + e[2] + f[2]) * pitch,
    )


def wave(x: Any, y: Any, angle: float, loud: float) -> tuple[Any, Any, Any]:
    cos, sin = cf.cos(angle), cf.sin(angle)
    slope = -loud * cf.sin(x * cos + y * sin) * (math.pi / 180)
    return loud * cf.cos(x * cos + y * sin), slope * cos, slope * sin


@cf.behavior
def dance(b: cf.Bullet, waves: int, pitch: float, turn: float, settled: int, hue: float) -> None:
    x, y, since = b.x - CENTRE[0], b.y - CENTRE[1], b.frame - settled
    height, slope_x, slope_y = plate(x, y, waves, pitch, turn * max(since, 0))
    steep = slope_x * slope_x + slope_y * slope_y + 0.00002
    off = abs(height) / math.sqrt(steep)
    # One grain in three is light, and never settles.
    grain = 0.618034 * b.index - math.floor(0.618034 * b.index)
    light = grain > 0.62
    pull = min(0.1, 3 / (off + 1)) * (0.16 if light else 1) * height / steep
    shake = (9 if light else 3.4) + max(-since - 70, 0)
    b.x = abs(1440 - abs(1440 - b.x + pull * slope_x - shake * (b.random() - 0.5)))
    b.y = abs(1080 - abs(1080 - b.y + pull * slope_y - shake * (b.random() - 0.5)))
    b.harmless = since < 0 or off > 5 or light
    b.alpha = 0.25 if b.harmless else 1
    glint = hue + 0.1 * math.sqrt(x * x + y * y) + 60 * grain - 60
    b.color = cf.hue(glint if since >= 0 else 235)
