import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

import curtainfire as cf

Doubles = NDArray[np.float64]

CORE = CORE_X, CORE_Y = 720, 660
BATCHES, BATCH = 64, 8192
"""So many of dust and as many of stars, a batch in each frame: 1,048,576 in all."""
SPIN, TILT, UNFOLDS, KNOTS = -0.11, 0.8, 170, 3
RIPPLES = (43, 31), (-17, 67), (29, -37), (21, 13), (-6, 33), (13, -17), (8, 7), (-3, 13)
"""How many times each repeats from the core to the rim, and round the disc."""
NOVA, GATHERS = 170, 70
"""The frames from one nova to the next, and those for which it first draws the dust in."""
BELOW = 4096
"""An enemy tells the dust where the nova is. It keeps so far below that, where it stops no shot."""


@cf.card(
    "Last Word: A Million Suns",
    hp=2800, seconds=40, bonus=2_000_000, boss="peacock", size=(1440, 1080), backdrop="dark",
    capacity=1_100_000,
)  # fmt: skip
def galaxy(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fly the dark lanes between the arms. Wherever you are, the dust gathers into a nova."""
    w.music("swarm")
    yield boss.move_to(CORE, 30)
    nova = w.enemy((CORE_X, CORE_Y - BELOW), None)
    arms = w.by_difficulty(4, 5, 6, 7)
    drifting = drift(nova, w.frame)
    streaming = stream(w.frame + BATCHES, w.by_difficulty(0.6, 1.0, 1.35, 1.5) / 1700)
    for batch in range(BATCHES):
        dust(w, batch, arms, drifting)
        yield
    for batch in range(BATCHES):
        stars(w, batch, arms, streaming)
        yield
    yield 2 * (NOVA - BATCHES)
    while True:
        nova.move_to((w.player.x, w.player.y - BELOW), 0)
        rays = cf.ring(round(w.by_difficulty(4, 7, 10, 13) * (1 + cf.progress(w))), w.frame)
        w.fire(rays.offset(6), w.player, 0.3, accel=0.03, limit=2.4, delay=GATHERS,
               look="star", size=1.6, color="yellow")  # fmt: skip
        yield NOVA


def dust(w: cf.World, batch: int, arms: int, motion: Any) -> None:
    """A ring of the disc's faint, harmless light. It is too blue to add up to a star's white."""
    arm, along, across = evenly(batch, arms)
    out = 0.92 * (batch + along) / BATCHES
    aside = 180 * across * (0.35 + 0.65 * across * across)
    out, around = curdle(w, out, (360 * arm + aside) / arms, blur=0.13)
    far, angle = spiral(out, around)
    warm = np.clip(1.6 - 3.8 * out, 0, 1)
    red, green = 25 + 95 * np.abs(across), 50 - 30 * np.abs(across)
    w.fire(
        0, CORE, np.zeros(BATCH), look="dot", size=0.55, glow=True, harmless=True, bombproof=True,
        color=cf.rgb(red + warm * (255 - red), green + 70 * warm, 255 - 225 * warm),
        alpha=0.07 + 0.25 * out * out, edge="keep", life=2500, behavior=motion, tag="dust",
        data={"east": far * cf.cos(angle), "north": far * cf.sin(angle)},
    )  # fmt: skip


def stars(w: cf.World, batch: int, arms: int, motion: Any) -> None:
    """Each arm is a row of bright clouds, with smaller knots of stars in the lane beside it."""
    arm, along, across = evenly(batch, arms)
    cloud, along = np.divmod(6 * along, 1)
    if batch < 0.8 * BATCHES:
        out = (cloud + 0.37 * arm + w.by_difficulty(0.72, 0.78, 0.78, 0.78) * along) / 6
        aside = 13 * across * cf.sin(180 * along) + 14 * along - 7
    else:
        knot, along = np.divmod(KNOTS * along, 1)
        out = (cloud + 0.37 * arm + (knot + 0.36 * along) / KNOTS) / 6
        aside = (180 + 62 * cf.sin(137 * (KNOTS * cloud + knot) + 90 * arm)) / arms
        aside += 2.4 * across * cf.sin(180 * along)
    out, around = curdle(w, out, 360 * arm / arms + aside, blur=0.06)
    blush = np.maximum(cf.sin(1440 * out + 3 * around) * cf.sin(5 * around + 720 * out), 0)
    w.fire(
        0, CORE, np.zeros(BATCH), look="dot", size=0.55, glow=True, bombproof=True, edge="keep",
        life=2500, behavior=motion,
        data={"out": out % 1, "around": around, "tint": 208 + 14 * across + 130 * blush},
    )  # fmt: skip


def evenly(batch: int, arms: int) -> tuple[NDArray[np.int64], Doubles, Doubles]:
    """An arm, and places along and across it. Steps of these lengths fill it better than chance."""
    step, arm = np.divmod(batch * BATCH + np.arange(BATCH), arms)
    return arm, step * 0.7548776662 % 1, step * 0.5698402910 % 1 * 2 - 1


def curdle(w: cf.World, out: Doubles, around: Doubles, blur: float) -> tuple[Doubles, Doubles]:
    """Ripples, from fine to coarse, press an even mist into threads and knots."""
    for outwards, round_ in RIPPLES:
        push = 0.1 * cf.sin(360 * outwards * out + round_ * (around + 180 * out))
        push /= outwards * outwards + round_ * round_ / 4
        out, around = out + push * outwards, around + push * round_ * 90
    jitter = w.rng.uniform(-blur, blur, (2, BATCH))
    return out + 0.016 * jitter[0], around + 3 * jitter[1]


def spiral(out: Any, around: Any) -> tuple[Any, Any]:
    """The radius and the angle of a place in the disc, where `out` is 1 at the rim."""
    return 50 + out * (320 + 740 * out), around + out * (400 - 168 * out)


@cf.behavior(state={"east": 0.0, "north": 0.0})
def drift(b: cf.Bullet, nova: cf.Enemy, began: float) -> None:
    cos, sin = cf.cos(SPIN * b.frame), cf.sin(SPIN * b.frame)
    x, y = CORE_X + b.east * cos - b.north * sin, CORE_Y + TILT * (b.east * sin + b.north * cos)
    time = b.frame - began
    front = 7 * abs(time - NOVA * math.floor(time / NOVA) - GATHERS)
    dx, dy = x - nova.x, y - BELOW - nova.y
    wave = max(1 - abs(dx * dx + dy * dy - front * front) / (130 * front + 900), 0)
    push = 0.3 * wave * max(1 - front * (1 / 490), 0)
    b.x, b.y = x + push * dx, y + push * dy


@cf.behavior(state={"out": 0.0, "around": 0.0, "tint": 0.0})
def stream(b: cf.Bullet, began: float, pace: float) -> None:
    time = b.frame - began
    laps = b.out + pace * time
    out = laps - math.floor(laps)
    folded = max(1 - time * (1 / UNFOLDS), 0) ** 2
    far, angle = spiral(out, b.around + SPIN * b.frame + 200 * folded)
    b.x = CORE_X + far * (1 - folded) * cf.cos(angle)
    b.y = CORE_Y + far * (1 - folded) * TILT * cf.sin(angle)
    # The outer stars are faint until they come round again, so that none lights up under the ship.
    lit = b.out < 0.58 or laps >= 1
    b.harmless = not lit or folded > 0.04
    b.alpha = 0.05 + 1.2 * out * out if lit else 0.025
    b.color = cf.hue(b.tint + (395 - b.tint) * min(max(1.9 - 4.2 * out, 0), 1))
