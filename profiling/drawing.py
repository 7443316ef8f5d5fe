"""Both painters beside arcade's SpriteList, and stages' frame rates at their peaks in a window.

It needs a display. Without one: xvfb-run -s "-screen 0 1920x1080x24" python profiling/drawing.py
"""

import statistics
import time
from collections.abc import Callable

import harness
import numpy as np
from scenes import FIELD, bullet_image, scattered, well

import curtainfire as cf
from curtainfire.game.play_screen import PlayScreen
from curtainfire.render import art
from curtainfire.render.scene.scene import Scene
from curtainfire.render.window.host import Window
from curtainfire.render.window.painters import choose_painter
from curtainfire.render.window.pen import Pen

PEAK_WITHIN, PLAYED = 3600, 600
STAGES = "storm", "music-of-the-spheres", "murmuration", "galaxy"


@cf.stage(size=FIELD, capacity=1_000_000)
def a_million_in_a_well(w: cf.World) -> cf.Script:
    """Dots of 6 px, which orbit over the whole height of the field."""
    out, around = w.rng.random((2, 1_000_000))
    radius, angle = 20 + 510 * np.sqrt(out), 360 * around
    at = 720 + radius * cf.cos(angle), 540 + radius * cf.sin(angle)
    speed = radius * np.sqrt(3 / (radius**2 + 400) ** 1.5)
    w.fire(angle + 90, at, speed, look="dot", color=cf.hue(angle), behavior=well(720, 540))
    yield 2 * PLAYED


def sprite_list(w: cf.World, look: cf.LookName) -> Callable[[], None]:
    """The same bullets as arcade's sprites. Only drawing is timed: they are never updated."""
    import arcade  # not before our window package, which sets its options

    texture = arcade.Texture(bullet_image(look))
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    bullets = w.bullets
    for x, y, angle in zip(bullets.x, bullets.y, bullets.angle * (look != "ball"), strict=True):
        sprites.append(arcade.Sprite(texture, center_x=x, center_y=y, angle=-angle))
    return sprites.draw


def coverage(window: Window, draw: Callable[[], None]) -> float:
    """The share of the field that `draw` lights up, on a cleared window."""
    window.pen.begin(window.get_framebuffer_size())
    window.pen.flush()
    draw()
    pixels = np.frombuffer(window.ctx.screen.read(viewport=(0, 0, *FIELD)), np.uint8)
    return float((pixels.reshape(-1, 3).max(axis=1) > 80).mean())


def finished(window: Window, draw: Callable[[], None]) -> float:
    """The seconds until the last pixel is there."""

    def whole() -> None:
        draw()
        window.ctx.finish()

    return harness.seconds(whole, repeats=5)


def painters(window: Window, count: int, look: cf.LookName) -> list[harness.Row]:
    w, scene = scattered(count, look), Scene(window.atlas)

    def painted(name: str) -> Callable[[], None]:
        painter = choose_painter(window.ctx, window.atlas, name)
        return lambda: painter.draw(scene.compose(w), (0, 0, *FIELD))

    ways = {"SpriteList.draw": sprite_list(w, look)}
    ways |= {f"{name} painter": painted(name) for name in ("gpu", "cpu")}
    times, lit = {}, []
    for name, draw in ways.items():
        lit.append(coverage(window, draw))
        times[name] = finished(window, draw)
    if max(lit) - min(lit) > 0.1:
        raise SystemExit(f"{look}: the ways do not draw the same scene; they cover {lit}")
    times["the draw list alone"] = harness.seconds(lambda: scene.compose(w))
    base = times["SpriteList.draw"]
    return [
        {"way": f"{look}: {name}", "ms": 1e3 * seconds, "times as fast": base / seconds}
        for name, seconds in times.items()
    ]


def at_peak(stage: cf.Stage) -> cf.World:
    """The stage, a little before the frame with the most bullets."""
    w, counts = stage.world(invincible=True), []
    while w.frame < PEAK_WITHIN and not w.done:
        w.step()
        counts.append(len(w.bullets))
    w = stage.world(invincible=True)
    for _ in range(int(np.argmax(counts)) - PLAYED // 2):
        w.step()
    return w


class Timed(PlayScreen):
    """Real play, under the window's own loop, until enough frames have been shown."""

    def __init__(self, window: Window, stage: cf.Stage) -> None:
        super().__init__(window, stage.title, lambda: at_peak(stage))
        self.shown: list[tuple[float, int, float]] = []
        self._ticked = 0.0
        self._last = self.world.frame + PLAYED

    def draw(self, pen: Pen, fraction: float) -> None:
        super().draw(pen, fraction)
        now = time.perf_counter()
        self.shown.append((now, len(self.world.bullets), now - self._ticked))

    def tick(self) -> None:
        self._ticked = time.perf_counter()
        super().tick()
        if self.world.frame >= self._last:
            self.window.pop()


def in_play(window: Window, stages: list[cf.Stage]) -> list[harness.Row]:
    """Each screen leaves when it has been timed, and the window closes with the last."""
    screens = [Timed(window, stage) for stage in stages]
    for screen in screens[:0:-1]:
        window.push(screen)
    window.play(screens[0])
    rows: list[harness.Row] = []
    for stage, screen in zip(stages, screens, strict=True):
        times, bullets, work = zip(*screen.shown[len(art.NAMES) :], strict=True)  # art is painted
        gaps = np.diff(times)
        rows.append(
            {
                "stage": stage.name,
                "painter": window.painter.name,
                "threads": screen.world.threads,
                "peak bullets": max(bullets),
                "frames a second": 1 / statistics.fmean(gaps),
                "99th percentile ms": float(np.percentile(gaps, 99)) * 1e3,
                "step and draw ms": statistics.median(work) * 1e3,
            }
        )
    return rows


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--bullets", type=int, default=50_000, help="(default 50,000)")
    parser.add_argument("--stage", nargs="+", help="play only these")
    args = parser.parse_args()
    stages = [*map(cf.load, args.stage or STAGES), *([] if args.stage else [a_million_in_a_well])]
    window = Window(size=(1920, 1080))
    window.kernels.start()
    window.kernels.prepare()
    window.dispatch_events()
    title = f"{args.bullets:,} bullets of 16 px on 1440 x 1080, {window.ctx.info.RENDERER}"
    looks: tuple[cf.LookName, ...] = () if args.stage else ("ball", "rice")
    rows = [row for look in looks for row in painters(window, args.bullets, look)]
    tables = {title: rows} if rows else {}
    tables["In a window of 1920 x 1080"] = in_play(window, stages)
    harness.publish(tables, args.json)


if __name__ == "__main__":
    main()
