"""A whole frame through the GPU painter, in parts. It needs no display: it draws through EGL.

On a software rasteriser, only the processor's share (step, draw list and upload) means anything.
"""

import importlib
import os
import statistics
import time
from itertools import pairwise

import harness
from scenes import FIELD, scattered

import curtainfire as cf

os.environ["ARCADE_HEADLESS"] = "1"
CASES: dict[str, tuple[int, cf.LookName]] = {
    "50,000 balls of 16 px": (50_000, "ball"),
    "1,000,000 dots of 6 px": (1_000_000, "dot"),
}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--frames", type=harness.count, default=30, help="of each (default 30)")
    args = parser.parse_args()

    from curtainfire.render.paint.atlas import Atlas
    from curtainfire.render.scene.scene import Scene
    from curtainfire.render.window.painters import GpuPainter

    arcade = importlib.import_module("arcade")  # not before our window package sets its options

    window, atlas = arcade.Window(*FIELD, antialiasing=False), Atlas()
    ctx, scene, painter = window.ctx, Scene(atlas), GpuPainter(window.ctx, atlas)
    spare, rows = ctx.buffer(reserve=16, usage="stream"), []
    for name, (count, look) in CASES.items():
        w, times = scattered(count, look), []
        for _ in range(args.frames):
            marks = [time.perf_counter()]
            w.step()
            marks.append(time.perf_counter())
            sprites = scene.compose(w, 0.5)
            marks.append(time.perf_counter())
            painter.draw(sprites, (0, 0, *FIELD))
            ctx.finish()
            marks.append(time.perf_counter())
            for column in sprites.squares[:, :count]:  # again, to time it apart from the drawing
                spare.orphan(column.nbytes)
                spare.write(column.data)
            marks.append(time.perf_counter())
            times.append([1e3 * (after - before) for before, after in pairwise(marks)])
        step, listing, drawing, upload = map(statistics.median, zip(*times, strict=True))
        rows.append(
            {
                "scene": name,
                "threads": w.threads,
                "step ms": step,
                "draw list ms": listing,
                "upload ms": upload,
                "upload MB": sprites.squares[:, :count].nbytes / 1e6,
                "processor ms": step + listing + upload,
                "GPU ms": drawing - upload,
                "whole ms": step + listing + drawing,
            }
        )
    harness.publish({f"On 1440 x 1080, {ctx.info.RENDERER}": rows}, args.json)


if __name__ == "__main__":
    main()
