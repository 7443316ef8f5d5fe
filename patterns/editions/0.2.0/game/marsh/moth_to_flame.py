import itertools

import numpy as np
from _scenery import WING

import curtainfire as cf

FLAME = 480, 430
FARTHEST, NEAREST = 690, 50
BEAT = 16
"""Frames from wings spread to wings raised."""


@cf.card(
    "Last Light: Ten Thousand Wings to the Flame",
    hp=1800, seconds=34, bonus=400_000, boss="empress", size=(960, 720), backdrop=WING,
)  # fmt: skip
def moth_to_flame(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Moths flutter in from all sides, spiral to the flame, and burn ever more fiercely."""
    w.music("duel")
    boss.move_to(FLAME, 60)
    for k in itertools.count(int(w.rng.integers(360))):
        w.start(swarm(w, boss, 17 * k, hue=(270, 170, 330, 210)[k % 4]))
        yield w.by_difficulty(82, 76, 72, 65)


def swarm(w: cf.World, boss: cf.Enemy, angle: float, hue: float) -> cf.Script:
    count, speed = w.by_difficulty(16, 16, 17, 18), w.by_difficulty(1.13, 1.2, 1.25, 1.34)
    shape, flap = moth(), w.by_difficulty(0.21, 0.23, 0.25, 0.27)
    colors = cf.hue(hue + 60 - 2.4 * np.abs(shape.y))
    radii = np.arange(FARTHEST, NEAREST, -speed * BEAT)
    life = BEAT * (len(radii) - 1)

    def pose(beat: int) -> cf.Formation:
        size, span = 0.22 + radii[beat] / 480, 1 - flap * (beat % 2)
        places = cf.ring(count, angle + 1.3 * beat).offset(radii[beat])
        wings = cf.Formation.of(shape.x * size, shape.y * size * span)
        return places * wings.turned(160).painted(colors)

    moths = w.fire(pose(0), FLAME, 0, look="dot", size=0.65, edge="keep", life=life)
    for beat in range(1, len(radii)):
        to = pose(beat)
        moths.head_for(FLAME[0] + to.x[moths.index], FLAME[1] + to.y[moths.index], BEAT)
        yield BEAT
    sparks = w.by_difficulty(9, 9, 11, 12)
    for k in range(1 + int(2.5 * cf.progress(w))):
        embers = cf.ring(sparks, k * 180 / sparks)
        w.fire(embers, boss, 1.9, aim=True, look="petal", size=1.2, color=cf.hue(30 + 15 * k))
        yield 14


def moth() -> cf.Formation:
    """A moth that faces along +x. One side is drawn, and mirrored."""
    eye = np.linspace(0, 360, 13)
    lines = (
        ([23, 21, 16, 10, 4, -6, -14], [9, 5, 2, 0, 2, 2, 0]),  # feeler and body
        ([5, 14, 20, 21, 17, 6, -1, -2, 0], [3, 13, 26, 35, 37, 33, 26, 14, 3]),  # forewing
        ([-2, -8, -16, -21, -31, -20, -13, -4], [21, 25, 23, 17, 15, 11, 6, 3]),  # hindwing
        (9 + 4 * cf.cos(eye), 24 + 4 * cf.sin(eye)),
    )
    side = sum((cf.stroke(x, y, gap=2.5) for x, y in lines), cf.ring(0))
    return side + cf.Formation.of(side.x, -side.y)
