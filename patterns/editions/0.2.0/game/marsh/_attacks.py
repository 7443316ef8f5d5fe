"""The ordinary attacks that come before the cards. Each asks for another skill."""

import itertools

import curtainfire as cf


def tongue(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Streaming: a lick of flame follows the player, and stops for breath so that they can turn."""
    for k in itertools.count():
        for lick in range(w.by_difficulty(16, 20, 22, 24)):
            forks = cf.fan(w.by_difficulty(3, 5, 7, 9), w.by_difficulty(44, 56, 68, 80))
            speed, color = w.by_difficulty(3.8, 4.4, 4.8, 5.4), cf.hue(50 - 2 * lick)
            for side in (-46, 46):
                w.fire(forks, (boss.x + side, boss.y), speed, aim=True, look="rice", color=color)
            yield w.by_difficulty(8, 7, 6, 6)
        breath = cf.ring(w.by_difficulty(32, 42, 52, 72), 360 * w.rng.random())
        w.fire(breath, boss, 2.2, color="teal")
        yield boss.move_to((480 + (90 if k % 2 else -90), 540), 40)


def wingbeats(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Crossing spirals: one from each wing, which weave a net of diamonds."""
    arms, speed = w.by_difficulty(9, 10, 10, 12), w.by_difficulty(2.3, 2.45, 2.65, 3)
    start = 360 * w.rng.random()
    for k in itertools.count():
        for way, hue in ((-1, 320), (1, 40)):
            spiral, wing = cf.ring(arms, start + way * k * 47 / arms), (boss.x + 110 * way, boss.y)
            w.fire(spiral, wing, speed, turn=-0.12 * way, look="petal", color=cf.hue(hue))
        yield w.by_difficulty(7, 7, 6, 6)


def pollen(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fine dodging: she shakes out a dust that hangs in the air, slow and close."""
    for k in itertools.count():
        boss.move_to((480 + (70 if k % 2 else -70), 540), 100)
        for _ in range(10):
            count = w.by_difficulty(17, 22, 28, 42)
            dust = cf.scatter(w.rng, count, spread=170, angle=270, slowest=0.6)
            colors = cf.hue(w.rng.uniform(45, 110, count))
            w.fire(dust, boss, 6, accel=-0.09, limit=1.4, look="pellet", color=colors)
            yield 10


def decoy(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Misdirection: butterflies gather, and dart at where the player was. Lead them off."""
    yield boss.move_to((480, 540), 20)
    for k in itertools.count():
        count = w.by_difficulty(24, 28, 32, 34)
        flock = w.fire(
            cf.fan(count, 220, 90) * cf.stack(2, 0.7), boss, 5, accel=-0.08, limit=0,
            look="butterfly", color=cf.hue(200 + 70 * (k % 2)),
        )  # fmt: skip
        yield 70
        stray = w.by_difficulty(7, 8, 9, 10)
        flock.aim(w.rng.uniform(-stray, stray, len(flock)))
        flock.set(color="white", accel=0.06, limit=w.by_difficulty(3.8, 4.2, 4.4, 4.6))
        ring = cf.ring(w.by_difficulty(26, 34, 38, 42), 360 * w.rng.random())
        w.fire(ring * cf.stack(2, 0.75), boss, 2.2, look="ring", color="pink")
        yield w.by_difficulty(32, 26, 21, 16)
