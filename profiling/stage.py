"""Profile a stage or a replay, yours too: time per phase, slow frames, and the costliest tasks.

The frame times come from a run with no instruments in it. A second run times the phases and
tasks, and can save them as a trace for https://ui.perfetto.dev.
"""

import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat, takewhile
from pathlib import Path
from typing import Any

import harness
import numpy as np

import curtainfire as cf
from curtainfire import replays
from curtainfire.cli.common import FRAME_LIMIT
from curtainfire.sim.core.tracebacks import describe
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.recording import CONTROLS
from curtainfire.sim.warmup import warm_up
from curtainfire.sim.world import DIFFICULTIES

MAX_SPANS = 500_000
"""A trace keeps this many spans from the start of the run."""


class Probe:
    """Times the phases and the tasks of a world."""

    def __init__(self, w: cf.World) -> None:
        self.phases: dict[str, list[float]] = defaultdict(list)
        self.tasks: dict[str, list[float]] = defaultdict(lambda: [0, 0.0, 0.0])
        """For each name: resumes, seconds in all, and the longest resume."""
        self.spans: list[tuple[str, float, float]] = []
        self._inner: list[tuple[float, float]] = []
        w.engine.arena.stopwatch.listeners.append(self._timed)

    def note(self, name: str, start: float) -> float:
        seconds = time.perf_counter() - start
        if len(self.spans) < MAX_SPANS:
            self.spans.append((name, start, seconds))
        return seconds

    def _timed(self, kind: str, name: str, began: float, ended: float) -> None:
        seconds = own = self.note(name, began)
        if kind == "phase":
            self.phases[name].append(seconds)
            self._inner.clear()
            return
        while self._inner and self._inner[-1][0] >= began:  # less the tasks that it started
            own -= self._inner.pop()[1]
        self._inner.append((began, seconds))
        totals = self.tasks[name]
        totals[:] = totals[0] + 1, totals[1] + own, max(totals[2], own)


def begin(spec: str, stage: str | None, **options: Any) -> tuple[cf.World, Iterator[cf.Controls]]:
    """A fresh world, and the controls for each of its frames."""
    if replays.is_replay(spec):
        replay = Replay.read(spec)
        timeline = replays.open_replay(replay, stage)
        if changes := replays.changes(replay, timeline.stage):
            raise ValueError("; ".join(changes))
        return timeline.world, (CONTROLS[byte] for byte in replay.recording.controls)
    w = cf.load(spec).world(invincible=True, **options)
    return w, takewhile(lambda _: not w.done, repeat(cf.Controls()))


def spread(name: str, seconds: list[float], whole: float) -> harness.Row:
    median, high, worst = np.percentile(seconds, [50, 99, 100]) * 1e6
    return {
        "phase": name,
        "share %": 100 * sum(seconds) / whole,
        "median us": median,
        "99th percentile us": high,
        "worst us": worst,
        "worst frame": int(np.argmax(seconds)),
    }


def trace(probe: Probe, bullets: list[tuple[float, int]]) -> object:
    zero = bullets[0][0]
    events: list[object] = [
        {
            "name": name,
            "ph": "X",
            "ts": (start - zero) * 1e6,
            "dur": seconds * 1e6,
            "pid": 1,
            "tid": 1,
        }
        for name, start, seconds in probe.spans
    ]
    events += [
        {"name": "bullets", "ph": "C", "ts": (at - zero) * 1e6, "args": {"live": live}, "pid": 1}
        for at, live in bullets
    ]
    return {"traceEvents": events}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("spec", metavar="STAGE-or-REPLAY")
    parser.add_argument("--stage", help="the stage of a replay, if it is not bundled")
    parser.add_argument("--frames", type=harness.count, default=FRAME_LIMIT, help="at most")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="save a trace for Perfetto")
    args = parser.parse_args()
    warm_up()
    gc.freeze()  # as a window does, or a walk over numba's objects lands in some frame
    try:
        w, controls = begin(args.spec, args.stage, seed=args.seed, difficulty=args.difficulty)
        run = harness.play(w, controls, args.frames)
        w, controls = begin(args.spec, args.stage, seed=args.seed, difficulty=args.difficulty)
    except Exception as error:
        parser.exit(2, f"{describe(error)}\n")
    if not run.seconds:
        parser.exit(2, f"{args.spec} has no frames\n")
    probe, bullets = Probe(w), []
    for frame, held in zip(range(len(run.seconds)), controls, strict=False):
        bullets.append((start := time.perf_counter(), len(w.bullets)))
        w.step(held)
        probe.note(f"frame {frame}", start)

    whole = sum(map(sum, probe.phases.values()))
    phases = [spread(name, seconds, whole) for name, seconds in probe.phases.items()]
    phases.append(spread("whole frame", run.seconds, sum(run.seconds)))
    tasks = [
        {"task": name, "resumes": resumes, "total ms": total * 1e3, "worst us": worst * 1e6}
        for name, (resumes, total, worst) in sorted(probe.tasks.items(), key=lambda t: -t[1][1])
    ]
    summary = {
        "stage": args.spec,
        "frames": len(run.seconds),
        "peak bullets": max(run.bullets),
        "times real time": len(run.seconds) / 60 / sum(run.seconds),
    }
    harness.publish({"Run": [summary], "Phases": phases, "Tasks": tasks[:15]}, args.json)
    if args.trace:
        harness.save(args.trace, trace(probe, bullets))


if __name__ == "__main__":
    main()
