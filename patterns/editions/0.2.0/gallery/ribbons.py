import numpy as np

import curtainfire as cf


@cf.stage(title="Ribbons")
def ribbons(w: cf.World) -> cf.Script:
    """Curvy lasers: steer the heads, and the ribbons follow."""
    boss = w.enemy(at=(192, 320), hp=None, look="nautilus", color="purple")
    n = w.by_difficulty(8, 12, 16, 20)
    for k in range(10):
        heads = w.trail(
            cf.ring(n, angle=13 * k), at=boss, speed=2.6, frames=50, width=9,
            color=cf.hue(200 + 140 * np.arange(n) / n + 40 * k),
        )  # fmt: skip
        w.start(weave(heads, side=1 if k % 2 else -1), owner=heads)
        yield 90


def weave(heads: cf.Volley, side: int) -> cf.Script:
    yield 20
    for swing in (130, -150, 110, -60):
        yield heads.ease(40, by=swing * side)
