"""The scene of storm.c, for every script to share."""

from collections.abc import Iterator
from itertools import cycle, repeat

import harness

import curtainfire as cf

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


def storm_world(per_frame: int, straight: bool = False, capacity: int | None = None) -> cf.World:
    """The scene, warmed up."""
    w = cf.World(capacity=capacity or max(262_144, per_frame * 10_000), invincible=True)
    w.start(storm(w, plan(per_frame, straight)))
    for _ in range(WARM_UP):
        w.step()
    return w


def measure(w: cf.World, frames: int = FRAMES) -> harness.Run:
    return harness.play(w, repeat(cf.Controls()), frames)
