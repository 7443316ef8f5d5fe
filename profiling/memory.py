"""Memory for each unit of capacity, and whether it stays flat over a long run. Linux only.

A pool reserves addresses for every column, but the system backs only the pages that are written,
so "resident" is what it takes from the machine.
"""

import gc
import mmap
import warnings
from collections.abc import Callable
from pathlib import Path

import harness
import scenes

import curtainfire as cf
from curtainfire.sim.warmup import warm_up

CAPACITY = 1_000_000


def resident() -> int:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def every_feature(w: cf.World) -> cf.Script:
    while True:
        yield
        volley = w.fire(
            cf.ring(5000), (192, 300), 0.1, gravity=1e-4, wind=1e-4, homing=0.1, delay=1, life=300,
            orbit=(192, 300), edge="bounce", bounces=3, radius=2, size=2, spin=1, tag="a",
        )  # fmt: skip
        volley.where(volley.index < 100).ease(300, speed=1, by=90, curve="in")
        volley.where(volley.index >= 100).set(accel=1e-4, limit=1, turn=0.1)


def kept_full(name: str, script: Callable[[cf.World], cf.Script]) -> harness.Row:
    before = resident()
    w = cf.World(capacity=CAPACITY, invincible=True)
    w.start(script(w))
    for _ in range(500):
        w.step()
    arrays = [array for p in w.engine.pools for array in (p.cells, p.serial, p.alive)]
    return {
        "scene": name,
        "live bullets": len(w.bullets),
        "resident bytes/capacity": (resident() - before) / CAPACITY,
        "reserved bytes/capacity": sum(array.nbytes for array in arrays) / CAPACITY,
    }


def long_run(frames: int) -> list[harness.Row]:
    w, rows = scenes.storm_world(6), []
    for _ in range(5):
        for _ in range(frames // 5):
            w.step()
        rows.append({"frame": f"{w.frame:,}", "resident MB": f"{resident() / 1e6:.2f}"})
    return rows


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--frames", type=harness.count, default=100_000, help="of the long run")
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "the bullet pool is full")
    warm_up()
    plan = scenes.plan(135)
    full = [
        kept_full("storm.c's scene", lambda w: scenes.storm(w, plan)),
        kept_full("every feature", every_feature),
    ]
    harness.publish({"A full pool": full, "A long run": long_run(args.frames)}, args.json)


if __name__ == "__main__":
    main()
