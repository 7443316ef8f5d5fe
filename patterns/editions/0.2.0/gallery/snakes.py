import numpy as np

import curtainfire as cf


@cf.stage(title="Sine snakes")
def snakes(w: cf.World) -> cf.Script:
    """Any path at all: each bead is told where to be on every frame."""
    for k in range(5):
        lanes = np.linspace(20, 364, w.by_difficulty(4, 6, 7, 8))[:, None] + 28 * (k % 2) - 14
        bead = np.arange(22)
        beads = w.fire(
            270, at=(lanes, 470), speed=0, delay=4 * bead,
            size=1.1 - bead / 36, color=cf.hue(90 + 45 * k + 3 * bead),
        )  # fmt: skip
        w.start(slither(beads, beads.x), owner=beads)
        yield 170


def slither(beads: cf.Volley, lane: np.ndarray) -> cf.Script:
    while True:
        t = beads.age + 1
        beads.head_for(lane[beads.index] + 20 * cf.sin(4 * t), 470 - 1.7 * t)
        yield
