"""The attacks between the cards. Each is of single bullets, and asks for one skill."""

import itertools

import numpy as np

import curtainfire as cf

HP, SECONDS = 850, 12


def solar_wind(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Streaming: gusts of stars follow the player, with a lull in which to turn back."""
    speed = w.by_difficulty(4.2, 5, 5.7, 6.4)
    while True:
        dust = cf.ring(w.by_difficulty(30, 60, 84, 108), 360 * w.rng.random())
        w.fire(dust * cf.stack(2, 0.7), boss, 3.2, size=1.3, color="purple")
        for k in range(w.by_difficulty(12, 16, 20, 24)):
            gust = cf.fan(w.by_difficulty(3, 5, 7, 9), 110)
            color = cf.hue(150 + 4 * k)
            w.fire(gust, boss, speed, aim=True, look="star", size=1.5, spin=6, color=color)
            yield 5
        yield 36


def escapement(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Crossing spirals: two wheels mesh, and both turn back on every beat."""
    yield boss.move_to((720, 760), 30)
    arms, speed = w.by_difficulty(8, 12, 15, 18), w.by_difficulty(2.9, 3.3, 3.7, 4.1)
    angle = 360 * w.rng.random()
    for k in itertools.count():
        angle += 3.4 if k // 14 % 2 else -4.6
        for way, color in ((1, cf.hue(42)), (-1, cf.hue(175))):
            wheel, axle = cf.ring(arms, 90 + way * angle), (boss.x + 190 * way, boss.y)
            w.fire(wheel, axle, speed, delay=10, look="card", size=1.4, color=color)
        yield w.by_difficulty(9, 7, 6, 5)


def hourglass(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fine dodging: sand is flung across the sky, and sifts down slowly."""
    boss.move_to((720, 800), 30)
    grains = w.by_difficulty(8, 13, 18, 24)
    for k in itertools.count():
        sand = cf.scatter(w.rng, grains, 200, 270, slowest=0.2)
        shades = cf.hue(w.rng.uniform(15, 55, grains))
        w.fire(
            sand, boss, 13 + cf.sin(9 * k), drag=0.018, gravity=0.03, look="pellet", size=1.6,
            color=shades,
        )  # fmt: skip
        yield 7


def epicycles(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Reading curves: rings swing round, left and right in turn, and come in at a slant."""
    boss.move_to((720, 740), 30)
    for k in itertools.count():
        way = 1 - k % 2 * 2
        ring = cf.ring(w.by_difficulty(30, 48, 56, 64), 360 * w.rng.random()) * cf.stack(2, 0.93)
        color = cf.hue(260 + 60 * way)
        planets = w.fire(ring, boss, 5.5, look="arrow", size=1.5, color=color)
        planets.ease(110, speed=w.by_difficulty(2.4, 2.8, 3.1, 3.4), by=110 * way, curve="in")
        yield w.by_difficulty(44, 34, 28, 24)


def conjunction(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Misdirection: a row of knives closes on where the player stood. Bait it, and be elsewhere."""
    boss.move_to((720, 760), 30)
    for k in itertools.count():
        mark, x = w.player.position, np.linspace(30, 1410, w.by_difficulty(12, 18, 24, 30))
        w.beam(cf.ring(4, 45), mark, length=60, delay=120, life=30, color="red")
        for rank in range(4):
            w.fire(
                0, (x, 1000 - 220 * cf.sin(x / 8)), 1, aim=mark, delay=24 + 5 * rank, accel=0.12,
                limit=w.by_difficulty(5.5, 6.5, 7, 7.5), look="knife", size=1.6, color="red",
            )  # fmt: skip
        for beat in range(3):
            moons = cf.ring(w.by_difficulty(20, 44, 66, 90), 23 * (3 * k + beat))
            w.fire(moons, boss, 2.6, look="ring", size=1.5, color="yellow")
            yield w.by_difficulty(56, 48, 42, 36)
