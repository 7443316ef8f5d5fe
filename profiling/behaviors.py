"""What users' own motions cost on one core, beside a step of as many straight bullets."""

import math
import statistics
import time
from collections.abc import Callable
from typing import Any

import harness
import numpy as np
import scenes
from scenes import FIELD, well

import curtainfire as cf


@cf.behavior
def flow(b: cf.Bullet) -> None:
    b.vx = 0.1 * (cf.sin(0.7 * b.y + b.frame) + cf.sin(0.3 * (b.x + b.y)))
    b.vy = 0.1 * cf.sin(0.9 * b.x - b.frame)


@cf.behavior(sight=24)
def flock(b: cf.Bullet) -> None:
    crowd = b.crowd
    pull = 0.001 if crowd.count < 40 else -0.001
    b.vx += 0.05 * (crowd.vx - b.vx) + pull * (crowd.x - b.x)
    b.vy += 0.05 * (crowd.vy - b.vy) + pull * (crowd.y - b.y)
    b.speed = 0.02


def world(count: int, volleys: int = 1, side: float = math.inf, behavior: Any = None) -> cf.World:
    """Slow bullets in a square, which `behavior(k)` drives for volley k."""
    w = cf.World(size=FIELD, capacity=count, invincible=True, threads=1)
    for k in range(volleys):
        x, y, angle = w.rng.random((3, count // volleys)) - 0.5
        at = 720 + x * min(side, FIELD[0]), 600 + y * min(side, 900)
        w.fire(360 * angle, at, 0.01, look="dot", behavior=behavior and behavior(k))
    return w


def shootable(count: int) -> cf.World:
    """Forty shots creep along, and a script takes away the bullets that they touch."""
    w = world(count)
    bullets = w.bullets
    w.shoot(90, (np.linspace(100, 1340, 40), 300), 1)

    def shoot_down() -> cf.Script:
        while True:
            bullets.touching(w.shots).cancel()
            yield

    w.start(shoot_down())
    return w


CASES: dict[str, Callable[[int], cf.World]] = {
    "a gravity well": lambda n: world(n, behavior=lambda k: well(720, 540)),
    "the same, in volleys of 25": lambda n: world(
        n, n // 25, behavior=lambda k: well(k % 999, 540)
    ),
    "a flow field": lambda n: world(n, behavior=lambda k: flow),
    "a flock": lambda n: world(n, behavior=lambda k: flock),
    "a flock, bunched in 30 px": lambda n: world(n, side=30, behavior=lambda k: flock),
    "shootable, under 40 shots": shootable,
}


def step_ns(w: cf.World) -> float:
    return statistics.median(scenes.measure(w, 150).seconds) / len(w.bullets) * 1e9


def row(name: str, count: int, rounds: int) -> harness.Row:
    pairs = [(step_ns(world(count)), step_ns(CASES[name](count))) for _ in range(rounds)]
    straight, ours = map(statistics.median, zip(*pairs, strict=True))
    return {
        "case": f"{name}, {count:,}",
        "straight ns/bullet": straight,
        "ns/bullet": ours,
        "times a straight step": ours / straight,
    }


def compiling() -> list[harness.Row]:
    """A new value in the closure makes a behavior that no cache has."""

    def seconds(mark: float) -> float:
        @cf.behavior(state={"heat": 0.0})
        def fresh(b: cf.Bullet, x: float, y: float) -> None:
            well(b, x + mark, y)  # type: ignore[call-arg, arg-type]

        start = time.perf_counter()
        cf.World().fire(0, (9, 9), 1, behavior=fresh(1, 2))
        return time.perf_counter() - start

    names = "the first in a process", "a later one"
    return [{"behavior": name, "seconds": seconds(time.time())} for name in names]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--bullets", type=harness.count, nargs="+", default=[50_000, 500_000])
    parser.add_argument("--rounds", type=harness.count, default=5, help="of each (default 5)")
    args = parser.parse_args()
    tables = {"Compiling": compiling()}
    tables["Stepping"] = [row(name, n, args.rounds) for n in args.bullets for name in CASES]
    harness.publish(tables, args.json)


if __name__ == "__main__":
    main()
