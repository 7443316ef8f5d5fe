import itertools

import numpy as np

import curtainfire as cf

HOME = 480, 480
DRAWING = 100
"""Frames that a shell takes to grow."""


@cf.card(
    "Shell Sign: The Golden Chambers",
    hp=1200, seconds=20, bonus=300_000, boss="nautilus", size=(960, 720), backdrop="deep",
)  # fmt: skip
def chambered_shell(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """A spiral shell grows chamber by chamber, and sheds them all. Later they wheel."""
    w.music("deep")
    yield boss.move_to(HOME, 30)
    for k in itertools.count():
        w.start(shell(w, boss, way=1 - k % 2 * 2, hue=(10, 160, 280)[k % 3]))
        yield w.by_difficulty(106, 97, 92, 84)
        strings = cf.stack(2 + int(2 * cf.progress(w)), 0.7)
        pearls = cf.ring(w.by_difficulty(16, 26, 38, 48)) * strings
        w.fire(pearls, boss, w.by_difficulty(2.6, 2.8, 3, 3.4), aim=True, color="white")


def shell(w: cf.World, boss: cf.Enemy, way: int, hue: float) -> cf.Script:
    chambers, speed = w.by_difficulty(48, 54, 61, 66), w.by_difficulty(1.95, 2.1, 2.3, 2.5)
    start, step = 360 * w.rng.random(), 800 / chambers
    veer = way * 60 * cf.progress(w)
    for k, radius in enumerate(41 * np.cumprod(np.full(chambers, 1 + 1.68 / chambers))):
        drawing = chamber(radius, 0.8 * step).turned(start + way * step * k)
        delay = 20 + DRAWING * k // chambers - k
        piece = w.fire(
            drawing, boss, 0, delay=delay, look="dot", size=0.8, color=cf.hue(hue + radius / 2)
        )
        w.start(shed(piece, 30 + DRAWING - k, speed * (0.45 + radius / 300), veer), owner=piece)
        yield


def chamber(radius: float, span: float) -> cf.Formation:
    """A curved box `span` degrees wide, whose outer wall is at `radius`."""
    t = np.linspace(0, 360, 41)
    out, around = np.clip(1.3 * cf.cos(t), -1, 1), np.clip(1.3 * cf.sin(t), -1, 1)
    r, angle = radius * (0.78 + 0.22 * out), span / 2 * around + 4 * (1 - out * out)
    return cf.stroke(r * cf.cos(angle), r * cf.sin(angle))


def shed(piece: cf.Volley, wait: int, speed: float, veer: float) -> cf.Script:
    yield wait
    piece.ease(60, speed=speed, by=veer)
