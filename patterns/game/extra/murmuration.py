import itertools
import math

import numpy as np

import curtainfire as cf

ROOST = 720, 800


@cf.card(
    "Flock Sign: Murmuration",
    hp=1900, seconds=30, bonus=600_000, boss="peacock", size=(1440, 1080), backdrop="night",
)  # fmt: skip
def murmuration(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Flocks stoop on you behind their lights. They part round a ship, but not when they rush."""
    w.music("swarm")
    flocks = w.by_difficulty(2, 3, 4, 5)
    for k in range(flocks):
        light = w.enemy(boss.position, None, look="wisp", color="white")
        light.harmless = True
        w.start(hatch(w, boss, light, hue=(205, 290, 365, 170, 250)[k]))
        w.start(lead(w, light, side=1 if k % 2 else -1, wait=40 + 420 * k // flocks))
    for x in itertools.cycle((560, 720, 880, 720)):
        yield 150
        yield boss.move_to((x, ROOST[1]), 120)


def hatch(w: cf.World, boss: cf.Enemy, light: cf.Enemy, hue: float) -> cf.Script:
    """A new flock leaves the boss whenever most of the last one is lost."""
    count = 22_000
    while True:
        around, out = 360 * w.rng.random(count), np.sqrt(w.rng.random(count))
        flock = w.fire(
            around, boss, 0.1, look="dot", size=0.45, edge="keep", life=1900,
            data={"rank": out * cf.cos(around), "wing": out * cf.sin(around)},
            behavior=wheel(light, hue, w.by_difficulty(0.7, 0.65, 0.6, 0.45)),
        )  # fmt: skip
        while len(flock) > count // 2:
            yield 30
        flock.set(behavior=None, harmless=True, alpha=0.12, speed=9, life=60)


def lead(w: cf.World, light: cf.Enemy, side: int, wait: int) -> cf.Script:
    yield light.move_to((720 + 480 * side, w.rng.uniform(650, 950)), wait + 50, via=(720, 1100))
    while True:
        frames = round(w.by_difficulty(215, 190, 160, 115) * (1 - 0.2 * cf.progress(w)))
        x, y = w.player.position
        side = 1 if light.x < x else -1
        yield light.move_to((x, y), frames, via=(light.x - 150 * side, y + 60), curve="linear")
        perch = 720 + side * w.rng.uniform(300, 600), w.rng.uniform(650, 950)
        yield light.move_to(perch, frames, via=(x + 420 * side, y), curve="linear")
        across = 720 + w.rng.uniform(-560, 560), w.rng.uniform(700, 980)
        rest = round(w.by_difficulty(640, 330, 230, 100) * (1 - 0.5 * cf.progress(w)))
        yield light.move_to(across, rest, via=(720, 1150), curve="linear")


@cf.behavior(state={"rank": 0.0, "wing": 0.0}, sight=20)
def wheel(b: cf.Bullet, light: cf.Enemy, hue: float, shy: float) -> None:
    # Neighbours in the flock want nearly the same, so it folds like a sheet and leaves no strays.
    roll = 1.1 * b.frame + 130 * b.rank + hue
    dx = light.x - b.x + 190 * b.wing * cf.cos(roll) + 90 * b.rank
    dy = light.y - b.y + 170 * b.wing * cf.sin(0.7 * roll) + 55 * cf.sin(200 * b.wing + roll)
    keen = 0.0008 * (1.1 + b.rank) ** 2 + 0.0005
    b.vx += keen * dx - 0.085 * b.vx + 0.03 * (b.crowd.vx - b.vx) + 0.09 * cf.sin(1.3 * b.y + roll)
    b.vy += keen * dy - 0.085 * b.vy + 0.03 * (b.crowd.vy - b.vy) + 0.09 * cf.sin(1.3 * b.x - roll)
    ripple = 0.16 * cf.sin(700 * b.rank + 300 * b.wing + 5 * b.frame)
    b.vx += ripple * cf.cos(roll) + 0.12 * (b.random() - 0.5)
    b.vy += ripple * cf.sin(roll) + 0.12 * (b.random() - 0.5)
    px, py = b.x - b.player.x, b.y - b.player.y
    near = math.sqrt(px * px + py * py) + 1
    fear = max(1 - near / 80, 0)
    b.vx += shy * fear * px / near
    b.vy += shy * fear * py / near
    b.color = cf.hue(hue + 24 * b.rank + 20 * b.wing * cf.sin(roll) + 70 * fear)
