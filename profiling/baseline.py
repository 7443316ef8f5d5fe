"""The whole step() through the public API, beside the same scene in C, on one core.

storm.c has packed structs, as native engines do. storm_columns.c has our own layout, and no order,
swept hits or rules, so it is the limit. All run in turn, and each row gives the medians.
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


def c_program(name: str = "storm.c", *flags: str) -> AbstractContextManager[Path]:
    return harness.native(
        Path(__file__).with_name(name), "cc", "-O3", "-march=native", *flags, "-lm"
    )


def run_c(program: Path, rings: int, straight: bool) -> tuple[float, float, float]:
    """Mean live bullets, microseconds a frame, and nanoseconds a bullet."""
    command = [str(program), str(rings), *["straight"] * straight]
    bullets, frame, each = map(float, subprocess.check_output(command).split())
    return bullets, frame, each


def against_c(programs: tuple[Path, Path], name: str, rounds: int, threads: int) -> harness.Row:
    rings, straight = SCENES[name]
    structs, columns, ours = [], [], []
    for _ in range(rounds):
        structs.append(run_c(programs[0], rings, straight))
        columns.append(run_c(programs[1], rings, straight))
        ours.append(scenes.measure(scenes.storm_world(rings, straight, threads=threads)))
    for bullets, _, _ in (structs[0], columns[0]):
        if abs(ours[0].mean_bullets / bullets - 1) > 0.01:
            raise SystemExit(
                f"{name}: C has {bullets:.0f} bullets, we have {ours[0].mean_bullets:.0f}"
            )
    packed, limit = (statistics.median(run[2] for run in runs) for runs in (structs, columns))
    each = statistics.median(run.ns_per_bullet for run in ours)
    return {
        "scene": f"{name}, ours on {threads}",
        "bullets": round(ours[0].mean_bullets),
        "our ns/bullet": each,
        "structs ns": packed,
        "times as fast as structs": packed / each,
        "columns ns": limit,
        "times as fast as columns": limit / each,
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
    cases = [(name, 1) for name in SCENES] + [("mixed, 1,000,000", 2)]
    with c_program() as structs, c_program("storm_columns.c", "-ffast-math") as columns:
        rows = [
            against_c((structs, columns), name, args.rounds, threads)
            for name, threads in cases
            if args.only in name
        ]
    tables = {"Against C": rows} | ({} if args.only else {"By capacity": by_capacity(args.rounds)})
    harness.publish(tables, args.json)


if __name__ == "__main__":
    main()
