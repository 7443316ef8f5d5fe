"""How long after a save the studio shows frame 3,600, which takes a minute to play to.

It saves a real file under a real window, so it needs a display (`xvfb-run` will do). The time
runs from the write to the end of the first picture of the new version.
"""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import harness

import curtainfire as cf
from curtainfire.cli.window import open_window

FRAME = 3600
PATTERN = """
import curtainfire as cf

@cf.stage(title="Save {save}", size=(960, 720))
def spiral(w):
    while True:
        for k in range({volleys}):
            ring = cf.ring({ring}, angle=7 * w.frame + k + {save})
            w.fire(ring, (480, 400), 1.0, accel=0.002, turn=0.1, look="dot", life=251)
        yield
"""
SCENES = {
    "5,000 bullets": (1, 20),
    "5,000 bullets, fired one by one": (20, 1),
    "50,000 bullets": (1, 200),
}
"""Volleys in each frame, and bullets in each volley."""


def measure(name: str, path: Path, saves: int) -> harness.Row:
    window = open_window("Curtainfire")
    from curtainfire.studio.screens.studio_screen import StudioScreen
    from curtainfire.studio.workbench import Workbench

    volleys, ring = SCENES[name]
    bench = Workbench(path, partial(cf.load, path), {})
    bench.playback.target, bench.playback.playing = FRAME, False
    window.push(StudioScreen(window, bench))
    waits, longest = [], 0.0
    for save in range(saves + 1):
        began = drawn = time.perf_counter()
        path.write_text(PATTERN.format(save=save, volleys=volleys, ring=ring))
        while bench.shown.stage.title != f"Save {save}":
            window.dispatch_events()
            window.on_update(0)
            window.on_draw()
            window.flip()
            before, drawn = drawn, time.perf_counter()
            longest = max(longest, drawn - before) if save else 0.0
            if bench.fault:
                raise SystemExit(bench.fault.report)
        waits.append(drawn - began)
    window.close()
    wait = statistics.median(waits[1:])  # the first warms up
    return {
        "pattern": name,
        "frame": bench.playback.world.frame,
        "live bullets": len(bench.playback.world.bullets),
        "seconds": wait,
        "times as fast as playing": FRAME / 60 / wait,
        "longest gap between pictures, ms": longest * 1000,
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--saves", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spiral.py").resolve()
        rows = [measure(name, path, options.saves) for name in SCENES]
    harness.publish({"From a save to its picture": rows}, options.json)


if __name__ == "__main__":
    main()
