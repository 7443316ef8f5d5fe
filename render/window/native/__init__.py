"""What each system needs beyond pyglet: its keyboard layouts, and how it ends a program."""

import sys

import pyglet

if pyglet.options.headless:
    from .base import BaseWindow as NativeWindow
elif sys.platform == "win32":
    from .windows import WindowsWindow as NativeWindow
elif sys.platform == "darwin":
    from .macos import MacWindow as NativeWindow
else:
    from .x11 import X11Window as NativeWindow

__all__ = ["NativeWindow"]
