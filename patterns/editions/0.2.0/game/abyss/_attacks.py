"""The attacks between the cards. Each is of single bullets, and asks for one skill."""

import itertools

import curtainfire as cf

HP, SECONDS = 800, 12


def jets(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Streaming: two jets follow the player, who edges along and turns back in their pauses."""
    speed = w.by_difficulty(4.4, 4.9, 5.05, 5.4)
    jet = cf.fan(w.by_difficulty(7, 7, 9, 9), 90)
    while True:
        foam = cf.ring(w.by_difficulty(54, 64, 69, 84), 360 * w.rng.random())
        w.fire(foam * cf.stack(3, 0.6), boss, 2.8, look="ring", color="white")
        for _ in range(w.by_difficulty(14, 18, 19, 22)):
            siphons = [[boss.x - 150], [boss.x + 150]], boss.y
            w.fire(jet, siphons, speed, aim=True, delay=12, look="shard", size=1.3, color="orange")
            yield 6
        yield 36


def whirlpool(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Crossing spirals: two whirls turn against each other, and weave a net of diamonds."""
    yield boss.move_to((480, 520), 30)
    arms, speed = w.by_difficulty(8, 10, 13, 15), w.by_difficulty(2.2, 2.7, 3.3, 3.5)
    start = 360 * w.rng.random()
    for k in itertools.count():
        for way, color in ((1, cf.hue(185)), (-1, cf.hue(300))):
            whirl, eye = cf.ring(arms, way * (start + 4.7 * k)), (boss.x + 110 * way, boss.y)
            w.fire(whirl, eye, speed, delay=10, look="petal", size=1.2, color=color)
        yield w.by_difficulty(10, 8, 7, 6)


def marine_snow(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fine dodging: slow flakes fill the water, and leave only small steps to take."""
    boss.move_to((480, 560), 30)
    flakes, sink = w.by_difficulty(12, 16, 19, 26), w.by_difficulty(1.35, 1.5, 1.7, 1.9)
    while True:
        flurry = cf.scatter(w.rng, flakes, 40, 270)
        x = w.rng.uniform(0, w.width, flakes)
        w.fire(
            flurry, (x, w.height), 6, accel=-0.04, limit=sink, look="pellet", size=1.4,
            color=cf.hue(170 + x / 12),
        )  # fmt: skip
        yield 10


def breakers(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Misdirection: a wave breaks where the player was when it rose. Draw it aside, and leave."""
    boss.move_to((480, 540), 30)
    w.start(spray(w, boss))
    yield 50
    spread = w.by_difficulty(11, 13, 14, 17)
    while True:
        toward = cf.atan2(w.player.y - boss.y, w.player.x - boss.x)
        w.beam(cf.fan(7, spread, toward), boss, width=14, delay=50, life=10, color="blue")
        yield 50
        for k in range(10):
            crest = cf.fan(8 + k % 2, spread, toward)
            w.fire(crest, boss, 6 - k / 5, look="ball", size=1.3, color=cf.hue(190 + 5 * k))
            yield 4
        yield w.by_difficulty(106, 88, 78, 62)


def spray(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        drops = cf.ring(w.by_difficulty(14, 24, 34, 44), 360 * w.rng.random())
        w.fire(drops, boss, 1.9, look="rice", color="pink")
        yield 36
