"""Start-up time, and whole commands as a user runs them.

Starts are timed up to the first picture with a world in it, beside the time to import numpy,
numba and arcade. It needs a display. Without one: xvfb-run python profiling/startup.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import harness

IMPORTS = "import os, numpy, numba, arcade; os._exit(0)"
FIRST_FRAME = """
import atexit, os, sys

from curtainfire import cli
main = cli.main

def leave():
    atexit._run_exitfuncs()
    os._exit(0)

def open_window(*arguments, **options):
    window = opened(*arguments, **options)
    draw = window.on_draw
    window.on_draw = lambda: (draw(), window.flip(), window.ctx.finish(), leave())
    return window

def watched():
    global opened
    from curtainfire.cli import play
    opened, play.open_window = play.open_window, open_window
    main()

cli.main = watched
cli.launch()
sys.exit("no picture was drawn")
"""
STARTS = ("play storm", "play")
COMMANDS = (
    "list",
    "run ten-dots",
    "run storm",
    "run storm --bot --save-replay storm.replay",
    "replay storm.replay --verify",
    "check spiral",
    "check storm --clearance 6",
    "record storm --frames 1500 -o storm.png",
    "record spiral --frames 600 -o spiral.gif",
    "record storm --frames 900:1500 --width 720 -o storm.webp",
)


def wall_time(arguments: list[str], folder: str, **environment: str) -> float:
    """The seconds that Python takes with these arguments. Its files go in `folder`."""
    environment |= {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # the libraries have their bytecode, so we may too
    start = time.perf_counter()
    result = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=os.environ | environment, capture_output=True
    )
    if result.returncode:
        raise SystemExit(result.stderr.decode(errors="replace"))
    return time.perf_counter() - start


def starts(folder: str, rounds: int) -> list[harness.Row]:
    ways = {"import numpy, numba, arcade": ["-c", IMPORTS]}
    ways |= {f"curtainfire {line}": ["-c", FIRST_FRAME, *line.split()] for line in STARTS}
    # Taken in turn, so that noise falls on all alike. The first round only warms the caches.
    times = [[wall_time(way, folder) for way in ways.values()] for _ in range(rounds + 1)][1:]
    medians = [statistics.median(column) for column in zip(*times, strict=True)]
    return [
        {"start": name, "seconds": seconds, "times the imports": seconds / medians[0]}
        for name, seconds in zip(ways, medians, strict=True)
    ]


def first_starts(folder: str) -> list[harness.Row]:
    """`play` alone is timed to its menus, which do not wait for the kernels."""
    ways = {"run ten-dots": ["-m", "curtainfire"]} | {it: ["-c", FIRST_FRAME] for it in STARTS}
    return [
        {
            "start": f"curtainfire {line}",
            "seconds": wall_time(
                [*way, *line.split()], folder, NUMBA_CACHE_DIR=str(Path(folder, line))
            ),
        }
        for line, way in ways.items()
    ]


def commands(folder: str) -> list[harness.Row]:
    return [
        {
            "command": line,
            "seconds": min(wall_time(["-m", "curtainfire", *line.split()], folder) for _ in "12"),
        }
        for line in COMMANDS
    ]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--rounds", type=harness.count, default=7, help="of each start")
    parser.add_argument("--quick", action="store_true", help="time only the second starts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tables = {"A second start": starts(folder, args.rounds)}
        if not args.quick:
            tables |= {"A first start": first_starts(folder), "Commands": commands(folder)}
    harness.publish(tables, args.json)


if __name__ == "__main__":
    main()
