"""What the studio and the replay viewer share: a field, the timeline, and the keys that move it."""

from collections.abc import Callable, Hashable
from typing import Any

from arcade import key

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, Box
from curtainfire.render.window.host import Screen, Window
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.world_view import WorldView

from ..playback import Playback
from . import panels
from .timeline_bar import BAR, TimelineBar

MARGIN = 12
SIDEBAR = Box(20, BAR.top + MARGIN, 192, PAGE.height - BAR.top - 2 * MARGIN)
CONTENT = SIDEBAR._replace(left=SIDEBAR.right + MARGIN, width=PAGE.width - SIDEBAR.right - 32)
"""For the field, and a panel on its right."""
KEYS = (
    ("Space", "play, pause"),
    ("◄  ►", "step a frame"),
    ("Shift ◄ ►", "step a second"),
    ("▲  ▼", "faster, slower"),
    ("Home End", "start, end"),
    ("I  O  L", "loop in, out, off"),
    ("H", "hitboxes"),
)
REPEAT_AFTER, REPEAT_EVERY = 20, 3
"""Ticks, for a step key that is held."""
_STEPS: dict[Hashable, int] = {"left": -1, "right": 1, key.COMMA: -1, key.PERIOD: 1}


class PlaybackScreen(Screen):
    def __init__(self, window: Window, playback: Playback) -> None:
        super().__init__(window)
        self.playback, self.timeline_bar = playback, TimelineBar(playback)
        self.view = WorldView(window.atlas, CONTENT)
        playback.observe = self.view.observe
        self.actions: dict[Hashable, Callable[[], None]] = {
            key.SPACE: playback.toggle,
            "shoot": playback.toggle,
            "up": lambda: playback.shift_speed(1),
            "down": lambda: playback.shift_speed(-1),
            key.MINUS: lambda: playback.shift_speed(-1),
            key.EQUAL: lambda: playback.shift_speed(1),
            key.PLUS: lambda: playback.shift_speed(1),
            key.HOME: lambda: playback.seek(0),
            key.END: self._to_end,
            key.I: lambda: self._loop_from(playback.frame),
            key.O: lambda: self._loop_to(playback.frame),
            key.L: lambda: playback.loop_between(0, 0),
            key.H: self._toggle_hitboxes,
            key.Q: window.pop,
        }
        """By key, or by the name of an action in play, so that a gamepad works too."""
        self._stepping: tuple[int, int] | None = None
        self._held_for = 0
        self._drawn = True

    def tick(self) -> None:
        self._repeat_step()
        self.advance(behind=not self._drawn)
        self._drawn = False

    def advance(self, behind: bool) -> None:
        self.playback.tick(behind)

    def draw(self, pen: Pen, fraction: float) -> None:
        self._drawn = True
        self.view.draw(pen, self.playback.world, self.playback.fraction(fraction))
        pen.box(self.view.field(self.playback.world).inset(-1), theme.LINE, outline=1)
        self.timeline_bar.draw(pen)

    def heading(self, pen: Pen, kind: str, title: str) -> Box:
        """Gives the rest of the sidebar."""
        panels.label(pen, kind, SIDEBAR.left, SIDEBAR.top - 16)
        lines = list(panels.wrapped(title, SIDEBAR.width, 24, "title"))
        lines[1:] = [" ".join(lines[1:])] if lines[1:] else []
        for row, line in enumerate(lines):
            y = SIDEBAR.top - 43 - 26 * row
            pen.text(line, SIDEBAR.left, y, 24, theme.GOLD, font="title", width=SIDEBAR.width)
        return panels.below(SIDEBAR, 26 + 26 * len(lines))

    def key_down(self, key: int, modifiers: int) -> None:
        meaning = self.meaning(key)
        if meaning in _STEPS:
            shifted = "focus" in map(self.meaning, self.window.buttons.held)
            far = shifted and not self.playback.live_controls
            self._stepping, self._held_for = (key, _STEPS[meaning] * (60 if far else 1)), 0
            self.playback.step(self._stepping[1])
        elif meaning in self.actions:
            self.actions[meaning]()

    def meaning(self, button: Any) -> Hashable:
        bound = self.window.buttons.bindings.get(button, button)
        return button if button in self.actions else bound

    def mouse_down(self, x: float, y: float, button: int) -> None:
        self.timeline_bar.mouse_down(x, y, button)

    def mouse_drag(self, x: float, y: float) -> None:
        self.timeline_bar.mouse_drag(x)

    def mouse_up(self, x: float, y: float, button: int) -> None:
        self.timeline_bar.mouse_up()

    def _repeat_step(self) -> None:
        if self._stepping and self._stepping[0] in self.window.buttons.held:
            self._held_for += 1
            due = self._held_for >= REPEAT_AFTER and self._held_for % REPEAT_EVERY == 0
            if due and not self.playback.seeking:
                self.playback.step(self._stepping[1])
        else:
            self._stepping = None

    def _to_end(self) -> None:
        self.playback.playing = False
        self.playback.seek(self.playback.length)

    def _loop_from(self, frame: int) -> None:
        stop = self.playback.loop[1] if self.playback.loop else 0
        self.playback.loop_between(frame, stop if stop > frame else self.playback.length)

    def _loop_to(self, frame: int) -> None:
        start = self.playback.loop[0] if self.playback.loop else 0
        self.playback.loop_between(start if start < frame else 0, frame)

    def _toggle_hitboxes(self) -> None:
        self.view.scene.hitboxes = not self.view.scene.hitboxes
