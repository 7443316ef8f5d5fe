"""A BulletML scene in which every bullet runs a script, beside libbulletml.

Emitters start one by one during the first half of the warm-up, and each starts again when it
ends. Our time is the whole step(). It needs g++ and libbulletml-dev, to build its peer.
"""

import statistics
import subprocess
import time
from pathlib import Path

import harness

import curtainfire as cf

HERE = Path(__file__).parent
FLAGS = ("-O2", "-std=c++14", "-Wno-deprecated-declarations", "-lbulletml")
WARM_UP, FRAMES, RANK = 300, 200, 1


def run_theirs(program: Path, barrage: Path, emitters: int) -> tuple[float, float]:
    """Mean live bullets, and nanoseconds for each in a frame."""
    command = [program, barrage, emitters, WARM_UP, FRAMES]
    bullets, each = map(float, subprocess.check_output(list(map(str, command))).split())
    return bullets, each


def run_ours(barrage: Path, emitters: int) -> tuple[float, float]:
    w = cf.World(margin=64, invincible=True, player_at=(150, 64), capacity=1 << 20, threads=1)

    def emitter(delay: int) -> cf.Script:
        yield 1 + delay
        while True:
            yield from cf.bulletml(w, barrage, at=(192, 336), rank=RANK)

    for k in range(emitters):
        w.start(emitter(k * WARM_UP // (2 * emitters)))
    for _ in range(WARM_UP):
        w.step()
    bullets, start = 0, time.perf_counter()
    for _ in range(FRAMES):
        bullets += w.engine.bullets.live
        w.step()
    return bullets / FRAMES, (time.perf_counter() - start) * 1e9 / max(bullets, 1)


def side_by_side(program: Path, barrage: Path, emitters: int, rounds: int) -> harness.Row:
    runs = [
        (*run_theirs(program, barrage, emitters), *run_ours(barrage, emitters))
        for _ in range(rounds)
    ]
    their_bullets, theirs, our_bullets, ours = map(statistics.median, zip(*runs, strict=True))
    return {
        "barrage": barrage.stem,
        "libbulletml bullets": their_bullets,
        "our bullets": our_bullets,
        "libbulletml ns/bullet": theirs,
        "our ns/bullet": ours,
        "times as fast": theirs / ours,
    }


def main() -> None:
    parser = harness.parser(__doc__)
    usual = sorted(HERE.glob("barrages/*.xml"))
    parser.add_argument("--barrage", type=Path, default=usual, nargs="+", metavar="FILE.xml")
    parser.add_argument("--emitters", type=int, default=100, help="default 100")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each (default 5)")
    args = parser.parse_args()
    for path in args.barrage:
        if not path.is_file():
            parser.error(f"there is no file {path}")
    with harness.native(HERE / "bulletml_host.cpp", "g++", *FLAGS) as program:
        rows = [
            side_by_side(program, path.resolve(), args.emitters, args.rounds)
            for path in args.barrage
        ]
    harness.publish({"Against libbulletml": rows}, args.json)


if __name__ == "__main__":
    main()
