import numpy as np
from numpy.typing import NDArray

import curtainfire as cf


@cf.stage(title="Torus", backdrop="cosmos")
def torus(w: cf.World) -> cf.Script:
    """A torus tumbles down on the player. Its far side is faint and harmless."""
    hoops = w.by_difficulty(10, 16, 18, 20)
    around, through = np.meshgrid(cf.ring(hoops).angles, cf.ring(56).angles)
    reach = 100 + 38 * cf.cos(through)
    x, y, z = reach * cf.cos(around), reach * cf.sin(around), 38 * cf.sin(through)
    points = np.stack([x.ravel(), y.ravel(), z.ravel()], axis=1)
    for side in (0, -100, 100):
        middle = min(max(w.player.x + side, 70), w.width - 70)
        w.fire(around.ravel(), at=(middle, 600), speed=0, look="dot", edge="keep", life=760,
               color=cf.hue(around.ravel()), behavior=tumble(points, middle))  # fmt: skip
        yield 340


@cf.behavior
def tumble(b: cf.Bullet, points: NDArray[np.float64], middle: float) -> None:
    x, y, z = points[b.index, 0], points[b.index, 1], points[b.index, 2]
    x, y = turned(x, y, 0.3 * b.age)
    y, z = turned(y, z, 0.4 * b.age)
    z, x = turned(z, x, 25)
    scale = 450 / (450 - z)
    b.x, b.y = middle + scale * x, 600 - b.age + scale * y
    b.size = scale
    b.harmless = z < 0
    b.alpha = 0.25 if b.harmless else 1


def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    cos, sin = cf.cos(degrees), cf.sin(degrees)
    return x * cos - y * sin, x * sin + y * cos
