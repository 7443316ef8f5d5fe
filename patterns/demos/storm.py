"""The player dodges shapes, not bullets: each is drawn in a couple of hundred dots."""

from itertools import count

import numpy as np

import curtainfire as cf

GOLDEN_ANGLE = 137.50776
"""Shapes sown at this angle from each other leave even lanes, like the seeds of a sunflower."""


@cf.stage(title="Storm", size=(1440, 1080))
def storm(w: cf.World) -> cf.Script:
    """A minute with the Peacock, among more than 30,000 bullets."""
    boss = w.enemy(at=(720, 1160), hp=2000, clears=True, look="peacock", color="teal")
    yield boss.move_to((720, 680), frames=70, curve="out")
    yield w.start(fight(w, boss), owner=boss, frames=3500)
    w.cancel()
    yield boss.move_to((720, 1200), frames=90, curve="in")
    boss.leave()


def fight(w: cf.World, boss: cf.Enemy) -> cf.Script:
    w.start(quills(w, boss), frames=2200)
    yield w.start(feathers(w, boss), frames=1080)
    yield 50
    yield w.start(blossoms(w, boss), frames=1000)
    yield 30
    w.start(lightning(w, boss))
    yield from snow(w, boss)


def feathers(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """A sunflower of peacock feathers, whose colours drift round the wheel."""
    dots = np.array([96, 60, 42, 26, 10])
    layer = np.repeat(np.arange(5), dots)
    t = np.concatenate([np.arange(n) * 360 / n for n in dots])
    scale = np.array([1, 0.68, 0.44, 0.25, 0.08])[layer]
    pointed = np.array([1, 0.8, 0.45, 0, 0])[layer]
    girth = (0.8 - 0.1 * layer / 4) * (1 - pointed + pointed * cf.sin(t / 2)) + 0.3 * (1 - pointed)
    feather = cf.shape(0.3 * (1 - scale) - scale * cf.cos(t), scale * girth * cf.sin(t))
    feather = feather.rigid(7, grow=w.by_difficulty(0.04, 0.052, 0.058, 0.066))
    hues = np.array([0, 35, 85, -110, -135])[layer]
    for k in count():
        arm = cf.ring(1, k * GOLDEN_ANGLE).offset(64)
        color = cf.hue(hues + 165 + 55 * cf.sin(k * 2.2) + 25 * (k % 2))
        w.fire(arm * feather, at=boss, speed=1.1, look="dot", color=color)
        yield 4


def blossoms(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Wreaths of flowers, which wheel left and right by turns."""
    t = np.concatenate([np.arange(n) * 360 / n for n in (130, 70, 20)])
    layer = np.repeat([0, 1, 2], [130, 70, 20])
    lobe = abs(cf.cos(2.5 * t + 90 * layer))
    reach = np.choose(layer, [0.55 + 0.45 * lobe, 0.3 + 0.26 * lobe, 0.14])
    flower = cf.shape(reach * cf.cos(t), reach * cf.sin(t))
    flower = flower.rigid(6, grow=w.by_difficulty(0.036, 0.046, 0.052, 0.06))
    for k in count():
        side = 1 if k % 2 else -1
        hues = np.choose(layer, [335 + 35 * side, 320 + 65 * side, 55])
        wreath = cf.ring(18, k * 7).offset(70) * flower
        w.fire(wreath, boss, 1.15, turn=0.035 * side, look="dot", color=np.tile(cf.hue(hues), 18))
        yield 72


def snow(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Six arms of snowflakes, swaying like a sprinkler."""
    spine = np.linspace(0.2, 1, 11)
    root = np.repeat([0.42, 0.68, 0.42, 0.68], [5, 4, 5, 4])
    twig = 0.07 * np.concatenate([np.arange(1, 6), np.arange(1, 5)] * 2)
    side = np.repeat([1, -1], 9)
    x = np.concatenate([spine, root + twig * 0.6])
    y = np.concatenate([0 * spine, side * twig * 0.75])
    flake = cf.ring(6) * cf.shape(x, y) + cf.shape(*hexagon(0.2, 30))
    depth = np.concatenate([np.tile(x, 6), np.zeros(30)])
    for k in count():
        spun = flake.turned(k * 11).rigid(8, grow=w.by_difficulty(0.036, 0.046, 0.052, 0.06))
        arms = cf.ring(6, k * 22.92).offset(64) * spun
        hues = 250 - 75 * depth + 25 * cf.sin(k * 14)
        w.fire(arms, at=boss, speed=1.25, look="dot", color=np.tile(cf.hue(hues), 6))
        yield 20


def hexagon(radius: float, n: int) -> tuple[np.ndarray, np.ndarray]:
    t = np.arange(n) * 360 / n
    reach = radius / cf.cos(t % 60 - 30)
    return reach * cf.cos(t), reach * cf.sin(t)


def quills(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Aimed, so that no lane is safe for good."""
    yield 300
    while True:
        w.fire(cf.stack(5, 0.7), boss, 3, aim=True, delay=20, look="knife", color="white", size=1.3)
        yield w.by_difficulty(300, 210, 150, 100)


def lightning(w: cf.World, boss: cf.Enemy) -> cf.Script:
    yield 240
    while True:
        fork = cf.fan(w.by_difficulty(1, 3, 3, 5), 60)
        w.bolt(fork, boss, speed=9, aim=True, length=260, width=12, delay=70, color="yellow")
        yield 220
