import itertools

import numpy as np
from _scenery import WATCH_CASE

import curtainfire as cf

SUN = 720, 620
INNERMOST, GROWTH, SPHERES = 105, 1.19, 13
"""Each sphere is GROWTH times as wide as the one inside it."""
RATE = 2 * (GROWTH - 1) / (GROWTH + 1)
"""The speed, in radii a period, from which steady acceleration gives that growth."""
DRAWN_AT = 600
"""The radius at which an ornament is as large as its drawing."""
AROUND = np.linspace(0, 360, 121)
GAP = 2.8


@cf.card(
    "Grand Orrery: Music of the Spheres",
    hp=2900, seconds=40, bonus=1_000_000, boss="orrery", size=(1440, 1080), backdrop=WATCH_CASE,
)  # fmt: skip
def music_of_the_spheres(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """The finale: the whole sky, wheel within wheel, turns and opens out."""
    w.music("doom")
    yield boss.move_to(SUN, 40)
    ornaments = itertools.cycle([(34, sun()), (15, braid()), (30, planet()), (34, moon())])
    for k in range(9):
        w.start(sphere(w, *next(ornaments), k, place=8 - k))
        yield
    w.start(corona(w))
    w.start(flares(w, boss))
    for k in itertools.count(9):
        yield period(w)
        w.start(sphere(w, *next(ornaments), k, place=0))


def period(w: cf.World) -> int:
    """Frames in which a sphere grows into the place of the next."""
    return w.by_difficulty(156, 120, 110, 96)


def sphere(w: cf.World, count: int, ornament: cf.Formation, k: int, place: int) -> cf.Script:
    """The `k`th ring of ornaments. It starts `place` rings out, and swells past the corners."""
    count = round(count * w.by_difficulty(0.8, 1, 1.02, 1.06))
    bent = cf.Formation.of(angle=ornament.y * 57.3 / DRAWN_AT, pace=1 + ornament.x / DRAWN_AT)
    shade = np.sqrt(ornament.x**2 + (ornament.y * count / 34) ** 2)
    ring = cf.ring(count, 360 * w.rng.random()) * bent.painted(cf.hue(50 - 33 * k - 1.7 * shade))
    radius = INNERMOST * np.prod(np.full(place, GROWTH))
    wheel = w.fire(
        ring.offset(radius), SUN, radius * RATE / period(w), look="dot", size=0.65,
        orbit=SUN, turn=(k % 2 - 0.5) * w.by_difficulty(0.07, 0.11, 0.117, 0.122),
        delay=60, life=(SPHERES - place) * period(w),
    )  # fmt: skip
    yield 60
    while len(wheel):
        wheel.set(accel=wheel.speed * (GROWTH - 1) / period(w))
        yield period(w)


def loop(x: np.ndarray, y: np.ndarray) -> cf.Formation:
    return cf.stroke(x, y, GAP)


def sun() -> cf.Formation:
    rays = 29 + 6 * cf.cos(12 * AROUND)
    drawing = loop(rays * cf.cos(AROUND), rays * cf.sin(AROUND))
    for radius in (17, 8):
        drawing += loop(radius * cf.cos(AROUND), radius * cf.sin(AROUND))
    return drawing


def braid() -> cf.Formation:
    along, swell = 102 * cf.cos(AROUND), cf.sin(AROUND) * np.abs(cf.sin(AROUND))
    return loop(30 * swell, along) + loop(23 * swell * cf.cos(3.5 * along), along)


def planet() -> cf.Formation:
    drawing = loop(25 * cf.cos(AROUND), 25 * cf.sin(AROUND))
    for radius in (44, 34):
        drawing += loop(0.3 * radius * cf.cos(AROUND), radius * cf.sin(AROUND))
    return drawing.turned(25)


def moon() -> cf.Formation:
    arc = 40 + AROUND * 7 / 9
    drawing = cf.Formation.of(y=14) * cf.star(5, 5).offset(13)
    for radius, shift in ((33, 0), (27, 6), (22, 12)):
        drawing += loop(radius * cf.sin(arc), shift + radius * cf.cos(arc))
    return drawing


def corona(w: cf.World) -> cf.Script:
    """Flames fill the space inside the innermost sphere, through which nothing else passes."""
    yield 40
    for k in itertools.count():
        flames, color = cf.ring(21, 6.5 * k).offset(40), cf.hue(30 + 20 * cf.sin(25 * k))
        w.fire(flames, SUN, 1.5, life=INNERMOST // 2 - 8, look="rice", color=color)
        yield 5


def flares(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """The sun flares at the player, more widely as the card goes on."""
    yield 300
    while True:
        flare = cf.ring(w.by_difficulty(3, 5, 7, 9) + int(16 * cf.progress(w)))
        w.trail(flare, boss, 3, aim=True, frames=30, width=14, color="white")
        yield w.by_difficulty(400, 180, 170, 160)
