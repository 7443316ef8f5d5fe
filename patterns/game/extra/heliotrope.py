import itertools

import numpy as np
from numpy.typing import NDArray

import curtainfire as cf

FORKS, SAP = 8, 22_000
GROWS, STANDS, FALLS = 200, 70, 90
"""The frames of a tree's life."""
FORK_AGES = (22, 56, 88, 116, 140, 160, 176, 189)


@cf.card(
    "Root Sign: The Forest Wants the Light",
    hp=2200, seconds=40, bonus=600_000, boss="peacock", size=(1440, 1080), backdrop="night",
)  # fmt: skip
def heliotrope(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Trees grow towards you. Lead one aside, and slip into a fork as its boughs part."""
    w.music("swarm")
    for k in itertools.count():
        root = ((720, 1080), (0, 820), (1440, 820), (300, 1080), (1140, 1080))[k % 5]
        plant(w, root, hue=(320, 150, 20, 190, 270)[k % 5])
        haste = 0.7 + 0.3 * min(boss.hp / boss.max_hp, 1)
        frames = round(w.by_difficulty(210, 140, 110, 90) * haste)
        yield boss.move_to((720 + w.rng.uniform(-160, 160), 830), frames)


def plant(w: cf.World, root: tuple[float, float], hue: float) -> None:
    """All the sap sets out together. Each drop takes its own turns, and stops at its own age."""
    dx, dy = w.player.x - root[0], w.player.y - root[1]
    pace = max(np.sqrt(dx * dx + dy * dy), 500) * 1.3 / GROWS
    heading = cf.atan2(dy, dx)
    blossom = np.arange(SAP) > 0.75 * SAP
    stops = np.where(blossom, GROWS, GROWS * w.rng.random(SAP) ** 0.55)
    girth = w.rng.uniform(-1, 1, SAP)
    aside = 13 * girth * (1 - stops / GROWS) ** 2
    turns = w.rng.uniform(0.35, 1.25, 2 << FORKS) * np.resize([-1, 1], 2 << FORKS)
    turns[1] = 0
    w.fire(
        np.full(SAP, heading), (root[0] - aside * cf.sin(heading), root[1] + aside * cf.cos(heading)),
        0, look="dot", size=0.6, edge="keep", life=GROWS + STANDS + FALLS,
        color=cf.hue(hue - 100 * (1 - stops / GROWS) + 14 * girth),
        data={"twig": w.rng.integers(1 << FORKS, 2 << FORKS, SAP), "stops": stops},
        behavior=grow(turns, pace),
    )  # fmt: skip


@cf.behavior(state={"twig": 0, "stops": 0.0})
def grow(b: cf.Bullet, turns: NDArray[np.float64], pace: float) -> None:
    forks = forked = 0
    for age in FORK_AGES:
        if b.age >= age:
            forks, forked = forks + 1, age
    if b.age < b.stops:
        turn = turns[b.twig >> (FORKS - forks)]
        # A young bough leans to the light. Twigs are left alone, so the last gaps can be read.
        light = cf.sin(cf.atan2(b.player.y - b.y, b.player.x - b.x) - b.angle)
        bend = turn * (3.2 + 0.35 * forks) * max(1 - (b.age - forked) / 16, 0)
        b.angle += bend + 0.9 * cf.sin(9 * b.age + 700 * turn) + (0.5 * light if forks < 4 else 0)
        b.speed = pace * (1.45 - 1.05 * b.age / GROWS) * min(b.stops - b.age, 1)
    elif b.age < GROWS + STANDS:
        b.speed = 0
        if b.stops >= GROWS and b.age < GROWS + 14:
            b.x += 0.55 * cf.cos(137.5 * b.index) * cf.sin(7 * b.index)
            b.y += 0.55 * cf.sin(137.5 * b.index) * cf.sin(7 * b.index)
    else:
        b.harmless = True
        b.alpha = 0.2 * (GROWS + STANDS + FALLS - b.age) / FALLS
        b.vx += 0.05 * cf.sin(1.5 * b.y) + 0.5 * (b.random() - 0.5)
        b.vy += 0.05 * cf.sin(1.5 * b.x) + 0.5 * (b.random() - 0.5) - 0.03
