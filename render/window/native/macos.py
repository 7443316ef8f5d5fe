"""macOS."""

import ctypes
from ctypes import byref, c_uint16, c_uint32, c_ulong, c_void_p
from typing import Any

import pyglet
from pyglet.libs.darwin import cocoapy

from .base import BaseWindow

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentASCIICapableKeyboardLayoutInputSource.restype = c_void_p
_carbon.TISGetInputSourceProperty.restype = c_void_p
_BY_KEY_CODE = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"
KEY_DOWN, KEY_UP = 10, 11


class MacWindow(BaseWindow):
    places = {code: ord(char) for code, char in enumerate(_BY_KEY_CODE) if char != " "}  # noqa: RUF012

    def typed_by(self, number: int) -> int:
        source = c_void_p(_carbon.TISCopyCurrentASCIICapableKeyboardLayoutInputSource())
        wanted = c_void_p.in_dll(_carbon, "kTISPropertyUnicodeKeyLayoutData")
        char, length, dead_keys = c_uint16(self.places[number]), c_ulong(), c_uint32()
        if data := _carbon.TISGetInputSourceProperty(source, wanted):
            layout = cocoapy.cf.CFDataGetBytePtr(data)
            as_on_the_cap, no_dead_keys = 3, 1
            _carbon.UCKeyTranslate(
                layout, number, as_on_the_cap, 0, _carbon.LMGetKbdType() & 0xFF, no_dead_keys,
                byref(dead_keys), c_ulong(1), byref(length), byref(char),
            )  # fmt: skip
        cocoapy.cf.CFRelease(source)
        return char.value

    def dispatch_event(self, name: str, *args: Any) -> None:
        if name in ("on_key_press", "on_key_release"):
            event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
            if event is not None and event.type() in (KEY_DOWN, KEY_UP):
                args = self.identify(event.keyCode(), args[0], event.type() == KEY_DOWN), args[1]
        super().dispatch_event(name, *args)


_Observer = cocoapy.ObjCSubclass("NSObject", "CurtainfireQuitObserver")


@_Observer.method("v@")
def willQuit_(self: object, notification: object) -> None:
    """Cmd-Q, the Dock's Quit and logging out all end in C's `exit`."""
    for window in pyglet.app.windows:
        if isinstance(window, BaseWindow):
            window.leave_screens()


_observer = cocoapy.ObjCClass("CurtainfireQuitObserver").alloc().init()
cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
    _observer,
    cocoapy.get_selector("willQuit:"),
    cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
    None,
)
