import itertools

import numpy as np

import curtainfire as cf


@cf.card(
    "Current Sign: The Great Sardine Run",
    hp=1800, seconds=30, bonus=400_000, boss="siren", size=(960, 720), backdrop="deep",
)  # fmt: skip
def sardine_run(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Files of fish cross left and right as they sink, and eels hunt among them."""
    w.music("deep")
    w.start(eels(w, boss))
    sink, ways = w.by_difficulty(0.8, 0.95, 1.1, 1.2), itertools.cycle((1, -1))
    depth = w.by_difficulty(100, 76, 70, 64)
    for y in np.arange(w.height + 20, 220, -depth)[:0:-1]:  # the sea is already full
        w.start(shoal(w, y, next(ways), sink))
    for way in ways:
        w.start(shoal(w, w.height + 20, way, sink))
        yield round(depth / sink)


def shoal(w: cf.World, y: float, way: int, sink: float) -> cf.Script:
    apart, swim = w.by_difficulty(150, 124, 114, 106), w.by_difficulty(0.6, 0.75, 0.9, 1.0)
    drawing, frames = fish(), round((y + 60) / sink)
    along = np.arange(-swim * frames - apart, w.width + apart, apart) + apart * w.rng.random()
    x = along if way > 0 else w.width - along
    colors = cf.hue((185 if way > 0 else 25) - 1.1 * drawing.x)
    school = w.fire(
        cf.Formation.of(way * drawing.x, drawing.y, cf.atan2(-sink, way * swim)),
        (x[:, None], y), np.sqrt(sink * sink + swim * swim),
        look="dot", size=0.7, color=colors, delay=60, life=frames,
    )  # fmt: skip
    yield 60
    yield school.ease(30, by=12)
    while len(school):
        yield school.ease(60, by=-24)
        yield school.ease(60, by=24)


def fish() -> cf.Formation:
    """A fish that faces along +x: its outline, a gill, a stripe and an eye."""
    t = np.linspace(0, 1, 17)
    x = np.append(34 - 54 * t, [-35, -29])
    y = np.append(13 * cf.sin(172 * np.sqrt(t * np.sqrt(t))), [12, 0])
    side = cf.stroke(x, y) + cf.stroke([18, 15, 14], [10, 5, 0])
    marks = cf.stroke([8, -12], 0) + cf.stroke([24, 23], 2, gap=1)
    return side + cf.Formation.of(side.x, -side.y) + marks


def eels(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        for side in (-1, 0, 1, 0):
            yield boss.move_to((480 + 80 * side, 570), w.by_difficulty(200, 160, 130, 110))
            nest = cf.fan(w.by_difficulty(1, 3, 3, 5), 70)
            w.trail(nest, boss, 2.8, aim=True, frames=36, width=11, color="lime", script=slither)


def slither(heads: cf.Volley) -> cf.Script:
    yield 20
    yield heads.ease(12, by=28)
    while True:
        yield heads.ease(24, by=-56)
        yield heads.ease(24, by=56)
