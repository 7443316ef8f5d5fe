"""The enemies on the way to the bosses."""

import numpy as np

import curtainfire as cf

LEFT, RIGHT = -1, 1
GREAT_JELLY = cf.Look("jelly", width=104, radius=30)


def drifters(w: cf.World) -> cf.Script:
    """Jellies sink in a scattered row, and each puffs out a ring as it stops or is shot."""
    for k, x in enumerate(w.rng.permutation(np.linspace(100, 860, 12))):
        drops = {"point" if k % 2 else "power": 1}
        jelly = w.enemy((x, 760), 10, look="jelly", color="cyan", drops=drops)
        w.start(puff(w, jelly, hue=170 + 10 * k))
        yield 24


def puff(w: cf.World, jelly: cf.Enemy, hue: float) -> cf.Script:
    jelly.move_to((jelly.x, w.rng.uniform(520, 640)), 45, curve="out")
    yield cf.any_of(45, jelly.gone)
    ring, cruise = cf.ring(w.by_difficulty(14, 26, 34, 54)), w.by_difficulty(1.5, 1.8, 2.1, 2.4)
    w.fire(ring, jelly, 5, aim=True, accel=-0.15, limit=cruise, look="ring", color=cf.hue(hue))
    yield 60
    jelly.fly(90, 1.5)


def procession(w: cf.World, side: int) -> cf.Script:
    """A file of jellies arcs across, letting down stingers that sink."""
    for k in range(10):
        drops = {"point" if k % 3 else "power": 1}
        jelly = w.enemy((480 + 510 * side, 640), 6, look="jelly", color="pink", drops=drops)
        jelly.fly(90 + 115 * side, 3.2, turn=-0.16 * side)
        w.start(stingers(w, jelly, wait=20 + 9 * k), owner=jelly)
        yield 17


def stingers(w: cf.World, jelly: cf.Enemy, wait: int) -> cf.Script:
    yield wait
    while True:
        string = cf.fan(w.by_difficulty(1, 1, 3, 3), 36) * cf.stack(5, 0.8)
        speed = w.by_difficulty(2.4, 3, 3.4, 3.8)
        w.fire(string, jelly, speed, aim=True, look="shard", color="pink")
        yield w.by_difficulty(150, 80, 80, 40)


def sonar(w: cf.World, x: float) -> cf.Script:
    jelly = w.enemy((x, 780), 120, look=GREAT_JELLY, color="green", drops={"power": 3, "point": 5})
    yield jelly.move_to((x, 540), 70, curve="out")
    w.start(pings(w, jelly), owner=jelly)


def pings(w: cf.World, jelly: cf.Enemy) -> cf.Script:
    """Broken rings, each followed by two fainter echoes."""
    arcs = w.by_difficulty(9, 13, 15, 17)
    arc = cf.fan(26, w.by_difficulty(130, 170, 190, 210) / arcs)
    for k in range(3):
        ping = cf.ring(arcs, k * 180 / arcs) * arc
        for echo in range(3):
            color = cf.hue(130 + 25 * echo)
            w.fire(ping, jelly, 2, aim=True, look="dot", size=1.2 - 0.2 * echo, color=color)
            yield 4
        yield 50
    jelly.fly(90, 1.5)


def vents(w: cf.World) -> cf.Script:
    """Bubbles well up from the sea bed, and pop."""
    for x in w.rng.permutation(np.linspace(60, 900, w.by_difficulty(4, 7, 10, 14))):
        bubble = w.fire(
            90, (x, 0), 0.4, gravity=-0.03, delay=60, life=180, look="bubble", color="blue"
        )
        w.start(pop(w, bubble))
        yield 36


def pop(w: cf.World, bubble: cf.Volley) -> cf.Script:
    yield 240
    spray = cf.ring(w.by_difficulty(8, 14, 18, 22)).offset(24)
    w.fire(spray, bubble.ended, 1.4, gravity=0.012, look="pellet", color="white")


def anemone(w: cf.World, x: float) -> cf.Script:
    jelly = w.enemy((x, 780), 240, look=GREAT_JELLY, color="orange", drops={"power": 4, "point": 8})
    yield jelly.move_to((x, 540), 60, curve="out")
    w.start(fronds(w, jelly, LEFT if x < 480 else RIGHT), owner=jelly)


def fronds(w: cf.World, jelly: cf.Enemy, way: int) -> cf.Script:
    speed = w.by_difficulty(2.2, 2.7, 3, 3.2)
    for k in range(4):
        arms, color = cf.ring(w.by_difficulty(4, 6, 10, 21), 13 * k), cf.hue(30 - 25 * k)
        curls = w.trail(arms, jelly, speed, turn=1.6 * way, frames=34, color=color)
        yield 65
        curls.set(turn=-0.15 * way)
    jelly.fly(90, 1.5)
