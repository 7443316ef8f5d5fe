"""Windows."""

import ctypes
from collections.abc import Callable
from ctypes.wintypes import DWORD, HWND
from typing import Any

from .base import BaseWindow

_user32 = ctypes.WinDLL("user32")
WM_ENDSESSION = 0x16
KEY_MESSAGES = (0x100, 0x101, 0x104, 0x105)
SHIFT_SHORTCUTS = ((0x3A, 0x3B, 2), (0x32, 0x33, 6))
"""Sticky Keys (five taps) and Filter Keys (a long hold): how to get and set each, and its size."""
IN_USE, SHORTCUT_ON = 1, 4


class WindowsWindow(BaseWindow):
    def __init__(self, *args: Any, **options: Any) -> None:
        self._scan = 0
        self._suspended: dict[int, ctypes.Array[DWORD]] = {}
        super().__init__(*args, **options)
        for handle in (self._hwnd, self._view_hwnd):  # an IME would take the letters for itself
            ctypes.WinDLL("imm32").ImmAssociateContext(HWND(handle), None)

    def typed_by(self, number: int) -> int:
        char = _user32.MapVirtualKeyW(_user32.MapVirtualKeyW(number, 1), 2)
        return ord(chr(char & 0xFFFF).lower()[0])  # the top bit marks a dead key

    def dispatch_event(self, name: str, *args: Any) -> None:
        if self._scan and name in ("on_key_press", "on_key_release"):
            scan, self._scan = self._scan, 0
            args = self.identify(scan, args[0], name == "on_key_press"), args[1]
        super().dispatch_event(name, *args)

    def on_activate(self) -> None:
        """Shift is tapped and held all through play, which must not open a prompt."""
        for get, put, size in SHIFT_SHORTCUTS:
            state = (DWORD * size)(4 * size)
            _user32.SystemParametersInfoW(get, state[0], state, 0)
            if state[1] & (IN_USE | SHORTCUT_ON) == SHORTCUT_ON:
                self._suspended[put] = type(state)(*state)
                state[1] &= ~SHORTCUT_ON
                _user32.SystemParametersInfoW(put, state[0], state, 0)

    def on_deactivate(self) -> None:
        super().on_deactivate()
        while self._suspended:
            put, state = self._suspended.popitem()
            _user32.SystemParametersInfoW(put, state[0], state, 0)

    def leave_screens(self) -> None:
        WindowsWindow.on_deactivate(self)  # the shortcuts go back on

    def _get_window_proc(self, handlers: dict[int, Any]) -> Callable[..., int]:
        handle = super()._get_window_proc(handlers)

        def note_and_handle(window: int, message: int, word: int, long: int) -> int:
            if message == WM_ENDSESSION and word:
                self.leave_screens()
            self._scan = long >> 16 & 0x1FF if message in KEY_MESSAGES else 0
            try:
                return handle(window, message, word, long)
            finally:
                self._scan = 0

        return note_and_handle
