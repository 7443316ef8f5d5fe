"""What each call and each motion costs through the public API, small and large."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import harness
import numpy as np

import curtainfire as cf

CENTRE = 4000, 4000
Action = Callable[[], object]


def in_turn(*actions: Action) -> Action:
    return lambda: [action() for action in actions]


def empty(capacity: int = 2_000_000) -> cf.World:
    """A field that slow bullets will not leave while they are timed."""
    return cf.World(capacity=capacity, size=(8000, 8000), margin=100_000, invincible=True)


def crowd(n: int, **options: Any) -> tuple[cf.World, cf.Volley]:
    w = empty()
    at = tuple(w.rng.uniform(500, 7500, (2, n)))
    volley = w.fire(w.rng.uniform(0, 360, n), at, 0.01, **options)
    w.step()
    return w, volley


MOTIONS: dict[str, dict[str, Any]] = {
    "straight": {},
    "accel": {"accel": 1e-7, "limit": 9},
    "turn": {"turn": 1},
    "delay": {"delay": 10**8},
    "gravity": {"gravity": 1e-7},
    "homing": {"homing": 1},
    "bounce": {"edge": "bounce"},
    "wrap": {"edge": "wrap"},
    "keep": {"edge": "keep", "life": 10**8},
    "orbit": {"orbit": CENTRE, "turn": 0.001},
    "size, spin, glow, tag": {"size": 2, "spin": 3, "glow": True, "tag": "a"},
}


def motions(n: int) -> Iterator[tuple[str, Action]]:
    for name, options in MOTIONS.items():
        yield f"step: {name}", crowd(n, **options)[0].step
    for name, change in (("speed", {"speed": 1}), ("angle", {"by": np.arange(n)})):
        w, volley = crowd(n)
        volley.ease(10**9, **change)
        yield f"step: easing {name}", w.step


def firing(n: int) -> Iterator[tuple[str, Action]]:
    """Each is followed by the work that it queued, and by clearing the bullets away."""
    w, parents = crowd(n // 10)
    pool, values = w.engine.bullets, np.linspace(1, 2, n)
    names = np.resize(cf.COLORS, n)
    star = cf.star(5, n // 10)

    def fired(command: Action) -> Action:
        top, live = pool.top, pool.live

        def action() -> None:
            command()
            pool.fill()
            pool.alive[top : pool.top] = False
            pool.top, pool.live = top, live

        return action

    commands: dict[str, Action] = {
        "numbers": lambda: w.fire(cf.ring(n), CENTRE, 1, accel=0.1, turn=1),
        "numbers, gravity and tag": lambda: w.fire(cf.ring(n), CENTRE, 1, gravity=1, tag="a"),
        "arrays": lambda: w.fire(values, (values, values), values, turn=values),
        "colour names": lambda: w.fire(cf.ring(n), CENTRE, 1, color=names),
        "a kept star": lambda: w.fire(star, CENTRE, 1, aim=True),
        "a new star": lambda: w.fire(cf.star(5, n // 10), CENTRE, 1),
        "ring * stack": lambda: w.fire(cf.ring(n // 10) * cf.stack(10), CENTRE, 1),
        "scatter": lambda: w.fire(cf.scatter(w.rng, n), CENTRE, 1),
        "from bullets": lambda: w.fire(cf.ring(10), parents, 1, relative=True),
    }
    for name, command in commands.items():
        yield f"fire: {name}", fired(command)


def commands(n: int) -> Iterator[tuple[str, Action]]:
    w, v = crowd(n, tag="a")
    values, mask = np.linspace(1, 2, n), w.rng.random(n) < 0.5
    half = v.where(mask)

    def fresh(action: Action) -> Action:
        """As in play, where a death since the last call means finding the bullets again."""
        return in_turn(lambda: w.engine.bullets.buried(0), action)

    actions: dict[str, Action] = {
        "len": lambda: len(v),
        "x": lambda: v.x,
        "angle": lambda: v.angle,
        "index": lambda: v.index,
        "set a number": lambda: v.set(speed=1),
        "set an array": lambda: v.set(speed=values),
        "set on a selection": lambda: half.set(speed=1),
        "stop": v.stop,
        "aim": v.aim,
        "ease": lambda: v.ease(30, speed=2, angle=90),
        "head_for": lambda: v.head_for(values, values),
        "where": lambda: v.where(mask),
        "within": lambda: v.within(2000, CENTRE),
        "tagged": lambda: v.tagged("a"),
    }
    for name, action in actions.items():
        yield f"volley: {name}", fresh(action)
    mortal, shells = crowd(n, life=1)
    yield (
        "volley: ended",
        in_turn(lambda: setattr(mortal.engine.bullets, "_news", None), lambda: shells.ended),
    )
    yield "digest", w.digest
    yield "fire, then cancel all", in_turn(lambda: w.fire(cf.ring(n), CENTRE, 1), w.cancel, w.step)


def forever(action: Action, wait: int, first: int = 1) -> cf.Script:
    yield first
    while True:
        action()
        yield wait


def scenes() -> Iterator[tuple[str, cf.World]]:
    """Worlds whose cost is in something other than the number of bullets."""
    yield "nothing", empty()
    w = empty()
    w.start(forever(lambda: [w.fire(cf.ring(3, k), CENTRE, 1, life=9) for k in range(1000)], 1))
    yield "1,000 tiny volleys a frame", w
    for name, wait in (("fire every 30 frames", 30), ("fire on every frame", 1), ("sleep", 10**8)):
        w = empty()
        for k in range(5000):
            w.start(forever(partial(w.fire, 0, CENTRE, 1, life=9), wait, 1 + k % min(wait, 30)))
        yield f"5,000 tasks that {name}", w
    w = empty()
    for _ in range(5000):
        w.fire(cf.ring(4), CENTRE, 0, script=lambda volley: forever(volley.stop, 1, 10**8))
    yield "5,000 volleys with sleeping scripts", w
    w = cf.World(size=(1440, 1080), invincible=True)
    for at in w.rng.uniform((0, 700), (1440, 1080), (2000, 2)):
        w.enemy(at, hp=None).fly(0, 0.01, turn=5)
    w.start(forever(lambda: w.shoot(90, (w.rng.uniform(0, 1440, 72), 0), 10), 1))
    yield "2,000 enemies under 5,000 shots", w
    w = empty()
    w.beam(cf.ring(1000), CENTRE, turn=1, delay=0, life=10**8, length=5000)
    yield "1,000 sweeping beams", w
    w = empty()
    w.bolt(cf.ring(1000), CENTRE, 0.01, delay=0)
    yield "1,000 bolts", w
    w = empty()
    w.trail(cf.ring(1000), CENTRE, 2, turn=1, frames=60, delay=0)
    yield "1,000 trails of 60 nodes", w


def main() -> None:
    parser = harness.parser(__doc__)
    sizes = (10, 1_000, 100_000)
    parser.add_argument("--sizes", type=harness.count, nargs="+", default=sizes, metavar="N")
    args = parser.parse_args()
    calls: dict[str, harness.Row] = {}
    for n in sorted(max(size // 10, 1) * 10 for size in args.sizes):
        for group in (motions, firing, commands):
            for name, action in group(n):
                seconds = harness.seconds(action, repeats=5, at_least=0.004)
                row = calls.setdefault(name, {"call": name})
                row.pop("ns/bullet", None)
                row |= {f"us at {n:,}": seconds * 1e6, "ns/bullet": seconds / n * 1e9}
    frames = []
    for name, w in scenes():
        for _ in range(90):
            w.step()
        frames.append({"scene": name, "us/frame": harness.seconds(w.step) * 1e6})
    frames.append({"scene": "making a World", "us/frame": harness.seconds(cf.World) * 1e6})
    harness.publish({"Calls": list(calls.values()), "Scenes": frames}, args.json)


if __name__ == "__main__":
    main()
