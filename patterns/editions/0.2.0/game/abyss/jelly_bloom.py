import itertools

import numpy as np
from _scenery import SONG

import curtainfire as cf

HOME = 480, 500
PULSE, STEP = 90, 6
"""Frames from one stroke of a bell to the next, and from one pose of it to the next."""


@cf.card(
    "Abyss: Bloom of the Moon Jellies",
    hp=2300, seconds=34, bonus=500_000, boss="siren", size=(960, 720), backdrop=SONG,
)  # fmt: skip
def jelly_bloom(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Rings of jellyfish swim outwards, and surge on every beat of their bells."""
    w.music("duel")
    yield boss.move_to(HOME, 30)
    w.start(stings(w, boss))
    for k in itertools.count():
        w.start(bloom(w, k, hue=(170, 285, 200, 320)[k % 4]))
        yield w.by_difficulty(PULSE * 4 // 3, PULSE, PULSE, PULSE)


def bloom(w: cf.World, k: int, hue: float) -> cf.Script:
    """Each ring turns against the last, and the more so as the card goes on."""
    count, stride = w.by_difficulty(21, 25, 27, 29), w.by_difficulty(100, 114, 121, 128)
    shape, swirl = jellyfish(), (k % 2 - 0.5) * (1 + 5 * cf.progress(w)) / 90
    start = 180 / count * k + w.rng.uniform(-2, 2)
    behind, colors = np.maximum(-shape.x, 0), cf.hue(hue + 25 - 1.2 * shape.x)

    def pose(frame: int) -> cf.Formation:
        beat = 360 * frame / PULSE
        radius = 30 + stride * (frame / PULSE - 0.11 * cf.sin(beat))
        size = 0.22 + radius / 520
        squeeze = 1 + 0.17 * cf.sin(beat + 50 - 4 * behind) * cf.cos(4 * np.maximum(shape.x, 0))
        ripple = behind / 12 * cf.sin(9 * behind - 2 * beat)
        places = cf.ring(count, start + swirl * radius).offset(radius)
        body = cf.Formation.of(size * shape.x, size * (shape.y * squeeze + ripple))
        return places * body.painted(colors)

    jellies = w.fire(pose(0), HOME, 0, look="dot", size=0.6)
    for frame in itertools.count(STEP, STEP):
        if not len(jellies):
            break
        to = pose(frame)
        jellies.head_for(HOME[0] + to.x[jellies.index], HOME[1] + to.y[jellies.index], STEP)
        yield STEP


def jellyfish() -> cf.Formation:
    """One that swims along +x: a bell with a frilled hem, and four tentacles."""
    t = np.linspace(-90, 90, 25)
    drawing = cf.stroke(1.5 * cf.cos(10 * t), 25 * cf.sin(t), gap=2)
    for height, width in ((25, 25), (16, 15)):
        drawing += cf.stroke(2 + height * cf.cos(t), width * cf.sin(t), gap=2)
    for y, length in ((-15, 28), (-5, 42), (5, 42), (15, 28)):
        drawing += cf.stroke([-2, -length], [y, 0.7 * y], gap=2)
    return drawing


def stings(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        yield w.by_difficulty(200, 180, 140, 110)
        more = 2 * int(cf.progress(w) > 0.5)
        barbs = cf.fan(w.by_difficulty(1, 1, 3, 5) + more, 48 + 12 * more)
        barbs += cf.line(4, 24)  # too broad for a tap
        speed = w.by_difficulty(5, 5.6, 6.1, 6.3)
        w.bolt(barbs, boss, speed, aim=True, delay=50, length=90, width=9, color="yellow")
