"""The player dodges shapes, not bullets: each is drawn in a couple of hundred dots."""

from itertools import count

import numpy as np

import curtainfire as cf

GOLDEN_ANGLE = 137.50776
"""Shapes sown at this angle from each other leave even lanes, like the seeds of a sunflower."""


@cf.stage(title="Storm", size=(1440, 1080))
def storm(w: cf.World) -> cf.Script:
    """A minute with the Peacock, among more than 30,000 bullets."""
    boss = w.enemy(at=(720, 1160), hp=3000, clears=True, look="peacock", color="teal")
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


def sow(
    w: cf.World, boss: cf.Enemy, arms: cf.Formation, shape: cf.Formation, turn: float = 0
) -> None:
    """Fire a copy of `shape` along each arm. It starts as a bud, and opens as it flies."""
    bud = shape.rigid(7, grow=w.by_difficulty(0.042, 0.056, 0.063, 0.07))
    w.fire(arms.offset(70) * bud, at=boss, speed=1.1, look="dot", turn=turn)


def feathers(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """A sunflower of peacock feathers."""
    vane, inner, iris = drop(104, 1.3, 1), drop(66, 0.9, 0.85), drop(44, 0.56, 0.4)
    eye = drop(24, 0.28, 0).painted("orange") + drop(8, 0.07, 0).painted("yellow")
    for k in count():
        hue = 190 + 45 * cf.sin(k * 2.4)
        plume = vane.painted(cf.hue(hue - 40)) + inner.painted(cf.hue(hue))
        sow(w, boss, cf.ring(1, k * GOLDEN_ANGLE), plume + iris.painted(cf.hue(hue + 60)) + eye)
        yield 4


def drop(dots: int, length: float, pointed: float) -> cf.Formation:
    def outline(t: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        girth = 1 - pointed + pointed * 0.72 * cf.sin(t / 2)
        return -length * cf.cos(t) - 0.4 * length * pointed, length * girth * cf.sin(t)

    return cf.curve(dots, outline)


def blossoms(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Wreaths of flowers, which wheel left and right by turns."""
    outer, inner = rosette(140, 1.1), rosette(76, 0.62).turned(36)
    heart = drop(20, 0.15, 0).painted("yellow")
    for k in count():
        side = 1 if k % 2 else -1
        flower = outer.painted(cf.hue(325 + 30 * side)) + inner.painted(cf.hue(325 + 65 * side))
        sow(w, boss, cf.ring(18, k * 7), flower + heart, turn=0.035 * side)
        yield 76


def rosette(dots: int, radius: float) -> cf.Formation:
    t = np.arange(dots) * 360 / dots
    return cf.Formation.of(angle=t, pace=radius * (0.55 + 0.45 * abs(cf.cos(2.5 * t))))


def snow(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Six spiral arms of snowflakes."""
    along = np.linspace(0.07, 0.33, 4)
    twigs = [
        cf.shape(root + 0.6 * along, side * along) for root in (0.5, 0.8) for side in (-0.7, 0.7)
    ]
    branch = sum(twigs, cf.shape(np.linspace(0.26, 1.15, 13), 0))
    for k in count():
        hue = 205 + 22 * cf.sin(k * 17)
        flake = (cf.ring(6, 11 * k) * branch).painted(cf.hue(hue))
        heart = cf.shape(0.26, 0) * cf.polygon(6, 5, 11 * k).painted("white")
        sow(w, boss, cf.ring(6, k * GOLDEN_ANGLE / 6), flake + heart)
        yield 21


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
