"""The whole step() through the public API, beside the same scene in C (storm.c).

Both run in turn, several times, and each row gives the medians.
"""

import statistics
import subprocess
import warnings
from contextlib import AbstractContextManager
from pathlib import Path

import harness
import scenes

SCENES = {
    "mixed, 8,000": (1, False),
    "mixed, 50,000": (6, False),
    "mixed, 200,000": (25, False),
    "mixed, 1,000,000": (126, False),
    "straight, 50,000": (6, True),
    "straight, 200,000": (23, True),
}


def c_program() -> AbstractContextManager[Path]:
    return harness.native(Path(__file__).with_name("storm.c"), "cc", "-O3", "-march=native", "-lm")


def run_c(program: Path, rings: int, straight: bool) -> tuple[float, float, float]:
    """Mean live bullets, microseconds a frame, and nanoseconds a bullet."""
    command = [str(program), str(rings), *["straight"] * straight]
    bullets, frame, each = map(float, subprocess.check_output(command).split())
    return bullets, frame, each


def against_c(program: Path, name: str, rounds: int) -> harness.Row:
    rings, straight = SCENES[name]
    theirs, ours = [], []
    for _ in range(rounds):
        theirs.append(run_c(program, rings, straight))
        ours.append(scenes.measure(scenes.storm_world(rings, straight)))
    bullets, frame, each = map(statistics.median, zip(*theirs, strict=True))
    if abs(ours[0].mean_bullets / bullets - 1) > 0.01:
        raise SystemExit(f"{name}: C has {bullets:.0f} bullets, we have {ours[0].mean_bullets:.0f}")
    our_each = statistics.median(run.ns_per_bullet for run in ours)
    return {
        "scene": name,
        "bullets": round(ours[0].mean_bullets),
        "C ns/bullet": each,
        "our ns/bullet": our_each,
        "times as fast": each / our_each,
        "C mean frame us": frame,
        "our worst frame us": statistics.median(max(run.seconds) for run in ours) * 1e6,
    }


def by_capacity(rounds: int) -> list[harness.Row]:
    """The cost of a bullet in a pool that is kept full, and in one that is far too large."""
    cases = {"usual": (6, 262_144), "kept full": (7, 48_000), "100 times too large": (6, 4_800_000)}
    costs: dict[str, list[float]] = {name: [] for name in cases}
    warnings.filterwarnings("ignore", "the bullet pool is full")
    for _ in range(rounds):
        for name, (rings, capacity) in cases.items():
            w = scenes.storm_world(rings, capacity=capacity)
            costs[name].append(scenes.measure(w).ns_per_bullet)
    cost = {name: statistics.median(runs) for name, runs in costs.items()}
    return [
        {"pool": name, "ns/bullet": cost[name], "times the usual": cost[name] / cost["usual"]}
        for name in cases
    ]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument(
        "--rounds", type=harness.count, default=5, help="runs of each scene (default 5)"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="scenes with this in their name")
    args = parser.parse_args()
    with c_program() as program:
        rows = [against_c(program, name, args.rounds) for name in SCENES if args.only in name]
    harness.publish({"Against C": rows, "By capacity": by_capacity(args.rounds)}, args.json)


if __name__ == "__main__":
    main()
