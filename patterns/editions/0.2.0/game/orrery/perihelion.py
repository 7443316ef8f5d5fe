import numpy as np

import curtainfire as cf

SHOWERS = (24, 1.15), (0, 0.92), (-24, 0.74), (12, 0.6)
"""The slant and pace of each. The later ones join in as the card goes on."""


@cf.card(
    "Comet Sign: Showers at Perihelion",
    hp=480, seconds=18, bonus=400_000, boss="comet", size=(1440, 1080), backdrop="cosmos",
)  # fmt: skip
def perihelion(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """The comet swings by, and each star in its wake falls as a shower of meteors."""
    w.music("cosmos")
    stars, apart = w.by_difficulty((8, 10), (17, 5), (19, 5), (21, 4))
    while True:
        for side, hue in ((1, 150), (-1, 285)):
            yield boss.move_to((720 - 680 * side, 980), 30)
            dip = w.rng.uniform(560, 880), 420
            boss.move_to((720 + 680 * side, 980), stars * apart, curve="linear", via=dip)
            for k in range(stars):
                yield apart
                w.start(meteors(w, boss, side, hue + 60 * k / stars))
            yield boss.move_to((720, 820), 36)
            darts = cf.fan(w.by_difficulty(1, 3, 5, 7), 36)
            darts += cf.line(8, 56)  # too broad for a tap
            w.bolt(darts, boss, w.by_difficulty(7, 7, 8.2, 8.6), aim=True, delay=50, color="yellow")
            for k in range(9):  # its coma keeps a player from sitting right under it
                coma = cf.ring(24, 5.7 * k).offset(30)
                w.fire(coma, boss, 3, life=50, look="shard", size=1.3, color=cf.hue(hue))
                yield 10


def meteors(w: cf.World, boss: cf.Enemy, side: int, hue: float) -> cf.Script:
    star = w.fire(0, boss, 0, life=60, look="star", size=2, spin=5, color=cf.hue(hue))
    # A meteor's tail is slower than its head, so it lengthens as it falls.
    behind = np.tile(np.linspace(1, 0, 30), 3)
    lag = w.by_difficulty(0.06, 0.13, 0.13, 0.13)
    tail = cf.shape(1 - lag * behind, 0.016 * np.repeat([-1, 0, 1], 30) * np.sqrt(behind))
    speed = w.by_difficulty(2.7, 2.95, 3.1, 3.3)
    yield 60
    for slant, pace in SHOWERS[: w.by_difficulty(1, 2, 2, 2) + int(2.5 * cf.progress(w))]:
        way, shade = 270 + side * slant, cf.hue(hue + 70 * behind)
        w.fire(tail.turned(way), star.ended, speed * pace, look="dot", color=shade)
        w.fire(way, star.ended, speed * pace, look="star", spin=5, color="white")
