import math

import numpy as np
from numpy.typing import NDArray

import curtainfire as cf


@cf.stage(title="Starlings", backdrop="marsh")
def starlings(w: cf.World) -> cf.Script:
    """A flock follows a lantern, and shies from the player. Strays are faint and harmless."""
    lantern = w.enemy(at=(192, 300), hp=None, look="wisp", color="yellow")
    birds = cf.ring(3).offset(70) * cf.scatter(w.rng, w.by_difficulty(400, 800, 1000, 1200), 50, 90)
    pace = w.rng.uniform(1.2, 3.2, len(birds))
    flock = w.fire(birds, at=lantern, speed=pace, look="rice", size=0.4, delay=30, edge="keep",
                   life=1100, behavior=wheel(lantern, pace))  # fmt: skip
    for to in ((110, 330), (280, 220), (140, 100), (270, 330), (230, 80), (110, 240), (192, 330)):
        yield lantern.move_to(to, frames=110, via=(192, 300))
        w.fire(cf.fan(3, 40), at=lantern, speed=2.2, aim=True, look="pellet", color="yellow")
    flock.set(behavior=None, edge="cull", accel=0.05)


@cf.behavior(sight=16)
def wheel(b: cf.Bullet, lantern: cf.Enemy, pace: NDArray[np.float64]) -> None:
    near = b.crowd
    b.vx += 0.04 * (near.vx - b.vx) + 0.25 * (b.random() - 0.5)
    b.vy += 0.04 * (near.vy - b.vy) + 0.25 * (b.random() - 0.5)
    steer(b, near.x, near.y, 0.05 if near.count < 30 else -0.04)
    steer(b, lantern.x, lantern.y, 0.0006 * math.hypot(lantern.x - b.x, lantern.y - b.y))
    if math.hypot(b.player.x - b.x, b.player.y - b.y) < 50:
        steer(b, b.player.x, b.player.y, -0.22)
    b.speed += 0.2 * (pace[b.index] - b.speed)
    b.color = cf.hue(250 + 75 * cf.sin(b.angle))
    b.harmless = near.count < 6
    b.alpha = 0.25 if b.harmless else 1


def steer(b: cf.Bullet, x: float, y: float, force: float) -> None:
    force /= math.hypot(x - b.x, y - b.y) + 1
    b.vx += force * (x - b.x)
    b.vy += force * (y - b.y)
