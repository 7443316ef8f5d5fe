"""Each kernel alone, from 1,000 to 1,000,000 bullets.

For each: nanoseconds a bullet, the bytes that it moves against what a plain copy of as much
memory moves on this machine, and whether LLVM vectorised it.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import harness
import numba
import numpy as np

import curtainfire as cf
from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets import flight, orbits, steering
from curtainfire.sim.core import pool

SIZES = (1_000, 10_000, 100_000, 1_000_000)


class Case(NamedTuple):
    kernel: Any
    arguments: tuple[Any, ...]
    read: int
    written: int
    """Bytes a bullet."""
    before: Callable[[], object] = lambda: None


def crowd(size: int, **options: Any) -> cf.World:
    """Slow bullets all over a field that they will not leave, away from the player."""
    w = cf.World(capacity=size, size=(8000, 8000), margin=100_000, invincible=True)
    x, y = w.rng.uniform(500, 7500, (2, size))
    w.fire(w.rng.uniform(0, 360, size), (x, y), 0.001, **options)
    w.step()
    return w


def cases(size: int) -> dict[str, Case]:
    w = crowd(size, accel=1e-9, turn=0.5)
    p, news = w.engine.bullets, np.zeros(w.engine.bullets.slots, np.uint8)
    flagged = np.empty((2, flight.SWEEP), np.int32)
    block = p.cells, p.ints[c.WAKES], 0, size, 1
    looks, arena = p.arena.looks.table, p.numbers
    flying = p.cells, p.used, p.alive, news, flagged, looks, arena, 0, size, 5.0, 8.0, 1
    moving = *block[:2], p.alive.view(np.uint8), news[:size], 0, arena, 32.0, 25.0, 1

    rare = crowd(size, gravity=1e-6, homing=0.01, orbit=(4000, 4000))
    rare.bullets.ease(10**9, speed=1, by=90)
    q = rare.engine.bullets
    steer = q.cells, q.used, q.numbers, size, 1
    orbiting = q.view, rare.engine.enemies.view, q.numbers, 1

    holey = crowd(size).engine.bullets
    alive, scratch = w.rng.random(size) < 0.8, np.empty(pool.BLOCK, np.int32)
    squeezing = holey.ints, holey.used, holey.alive, holey.serial, 0, 0, size, size, 0, 1, scratch
    return {
        "accelerate": Case(flight.accelerate, block, 12, 8),
        "turn": Case(flight.turn, block, 16, 8),
        "move": Case(flight.move, moving, 25, 9),
        "fly": Case(flight.fly, flying, 41, 25),
        "ramp": Case(steering.ramp, steer, 20, 8),
        "swing": Case(steering.swing, steer, 24, 12),
        "home": Case(steering.home, steer, 24, 8),
        "fall": Case(steering.fall, steer, 20, 12),
        "orbit": Case(orbits.orbit, orbiting, 29, 16),
        "squeeze": Case(
            pool._squeeze, squeezing, 49, 41, lambda: np.copyto(holey.alive[:size], alive)
        ),
        "digest": Case(pool._digest, (p.ints, p.used, p.alive, size, scratch), 57, 0),
    }


def lanes(case: Case) -> int:
    """The widest vector arithmetic in the kernel's code. A cached kernel has none to show."""
    fresh = numba.jit(**flight.fly.targetoptions)(case.kernel.py_func)  # type: ignore[attr-defined]
    fresh.compile(tuple(map(numba.typeof, case.arguments)))
    code = fresh.inspect_llvm(fresh.signatures[0])
    widths = re.findall(r"(?:fmul|fadd|mul|masked\.gather\S*)[a-z ]*[ (]<(\d+) x", code)
    return max((int(width) for width in widths if int(width) > 2), default=1)


def bandwidth(working_set: int) -> float:
    """GB/s, read plus written, of a copy whose two halves fill `working_set` bytes."""
    source, target = np.ones((2, working_set // 2), np.uint8)
    return working_set / harness.seconds(lambda: np.copyto(target, source)) / 1e9


def measure(name: str, case: Case, size: int, width: int) -> harness.Row:
    def call() -> None:
        case.before()
        case.kernel(*case.arguments)

    seconds = harness.seconds(call)
    moved = (case.read + case.written) * size / seconds / 1e9
    return {
        "kernel": f"{name}, {size:,}",
        "ns/bullet": seconds / size * 1e9,
        "bytes/bullet": case.read + case.written,
        "GB/s": moved,
        "times a copy": moved / bandwidth(case.read * size),
        "vectorised": f"{width} wide" if width > 1 else "no",
    }


def plot(costs: dict[str, dict[int, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.6), dpi=110, layout="constrained")
    axes = figure.subplots()
    for k, (name, cost) in enumerate(costs.items()):
        style = ("o-", "s--", "^:")[k // 5]
        axes.loglog(list(cost), list(cost.values()), style, label=name, markersize=4)
    axes.set(xlabel="bullets", ylabel="ns a bullet")
    axes.set_title(harness.hardware(), fontsize=9)
    axes.set_yticks([0.1, 0.2, 0.5, 1, 2, 5])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.25, which="both")
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--sizes", type=harness.count, nargs="+", default=SIZES, metavar="N")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw it (needs matplotlib)")
    args = parser.parse_args()
    widths = {name: lanes(case) for name, case in cases(16).items()}
    rows: dict[str, dict[int, harness.Row]] = {name: {} for name in widths}
    for size in args.sizes:
        for name, case in cases(size).items():
            rows[name][size] = measure(name, case, size, widths[name])
    harness.publish({"Kernels": [r for sizes in rows.values() for r in sizes.values()]}, args.json)
    if args.plot:
        plot({k: {n: r["ns/bullet"] for n, r in v.items()} for k, v in rows.items()}, args.plot)


if __name__ == "__main__":
    main()
