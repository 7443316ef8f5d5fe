"""The studio's screen: the field, what is wrong or what was clicked, and the timeline."""

import time
from pathlib import Path

from arcade import key

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, Color
from curtainfire.render.window.host import Window
from curtainfire.render.window.pen import Pen

from ..probe import SMOOTHING
from ..workbench import Workbench
from . import inspector, panels
from .playback_screen import CONTENT, KEYS, MARGIN, PlaybackScreen

PANEL_WIDTH = 372
"""At least. A narrow field leaves it more."""
CLICK_SLACK = 6
STUDIO_KEYS = (
    *KEYS,
    ("T", "time per phase"),
    ("F", "fly the ship"),
    ("C", "clear the flight"),
    ("R", "reload"),
    ("Q", "quit"),
)
FLYING_KEYS = (
    ("Arrows", "move"),
    ("Shift", "focus"),
    ("Z  X", "shoot, bomb"),
    ("Space", "play, pause"),
    (".", "fly one frame"),
    ("\N{MINUS SIGN}  +", "slower, faster"),
    ("F  Esc", "stop flying"),
)
SHIP = ("left", "right", "up", "down", "focus", "shoot", "bomb")
NOT_DETERMINISTIC = (
    "Two runs of it first differ in frame {:,}, so seeking and replays cannot be trusted. The usual"
    " causes are the clock and a random generator with no seed. Use `w.rng` and `w.frame`."
)
HINTS = (
    "Save the file, and it runs again to this frame.\n"
    "Click a bullet or a laser to see its values, and the line that fired it.\n"
    "Drag the timeline to seek. Drag it with the right button to loop."
)


class StudioScreen(PlaybackScreen):
    def __init__(self, window: Window, bench: Workbench) -> None:
        super().__init__(window, bench.playback)
        self.bench = bench
        self.timings = False
        self._drawing = 0.0
        self._font: Path | None = None
        self.actions |= {
            key.T: self._toggle_timings,
            key.F: self._toggle_flying,
            key.C: bench.forget_flight,
            key.R: bench.reload,
            "pause": self._escape,
        }

    def advance(self, behind: bool) -> None:
        self.bench.tick(behind)
        if self._font != (font := self.bench.shown.stage.font):
            self._font = font
            self.window.pen.use_font(font)

    def draw(self, pen: Pen, fraction: float) -> None:
        room = CONTENT._replace(width=CONTENT.width - PANEL_WIDTH - MARGIN)
        self.view.box = field = room.fit(self.playback.world.size)._replace(left=CONTENT.left)
        began = time.perf_counter()
        super().draw(pen, fraction)
        self._drawing += (time.perf_counter() - began - self._drawing) * SMOOTHING
        self._over_field(pen, field, fraction)
        self._sidebar(pen)
        left = field.right + MARGIN
        self._panel(pen, CONTENT._replace(left=left, width=CONTENT.right - left))

    def key_down(self, key: int, modifiers: int) -> None:
        if not (self.playback.live_controls and self.window.buttons.bindings.get(key) in SHIP):
            super().key_down(key, modifiers)

    def mouse_down(self, x: float, y: float, button: int) -> None:
        super().mouse_down(x, y, button)
        w, field = self.playback.world, self.view.box
        if field.contains(x, y):
            slack = CLICK_SLACK * w.width / field.width
            self.bench.selected = self.bench.probe.pick(*self.view.to_field(w, x, y), slack)

    def blur(self) -> None:
        """The author has gone to the editor. An idle ship should not go on being recorded."""
        self.playback.live_controls = None

    def leave(self) -> None:
        super().leave()
        self.bench.close()

    def _toggle_timings(self) -> None:
        self.timings = not self.timings

    def _toggle_flying(self) -> None:
        if self.playback.live_controls:
            self.playback.live_controls = None
        else:
            self.window.buttons.forget_taps()
            self.playback.live_controls, self.playback.playing = self.window.buttons.controls, True

    def _escape(self) -> None:
        self.playback.live_controls = self.bench.selected = None

    def _over_field(self, pen: Pen, field: Box, fraction: float) -> None:
        bench, w = self.bench, self.playback.world
        lag = 0 if self.view.scene.hitboxes else 1 - self.playback.fraction(fraction)
        culprit = bench.probe.hit and bench.probe.sample(bench.probe.hit.hazard)
        for sample, color in ((culprit, theme.ROSE), (bench.clicked, theme.TEXT)):
            if sample:
                inspector.mark(pen, self.view, w, sample, lag, color)
        if bench.fault or self.playback.live_controls:
            pen.box(field.inset(-2), theme.ROSE if bench.fault else theme.MINT, outline=2)

    def _sidebar(self, pen: Pen) -> None:
        bench, w = self.bench, self.playback.world
        box = self.heading(pen, "Studio", bench.shown.stage.title)
        pen.text(bench.path.name, box.left, box.top - 13, 13, theme.MUTED, width=box.width)
        status, color = self._status()
        pen.circle(box.left + 4, box.top - 33, 4, color)
        pen.text(status, box.left + 15, box.top - 37, 13, color, width=box.width - 15)
        pen.box(Box(box.left, box.top - 52, box.width - 8, 1), theme.LINE)
        counts = {
            "Bullets": w.engine.bullets.live, "Lasers": w.engine.lasers.live,
            "Tasks": w.engine.tasks.count,
            "Grazes": w.player.grazes, "Hits": w.player.hits,
        }  # fmt: skip
        for row, (name, count) in enumerate((counts | {"Dropped": w.dropped}).items()):
            y, color = box.top - 74 - 21 * row, theme.TEXT if name in counts else theme.ROSE
            if count or name in counts:
                panels.label(pen, name, box.left, y)
                pen.text(f"{count:,}", box.right - 8, y, 15, color, "right", "bold")
        panels.keys(pen, box, FLYING_KEYS if self.playback.live_controls else STUDIO_KEYS)

    def _status(self) -> tuple[str, Color]:
        bench = self.bench
        if not bench.loaded:
            return "Waiting for a fix", theme.ROSE
        if bench.fault:
            shown = "Shown up to the error" if bench.shown.fault else "The last good version"
            return shown, theme.ROSE
        if self.playback.live_controls:
            return "Flying, and recording", theme.MINT
        if bench.took is None:
            return "Running again…", theme.GOLD
        return f"Up to date, in {bench.took:.2f} s", theme.MINT

    def _panel(self, pen: Pen, room: Box) -> None:
        bench = self.bench
        if self.timings:
            room = inspector.draw_timings(pen, room, bench.probe.seconds, self._drawing)
        if bench.fault:
            room = panels.fault(pen, room, bench.fault)
        elif mismatch := bench.version.mismatch:
            text = NOT_DETERMINISTIC.format(mismatch.frame)
            room = panels.notice(pen, room, "This script is not deterministic", text)
        clicked, hit = bench.clicked, bench.probe.hit
        for sample, share in ((clicked, 0.55 if hit else 1), (hit, 1)):
            if sample:
                most, sources = room.height * share, bench.shown.sources
                room = inspector.draw_sample(pen, room, most, sample, sources, sample is hit)
        hints = list(panels.wrapped(HINTS, room.width - 2 * panels.PADDING))
        box = room._replace(height=panels.TEXT_STEP * len(hints) + 2 * panels.PADDING - 12)
        if box.height <= room.height:
            panels.paragraph(pen, hints, box.inset(panels.PADDING), theme.MUTED)
