"""Where a run's time goes: each phase of a step, drawing, and each task and behavior by name."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from curtainfire.render.capture.offscreen import picture_size
from curtainfire.render.paint.atlas import Atlas
from curtainfire.render.paint.cpu import CpuPainter
from curtainfire.render.scene.scene import Scene
from curtainfire.render.scene.warmup import rehearsal
from curtainfire.sim.world import World

Row = dict[str, Any]
MAX_SPANS = 500_000
"""A trace keeps this many spans from the start of the run."""
COSTLIEST = 15


class Profiler:
    """Listens to a world. With a `scale`, each frame is also drawn by the CPU painter."""

    def __init__(self, w: World, scale: float | None) -> None:
        self._world, self._stopwatch = w, w.engine.arena.stopwatch
        self._size = None if scale is None else picture_size(w, scale)
        atlas = Atlas()
        self._scene, self._painter = Scene(atlas), CpuPainter(atlas)
        if self._size:  # a window, too, has done this before play
            atlas.paint_all()
            self._painter.paint(rehearsal(atlas), self._size)
        self._phases: dict[str, list[float]] = defaultdict(list)
        self._scripts: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0.0, 0.0])
        """For each task and behavior: runs, seconds in all, and the longest run."""
        self._inner: list[tuple[float, float]] = []
        self._spans: list[tuple[str, float, float]] = []
        self._bullets: list[tuple[float, int]] = []
        self._stopwatch.listeners.append(self._timed)

    def frame(self, step: Callable[[], object]) -> None:
        step()
        if self._size:
            timed = partial(self._stopwatch.time, "phase")
            sprites = timed("draw list", partial(self._scene.compose, self._world))
            timed("paint", partial(self._painter.paint, sprites, self._size))
        self._bullets.append((time.perf_counter(), self._world.engine.bullets.live))

    def report(self) -> dict[str, Any]:
        phases = {name: np.array(seconds) for name, seconds in self._phases.items()}
        whole: Any = sum(phases.values())
        costliest = sorted(self._scripts.items(), key=lambda item: -item[1][1])[:COSTLIEST]
        return {
            "frames": len(whole),
            "peak_bullets": max(live for _, live in self._bullets),
            "threads": self._world.threads,
            "times_real_time": round(len(whole) / 60 / whole.sum(), 2),
            "phases": [
                _spread(*item, whole.sum()) for item in [*phases.items(), ("whole frame", whole)]
            ],
            "scripts": [
                dict(name=name, kind=kind, runs=runs, total_ms=_ms(total), worst_ms=_ms(worst))
                for (kind, name), (runs, total, worst) in costliest
            ],
        }

    def trace(self) -> object:
        """In the JSON format that Perfetto opens."""
        zero = min(began for _, began, _ in self._spans)
        spans = [
            dict(name=name, ph="X", ts=(began - zero) * 1e6, dur=spent * 1e6, pid=1, tid=1)
            for name, began, spent in self._spans
        ]
        counts = [
            dict(name="bullets", ph="C", ts=(at - zero) * 1e6, args={"live": live}, pid=1)
            for at, live in self._bullets
        ]
        return {"traceEvents": [*spans, *counts]}

    def _timed(self, kind: str, name: str, began: float, ended: float) -> None:
        seconds = own = ended - began
        if len(self._spans) < MAX_SPANS:
            self._spans.append((name, began, seconds))
        if kind == "phase":
            self._phases[name].append(seconds)
            self._inner.clear()
            return
        while self._inner and self._inner[-1][0] >= began:  # less the tasks that it started
            own -= self._inner.pop()[1]
        self._inner.append((began, seconds))
        totals = self._scripts[kind, name]
        totals[:] = totals[0] + 1, totals[1] + own, max(totals[2], own)


def _ms(seconds: float) -> float:
    return round(float(seconds) * 1e3, 3)


def _spread(name: str, seconds: np.ndarray[Any, Any], whole: float) -> Row:
    median, high, worst = map(_ms, np.percentile(seconds, [50, 99, 100]))
    return {
        "name": name,
        "share": round(float(100 * seconds.sum() / whole), 1),
        "median_ms": median,
        "p99_ms": high,
        "worst_ms": worst,
        "worst_frame": int(seconds.argmax()),
    }
