"""The enemies on the way to the bosses."""

import numpy as np

import curtainfire as cf

LEFT, RIGHT = -1, 1


def wisps(w: cf.World, side: int) -> cf.Script:
    """A string of wisps swoops across, and each spits at the player."""
    for k in range(10):
        drops = {"point" if k % 2 else "power": 1}
        wisp = w.enemy((480 + 330 * side, 750), 3, look="wisp", color="teal", drops=drops)
        wisp.fly(270 - 8 * side, 3.2, turn=-0.5 * side)
        w.start(spit(w, wisp), owner=wisp)
        yield 15


def spit(w: cf.World, wisp: cf.Enemy) -> cf.Script:
    for _ in range(w.by_difficulty(1, 2, 2, 3)):
        yield 45
        darts = cf.fan(w.by_difficulty(1, 1, 3, 3), 44) * cf.stack(3, 0.85)
        speed = w.by_difficulty(2.2, 2.6, 3.0, 3.4)
        w.fire(darts, wisp, speed, aim=True, look="rice", color="cyan")


def reeds(w: cf.World) -> cf.Script:
    """Wisps sink in a row, and let down stems that bend in the wind."""
    for k, x in enumerate(w.rng.permutation(np.linspace(90, 870, 12))):
        drops = {"point" if k % 2 else "power": 1}
        wisp = w.enemy((x, 750), 5, look="wisp", color="lime", drops=drops)
        w.start(stem(w, wisp), owner=wisp)
        yield 22


def stem(w: cf.World, wisp: cf.Enemy) -> cf.Script:
    yield wisp.move_to((wisp.x, 590), 50, curve="out")
    blades = w.by_difficulty(3, 4, 5, 7)
    blade = cf.stack(9, 0.72).painted(cf.hue(np.linspace(70, 140, 9)))
    tuft = cf.fan(blades, 17 * blades, 270) * blade
    w.fire(tuft, wisp, 2.6, turn=w.rng.choice((-0.1, 0.1)), look="rice")
    yield 40
    wisp.fly(90, 2)


def lotus_moth(w: cf.World, x: float) -> cf.Script:
    moth = w.enemy((x, 760), 70, look="moth", color="pink", drops={"power": 4, "point": 3})
    yield moth.move_to((x, 520), 70, curve="out")
    w.start(lotuses(w, moth), owner=moth)


def lotuses(w: cf.World, moth: cf.Enemy) -> cf.Script:
    """Flowers whose petals part as they open."""
    petals, t = w.by_difficulty(6, 7, 8, 12), np.linspace(-1, 1, w.by_difficulty(7, 9, 9, 11))
    petal = cf.Formation.of(angle=t * 90 / petals, pace=1 - 0.3 * np.abs(t) * np.sqrt(np.abs(t)))
    for k in range(3):
        flower = cf.ring(petals, k * 180 / petals) * petal.painted(cf.hue(350 - 40 * np.abs(t)))
        w.fire(flower, moth, 2.2, aim=True, look="petal")
        yield 45
    moth.fly(90, 1.5)


def dusting_moth(w: cf.World, x: float) -> cf.Script:
    moth = w.enemy((x, 760), 130, look="moth", color="orange", drops={"power": 5, "point": 5})
    yield moth.move_to((x, 560), 60, curve="out")
    moth.move_to((960 - x, 560), 280, via=(480, 400))
    w.start(dust(w, moth, LEFT if x < 480 else RIGHT), owner=moth)


def dust(w: cf.World, moth: cf.Enemy, way: int) -> cf.Script:
    for k in range(40):
        arms = cf.ring(w.by_difficulty(5, 6, 7, 9), 11 * k * way) * cf.fan(3, 3)
        w.fire(arms, moth, 2, look="rice", color=cf.hue(35 + 25 * cf.sin(18 * k)))
        yield 7
    moth.fly(90, 1.5)
