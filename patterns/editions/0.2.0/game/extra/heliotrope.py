import itertools

import numpy as np

import curtainfire as cf

FORKS, SAP = 8, 32_000
GROWS, STANDS, FALLS = 200, 70, 90
"""The frames of a tree's life."""
FORK_AGES = (22, 56, 88, 116, 140, 160, 176, 189)
SEEDS = cf.stroke([-30, 0, -30], [-40, 0, 40], gap=12.5)
"""A V for whoever waits for a lucky fork. It is too broad for a tap."""


@cf.card(
    "Root Sign: The Forest Wants the Light",
    hp=1900, seconds=30, bonus=600_000, boss="peacock", size=(1440, 1080), backdrop="marsh",
)  # fmt: skip
def heliotrope(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Trees grow towards you. Lead one aside, and slip into a fork as its boughs part."""
    w.music("swarm")
    for k in itertools.count():
        root = ((720, 1080), (0, 820), (1440, 820), (300, 1080), (1140, 1080))[k % 5]
        plant(w, root, hue=(330, 45, 5, 300, 25)[k % 5])
        w.fire(SEEDS, boss, 5, aim=True, look="petal", size=1.5, color="yellow")
        haste = 1 - 0.3 * cf.progress(w)
        frames = round(w.by_difficulty(255, 200, 165, 120) * haste)
        yield boss.move_to((720 + w.rng.uniform(-160, 160), 830), frames)


def plant(w: cf.World, root: tuple[float, float], hue: float) -> None:
    """All the sap sets out together. Each drop takes its own turns, and stops at its own age."""
    dx, dy = w.player.x - root[0], w.player.y - root[1]
    pace = max(np.sqrt(dx * dx + dy * dy), 500) * 1.3 / GROWS
    heading = cf.atan2(dy, dx)
    blossom = np.arange(SAP) > 0.65 * SAP
    stops = np.where(blossom, GROWS, GROWS * w.rng.random(SAP) ** 0.7)
    girth = w.rng.uniform(-1, 1, SAP)
    aside = 13 * girth * (1 - stops / GROWS) ** 2
    places = root[0] - aside * cf.sin(heading), root[1] + aside * cf.cos(heading)
    w.fire(
        heading, places, 0, look="dot", size=0.55, edge="keep", life=GROWS + STANDS + FALLS,
        color=cf.hue(np.where(blossom, hue + 22 * girth, 235 - 70 * stops / GROWS + 14 * girth)),
        data={"twig": w.rng.integers(1 << FORKS, 2 << FORKS, SAP), "stops": stops},
        behavior=grow(w.rng.uniform(0, 360), pace, w.by_difficulty(0.3, 0.36, 0.42, 0.52)),
    )  # fmt: skip


@cf.behavior(state={"twig": 0, "stops": 0.0})
def grow(b: cf.Bullet, seed: float, pace: float, lean: float) -> None:
    forks = forked = 0
    for age in FORK_AGES:
        if b.age >= age:
            forks, forked = forks + 1, age
    if b.age < b.stops:
        bough = b.twig >> (FORKS - forks)
        turn = (2 * (bough & 1) - 1) * (0.9 + 0.35 * cf.sin(137.5 * bough + seed)) if forks else 0
        # A young bough leans to the light. Twigs are left alone, so the last gaps can be read.
        light = cf.sin(cf.atan2(b.player.y - b.y, b.player.x - b.x) - b.angle)
        bend = turn * (4.4 - 0.2 * forks) * max(1 - (b.age - forked) / 16, 0)
        b.angle += bend + 0.9 * cf.sin(9 * b.age + 700 * turn) + (lean * light if forks < 4 else 0)
        b.speed = pace * (1.75 - 1.55 * b.age / GROWS) * min(b.stops - b.age, 1)
    elif b.age < GROWS + STANDS:
        b.speed = 0
        if b.stops >= GROWS and b.age < GROWS + 14:
            b.x += 0.8 * cf.cos(137.5 * b.index) * cf.sin(7 * b.index)
            b.y += 0.8 * cf.sin(137.5 * b.index) * cf.sin(7 * b.index)
    else:
        b.harmless = True
        b.alpha = 0.2 * (GROWS + STANDS + FALLS - b.age) / FALLS
        b.vx += 0.05 * cf.sin(1.5 * b.y) + 0.5 * (b.random() - 0.5)
        b.vy += 0.05 * cf.sin(1.5 * b.x) + 0.5 * (b.random() - 0.5) - 0.03
