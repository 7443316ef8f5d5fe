"""The attacks between the cards. Each is of single bullets, and asks for one skill."""

import itertools

import numpy as np

import curtainfire as cf

HP, SECONDS = 850, 12


def solar_wind(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Streaming: gusts of stars follow the player, with a lull in which to turn back."""
    speed = w.by_difficulty(5.3, 5.8, 6.05, 6.2)
    while True:
        dust = cf.ring(w.by_difficulty(68, 86, 98, 106), 360 * w.rng.random())
        w.fire(dust * cf.stack(2, 0.7), boss, 3.2, size=1.3, color="purple")
        for k in range(w.by_difficulty(16, 19, 22, 24)):
            gust = cf.fan(w.by_difficulty(7, 9, 9, 11), 110)
            color = cf.hue(150 + 4 * k)
            w.fire(gust, boss, speed, aim=True, look="star", size=1.5, spin=6, color=color)
            yield 5
        yield 36


def escapement(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Crossing spirals: two wheels mesh, and both turn back on every beat."""
    yield boss.move_to((720, 760), 30)
    arms, speed = w.by_difficulty(10, 12, 17, 20), w.by_difficulty(3.1, 3.5, 3.9, 4.2)
    angle = 360 * w.rng.random()
    for k in itertools.count():
        angle += 3.4 if k // 14 % 2 else -4.6
        for way, color in ((1, cf.hue(42)), (-1, cf.hue(175))):
            wheel, axle = cf.ring(arms, 90 + way * angle), (boss.x + 190 * way, boss.y)
            w.fire(wheel, axle, speed, delay=10, look="card", size=1.4, color=color)
        yield w.by_difficulty(7, 6, 6, 5)


def hourglass(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fine dodging: sand is flung across the sky, and sifts down slowly."""
    boss.move_to((720, 800), 30)
    grains = w.by_difficulty(8, 12, 16, 25)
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
        ring = cf.ring(w.by_difficulty(47, 54, 57, 64), 360 * w.rng.random()) * cf.stack(2, 0.93)
        color = cf.hue(260 + 60 * way)
        planets = w.fire(ring, boss, 5.5, look="arrow", size=1.5, color=color)
        planets.ease(110, speed=w.by_difficulty(2.75, 3, 3.2, 3.4), by=110 * way, curve="in")
        yield w.by_difficulty(35, 30, 27, 24)


def conjunction(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Misdirection: a row of knives closes on where the player stood. Bait it, and be elsewhere."""
    boss.move_to((720, 760), 30)
    for k in itertools.count():
        mark, x = w.player.position, np.linspace(30, 1410, w.by_difficulty(16, 22, 28, 34))
        w.beam(cf.ring(4, 45), mark, length=60, delay=120, life=30, color="red")
        for rank in range(4):
            w.fire(
                0, (x, 1000 - 220 * cf.sin(x / 8)), 1, aim=mark, delay=24 + 5 * rank, accel=0.12,
                limit=w.by_difficulty(5.5, 6.5, 7, 7.5), look="knife", size=1.6, color="red",
            )  # fmt: skip
        for beat in range(3):
            moons = cf.ring(w.by_difficulty(60, 84, 96, 106), 23 * (3 * k + beat))
            w.fire(moons, boss, 2.6, look="ring", size=1.5, color="yellow")
            yield w.by_difficulty(46, 40, 37, 34)
