"""Linux."""

import ctypes
import os
import sys

import pyglet
from pyglet.libs.x11 import xlib

from .base import PLACES, BaseWindow

_keysym = ctypes.CFUNCTYPE(
    ctypes.c_ulong, ctypes.c_void_p, ctypes.c_uint, ctypes.c_int, ctypes.c_int
)(("XkbKeycodeToKeysym", xlib._lib))


class X11Window(BaseWindow):
    places = {scan + 8: char for scan, char in PLACES.items()}  # noqa: RUF012
    _group = 0
    """Which of the user's layouts was in use at the last key."""

    def typed_by(self, number: int) -> int:
        keysym = _keysym(self._x_display, number, self._group, 0)
        return keysym if keysym < 0x100 else 0  # only these are characters' own numbers

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self.pressed_keys: set[int] = set()  # or pyglet takes their next presses for repeats

    def _event_text_symbol(self, event: xlib.XEvent) -> tuple[str | None, int | None]:
        unshifted = xlib.XEvent.from_buffer_copy(event)
        unshifted.xkey.state &= ~xlib.ShiftMask
        text, symbol = super()._event_text_symbol(unshifted)
        self._group = event.xkey.state >> 13 & 3
        return text, self.identify(event.xkey.keycode, symbol, event.type == xlib.KeyPress)

    def dispatch_platform_event(self, event: xlib.XEvent) -> None:
        if event.type == xlib.DestroyNotify:  # by another program
            self.close()
        else:
            super().dispatch_platform_event(event)


@xlib.XIOErrorHandler
def _connection_lost(_: object) -> int:
    """Xlib lets no program go on after this."""
    try:
        for window in pyglet.app.windows:
            if isinstance(window, BaseWindow):
                window.leave_screens()
        print("The connection to the display was lost.", file=sys.stderr)
        sys.stdout.flush()
    finally:
        os._exit(1)


xlib.XSetIOErrorHandler(_connection_lost)
