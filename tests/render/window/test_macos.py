"""The window for macOS, with stand-ins for Cocoa and Carbon. The real calls are not tried."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="borrows an X11 window")
FRENCH = {0: "q", 6: "w", 12: "a", 13: "z", 19: "é"}


@pytest.fixture
def mac(display):
    importlib.import_module("curtainfire.render.window.host")
    darwin = MagicMock()
    darwin.cocoapy.ObjCSubclass().method = lambda _: lambda function: function
    with patch.dict(sys.modules, {"pyglet.libs.darwin": darwin}), patch("ctypes.CDLL"):
        macos = importlib.import_module("curtainfire.render.window.native.macos")

    def translate(layout, number, *rest):
        if number in FRENCH:
            rest[-1]._obj.value = ord(FRENCH[number])

    macos.c_void_p, macos._carbon.UCKeyTranslate = MagicMock(), translate
    window = macos.MacWindow(64, 64, antialiasing=False)
    yield macos, window
    window.close()


def test_a_key_that_pyglet_has_no_symbol_for_is_known_by_what_it_types(mac):
    macos, window = mac
    assert (window.buttons.keys["up"], window.buttons.keys["shoot"]) == (["UP", "Z"], ["W"])
    pressed = []
    window.on_key_press, window._enable_event_queue = lambda key, _: pressed.append(key), False
    application = macos.cocoapy.ObjCClass().sharedApplication()
    application.currentEvent = lambda: SimpleNamespace(type=lambda: 10, keyCode=lambda: 19)
    window.dispatch_event("on_key_press", None, 0)
    assert pressed == [ord("é")]


def test_quitting_the_application_leaves_the_screens(mac):
    macos, window = mac
    window.leave_screens = MagicMock()
    macos.willQuit_(None, None)
    window.leave_screens.assert_called_once()
