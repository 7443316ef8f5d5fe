"""Gamepads. Their buttons and directions reach the window as keys."""

import math
from contextlib import suppress

import pyglet
from pyglet.input import Controller, ControllerManager, DeviceException
from pyglet.math import Vec2

from .buttons import pad_code
from .host import Window

PUSHED, LET_GO = 0.4, 0.3
"""How far a stick or trigger goes to count, and how far back to stop, so that it cannot chatter."""
_SECTOR = math.sin(math.pi / 8)
"""Gives each of the eight directions an equal share of the circle."""


class Pads:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._down: dict[tuple[Controller, str], set[str]] = {}
        """The names that each part of each pad is holding down."""
        with suppress(OSError):  # Linux may have no /dev/input
            self._manager: ControllerManager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for pad in self._manager.get_controllers():
                self.on_connect(pad)

    def on_connect(self, pad: Controller) -> None:
        with suppress(OSError, DeviceException):  # another program has it, or it has gone again
            pad.open()
            pad.remove_handlers(self)
            pad.push_handlers(self)

    def on_disconnect(self, pad: Controller) -> None:
        """Pauses play, if the pad was in use."""
        for part in [part for owner, part in self._down if owner is pad]:
            self._hold(pad, part, set())
            del self._down[pad, part]
            self._window.interrupt()

    def on_button_press(self, pad: Controller, button: str) -> None:
        self._hold(pad, button, {button})

    def on_button_release(self, pad: Controller, button: str) -> None:
        self._hold(pad, button, set())

    def on_trigger_motion(self, pad: Controller, trigger: str, value: float) -> None:
        self._hold(pad, trigger, {trigger} if value > self._threshold(pad, trigger) else set())

    def on_dpad_motion(self, pad: Controller, vector: Vec2) -> None:
        self._hold(pad, "dpad", _directions(vector))

    def on_stick_motion(self, pad: Controller, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            pushed = vector.length() > self._threshold(pad, "stick")
            self._hold(pad, "stick", _directions(vector) if pushed else set())

    def _threshold(self, pad: Controller, part: str) -> float:
        return LET_GO if self._down.get((pad, part)) else PUSHED

    def _hold(self, pad: Controller, part: str, names: set[str]) -> None:
        before = set().union(*self._down.values())
        self._down[pad, part] = names
        after = set().union(*self._down.values())
        for name in before - after:
            self._window.on_key_release(pad_code(name), 0)
        if self._window.focused:  # unlike keys, a pad's buttons reach every program
            for name in sorted(after - before):
                self._window.on_key_press(pad_code(name), 0)


def _directions(vector: Vec2) -> set[str]:
    reach = {"right": vector.x, "left": -vector.x, "up": vector.y, "down": -vector.y}
    return {name for name, far in reach.items() if far > _SECTOR * vector.length()}
