"""The scenes that the scripts share: that of storm.c, and bullets all over a large field."""

import math
from collections.abc import Iterator
from itertools import cycle, repeat
from typing import Any

import harness
import numpy as np
from PIL import Image

import curtainfire as cf
from curtainfire.render import art
from curtainfire.sim.core.looks import LOOKS

FIELD = 1440, 1080
RING, WARM_UP, FRAMES, LIFE = 50, 400, 300, 300
WIDTH, HEIGHT, MARGIN = 384, 448, 32
RADIUS, LIMIT = 3, 3
KINDS = ((0.0, 0.0), (0.01, 0.0), (0.0, 0.4))
"""Accel and turn of the straight, the accelerating and the curving rings."""

Ring = tuple[float, float, float, float, float, float]
"""x, y, speed, first angle, accel and turn."""


def rings(straight: bool = False) -> Iterator[Ring]:
    """The rings that storm.c fires, in its order: this is drand48, from the C library's seed."""
    state = 0
    for accel, turn in cycle(KINDS[:1] if straight else KINDS):
        draws = []
        for low, high in ((64, 320), (200, 400), (1, 2), (0, 360)):
            state = (state * 0x5DEECE66D + 11) % 2**48
            draws.append(low + (high - low) * state / 2**48)
        yield draws[0], draws[1], draws[2], draws[3], accel, turn


def plan(per_frame: int, straight: bool = False) -> list[list[Ring]]:
    """The rings of each frame of a run. The random numbers are drawn before the clock starts."""
    source = rings(straight)
    return [[next(source) for _ in range(per_frame)] for _ in range(WARM_UP + FRAMES)]


def storm(w: cf.World, frames: list[list[Ring]]) -> cf.Script:
    for frame in cycle(frames):
        yield
        for x, y, speed, angle, accel, turn in frame:
            w.fire(
                cf.ring(RING, angle), (x, y), speed,
                accel=accel, limit=LIMIT, turn=turn, life=LIFE, radius=RADIUS,
            )  # fmt: skip


def storm_world(
    per_frame: int, straight: bool = False, capacity: int | None = None, threads: int | None = 1
) -> cf.World:
    """The scene, warmed up."""
    w = cf.World(
        capacity=capacity or max(262_144, per_frame * 10_000), invincible=True, threads=threads
    )
    w.start(storm(w, plan(per_frame, straight)))
    for _ in range(WARM_UP):
        w.step()
    return w


def measure(w: cf.World, frames: int = FRAMES) -> harness.Run:
    return harness.play(w, repeat(cf.Controls()), frames)


@cf.behavior(state={"heat": 0.0})
def well(b: cf.Bullet, x: float, y: float) -> None:
    dx, dy = x - b.x, y - b.y
    r2 = dx * dx + dy * dy + 400
    pull = 3 / (r2 * math.sqrt(r2))
    b.vx += pull * dx
    b.vy += pull * dy
    if r2 < 5000:
        b.heat += 1
        b.color = cf.hue(60 - b.heat)


def scattered(count: int, look: cf.LookName, threads: int | None = None, **more: Any) -> cf.World:
    """Bullets all over the field, in every heading and colour. They circle, and so stay on it."""
    w = cf.World(size=FIELD, capacity=count, invincible=True, threads=threads)
    x, y, angle, hue = w.rng.random((4, count)) * [[FIELD[0]], [FIELD[1]], [360], [360]]
    w.fire(angle, (x, y), 0.1, turn=0.5, look=look, color=cf.hue(hue), **more)
    for _ in range(10):
        w.step()
    return w


def bullet_image(look: str) -> Image.Image:
    """A look's picture at its own size, for a peer to draw."""
    red, green, blue, tint, alpha = art.paint(look)
    pixels = np.dstack([red + tint, green, blue, alpha]).clip(0, 1) * 255
    side = int(next(it.width for it in LOOKS if it.name == look))
    return Image.fromarray(pixels.astype(np.uint8)).resize((side, side))
