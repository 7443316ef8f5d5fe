import itertools

import numpy as np
from _scenery import WING

import curtainfire as cf

AROUND = np.linspace(0, 360, 61)
RIBS = np.linspace(-58, 58, 21)
ACROSS, LIT_AT_ONCE = 9, 4
"""Lanterns in a row, and rows that are already on the river when the card begins."""


@cf.card(
    "Lamp Sign: River of Paper Lanterns",
    hp=1250, seconds=30, bonus=300_000, boss="empress", size=(960, 720), backdrop=WING,
)  # fmt: skip
def paper_lanterns(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Rows of lanterns float downstream, swinging with the current. Later they spill their fire."""
    w.music("duel")
    w.start(sparks(w, boss))
    speed = w.by_difficulty(1.12, 1.2, 1.27, 1.31)
    apart = w.by_difficulty(118, 114, 111, 110)
    shift = w.rng.random() / 2
    for row in itertools.count():
        x = (np.arange(ACROSS + 2) - row % 2 / 2 - shift) * w.width / (ACROSS - 0.5)
        y = w.height + 44 - apart * max(LIT_AT_ONCE - row, 0)
        w.start(float_down(w, x[:, None], y, speed, hue=(0, 335, 20, 305)[row % 4]))
        if row >= LIT_AT_ONCE:
            if cf.progress(w) > 1 / 3:
                w.start(spill(w, x, y, speed))
            yield round(apart / speed)


def float_down(w: cf.World, x: np.ndarray, y: float, speed: float, hue: float) -> cf.Script:
    paper = lantern()
    flame = cf.stroke(-9 * cf.cos(AROUND), 5 * cf.sin(AROUND) * cf.sin(AROUND / 2))
    drawing = paper.painted(cf.hue(hue + 34 - np.abs(paper.x))) + flame.painted("yellow")
    row = w.fire(
        drawing.turned(-90), (x, y), speed,
        delay=60, look="dot", size=0.8, edge="keep", life=round((y + 140) / speed),
    )  # fmt: skip
    yield 60
    yield row.ease(50, by=22)
    while len(row):
        yield row.ease(110, by=-44)
        yield row.ease(110, by=44)


def spill(w: cf.World, x: np.ndarray, y: float, speed: float) -> cf.Script:
    """As a new row comes into view, its flames drip through the rows below."""
    yield 60 + round(70 / speed)
    drip = cf.stack(w.by_difficulty(1, 1, 1, 2), 0.7)
    drips = cf.fan(1 + (cf.progress(w) > 2 / 3), 24, 270) * drip
    at = x[:, None] + 14, y - 70
    w.fire(drips, at, speed, accel=0.01, limit=2 * speed, delay=20, color="white", look="rice")


def lantern() -> cf.Formation:
    """Six bowed ribs between two caps, and a tassel that hangs along +x."""
    drawing = cf.stroke([33, 42], 0)
    for bow in (-30, -22, -12, 12, 22, 30):
        drawing += cf.stroke(31 * cf.sin(RIBS), bow * cf.cos(RIBS * 1.15), gap=2.5)
    for end in (-1, 1):
        drawing += cf.stroke(end * np.array([28, 32, 32, 28]), [-12, -12, 12, 12])
    return drawing


def sparks(w: cf.World, boss: cf.Enemy) -> cf.Script:
    yield 60
    while True:
        for side in (-1, 0, 1, 0):
            volley = cf.fan(w.by_difficulty(3, 5, 5, 7), 50) * cf.stack(4, 0.75)
            w.fire(volley, boss, 2.8, aim=True, look="petal", color="cyan")
            yield boss.move_to((480 + 70 * side, 560), w.by_difficulty(132, 128, 98, 88))
