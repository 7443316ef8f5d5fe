"""Keyboards, scaled screens, and each way in which a window ends."""

import ctypes
import json
import subprocess
import sys

import pytest
from seat import xdotool

from curtainfire.render.bindings import KEYS

W, A, S, D, Z, X, Y, TWO, SLASH, SHIFT, TAB = map(str, (25, 38, 39, 40, 52, 53, 29, 11, 61, 50, 23))
"""X11's numbers for the keys in those places of a US keyboard."""
x11 = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def settle(window):
    """Handle all that the X server has sent so far."""
    from pyglet.libs.x11 import xlib

    xlib.XSync(window._x_display, False)
    window.dispatch_events()


def send(window, *words):
    xdotool(*words)
    settle(window)


@pytest.fixture
def layout(window):
    def use(name):
        subprocess.run(["setxkbmap", name], check=True)
        settle(window)

    send(window, "windowfocus", "--sync", str(window._window), "key", SHIFT)
    yield use
    subprocess.run(["setxkbmap", "us"], check=True)


def actions(window, *places):
    found = []
    for place in places:
        send(window, "keydown", place)
        found += [window.buttons.bindings.get(code) for code in window.buttons.held]
        send(window, "keyup", place)
    assert not window.buttons.held
    return found


@x11
@pytest.mark.parametrize(
    ("name", "shoot"), [("us", "Z"), ("ru", "Z"), ("gr", "Z"), ("fr", "W"), ("de", "Y")]
)
def test_the_default_keys_are_the_keys_in_those_places(window, layout, name, shoot):
    layout(name)
    assert actions(window, W, A, S, D, Z, X) == ["up", "left", "down", "right", "shoot", "bomb"]
    assert window.buttons.keys["shoot"] == [shoot]


@x11
@pytest.mark.parametrize(
    ("name", "stored", "place"),
    [("de", "Y", Z), ("fr", "Q", A), ("ru", f"#{52 << 32}", Z), ("fr", f"#{11 << 32}", TWO)],
)
def test_a_key_that_was_chosen_in_0_1_0_is_the_same_key(window, layout, name, stored, place):
    layout(name)
    window.buttons.bind({**KEYS, "shoot": ["SPACE"], "bomb": [stored]}, {})
    assert actions(window, place) == ["bomb"]


@x11
@pytest.mark.parametrize(
    ("name", "place", "shown"), [("de", Y, "Z"), ("fr", TWO, "é"), ("ru", SLASH, "Slash")]
)
def test_rebinding_one_key_leaves_the_others_in_their_places(sit, layout, name, place, shown):
    layout(name)
    seat = sit()
    seat.choose("Options", "Keyboard", "Shoot")
    send(seat.window, "key", place)
    assert seat.top.menu.item.value() == shown
    seat.window.leave_screens()
    assert actions(seat.window, place, W, A, X, Z) == ["shoot", "up", "left", "bomb", None]


@x11
@pytest.mark.parametrize(("name", "place"), [("SLASH", SLASH), ("TAB", TAB)])
def test_shift_changes_no_key(window, layout, name, place):
    window.buttons.bind({**KEYS, "shoot": [name]}, {})
    send(window, "keydown", place, "keydown", SHIFT, "keyup", place)
    window.buttons.forget_taps()
    assert not window.buttons.controls().shoot
    send(window, "key", place, "keyup", SHIFT)
    assert window.buttons.controls().shoot


@x11
def test_a_key_let_go_in_another_window_works_at_its_next_press(window, layout):
    import pyglet

    other = pyglet.window.Window(50, 50)
    send(window, "windowfocus", "--sync", str(window._window), "keydown", Z)
    send(window, "windowfocus", "--sync", str(other._window), "keyup", Z)
    other.close()
    send(window, "windowfocus", "--sync", str(window._window))
    assert actions(window, Z) == ["shoot"]


def test_a_key_with_no_symbol_is_ignored(sit):
    seat = sit()
    seat.choose("Options", "Keyboard", "Shoot")
    seat.window.on_key_press(None, 0)
    seat.window.on_key_release(None, 0)
    seat.press("C")
    assert seat.top.menu.item.value() == "C"


@pytest.fixture
def screen(window):
    from curtainfire.render.window.host import Screen

    class Counting(Screen):
        left = 0

        def leave(self):
            self.left += 1

    return Counting(window)


def test_cmd_f_fills_the_screen_and_cmd_q_leaves(window, screen):
    from arcade import key

    window.push(screen)
    window.on_key_press(key.F, key.MOD_COMMAND)
    assert window.fullscreen
    window.on_key_press(key.Q, key.MOD_COMMAND)
    assert window.closed and screen.left == 1


def test_however_a_window_closes_its_listeners_hear_once(window):
    heard = []
    window.push_handlers(on_close=lambda: heard.append(window.closed))
    window.close()
    window.close()
    assert heard == [False]


def test_the_close_button_works_during_the_first_compile(window, monkeypatch):
    import numba

    monkeypatch.setattr(window, "_enable_event_queue", True)  # as it is before the first loop
    window.dispatch_event("on_close")
    with pytest.raises(SystemExit):
        window.kernels.prepare(numba.njit(lambda: 1))


def test_a_close_that_came_before_play_ends_it(window, screen, monkeypatch):
    monkeypatch.setattr(window, "_enable_event_queue", True)
    window.dispatch_event("on_close")
    window.play(screen)
    assert window.closed and screen.left == 1


def test_an_error_under_a_callback_from_c_ends_play(window, screen):
    import pyglet

    def press(_):
        ctypes.CFUNCTYPE(None)(lambda: window.dispatch_event("on_key_press", 122, 0))()

    screen.key_down = lambda *_: 1 / 0
    pyglet.clock.schedule_once(press, 0)
    with pytest.raises(ZeroDivisionError):
        window.play(screen)
    assert window.closed and screen.left == 1


def test_the_wait_for_a_step_is_spent_listening_for_keys(window, screen, monkeypatch):
    """On a made-up clock, where nothing takes any time but waiting."""
    import pyglet

    from curtainfire.render.window import host

    class Time:
        now = slept = 0.0

        def perf_counter(self):
            return self.now

        def sleep(self, seconds):
            self.now, self.slept = self.now + seconds, self.slept + seconds

    fake, ticks = Time(), []
    clock = pyglet.clock.Clock(fake.perf_counter)
    monkeypatch.setattr(pyglet.clock, "_default", clock)
    monkeypatch.setattr(host, "time", fake)
    window.use_painter("cpu")
    window._updated, window.draw, screen.tick = 0, lambda _: None, lambda: ticks.append(fake.now)
    window.push(screen)
    window.on_update(0)
    fake.slept = 0
    while fake.now < 1:
        fake.now += clock.get_sleep_time(True) + 1e-6
        clock.tick()
    assert len(ticks) == pytest.approx(60, abs=1)
    assert fake.slept < 0.02


def test_our_signal_handlers_outlast_the_opening_of_a_window(display, monkeypatch):
    import signal
    from unittest.mock import Mock

    from curtainfire.cli.window import open_window

    def as_on_macos(*_):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return Mock()

    monkeypatch.setattr("curtainfire.render.window.host.Window", as_on_macos)
    ours = signal.getsignal(signal.SIGINT)
    open_window.__wrapped__("Signals")
    assert signal.signal(signal.SIGINT, ours) is ours


PROGRAM = """
import json
from curtainfire.render.window.host import Screen, Window

class Telling(Screen):
    def mouse_down(self, x, y, button):
        self.window.toggle_fullscreen()
        self.window.toggle_fullscreen()
        print(json.dumps([x, y]), flush=True)

    def leave(self):
        print("left")

window = Window()
print(window._window, flush=True)
window.play(Telling(window))
"""


@pytest.fixture
def program(display, monkeypatch):
    """A window in another process, on a 1920 x 1080 screen of its own that is scaled to 150%."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **piped) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            subprocess.run(["xrdb", "-nocpp"], input=b"Xft.dpi: 144\n", check=True)
            with subprocess.Popen([sys.executable, "-c", PROGRAM], **piped) as game:
                try:
                    yield server, game, game.stdout.readline().strip()
                finally:
                    game.kill()
        finally:
            server.terminate()


@x11
def test_a_window_fits_a_scaled_screen_and_saves_when_the_display_goes(program):
    server, game, handle = program
    assert "1689x951" in xdotool("getwindowgeometry", handle)
    xdotool("mousemove", "--window", handle, "1267", "237", "click", "1")
    assert json.loads(game.stdout.readline()) == pytest.approx([960, 540], abs=3)
    after_fullscreen = xdotool("search", "--sync", "--name", "^Curtainfire$", "getwindowgeometry")
    assert "1689x951" in after_fullscreen
    server.terminate()
    said, complained = game.communicate(timeout=60)
    assert (said, game.returncode) == ("left\n", 1)
    assert complained == "The connection to the display was lost.\n"


@x11
def test_a_window_that_another_program_destroys_leaves_its_screens(program):
    _, game, handle = program
    xdotool("windowclose", handle)
    assert game.communicate(timeout=60)[0] == "left\n"


def tell(window, message, word, long=0):
    from pyglet.libs.win32 import _user32

    _user32.PostMessageW(window._hwnd, message, word, long)
    window.dispatch_events()


@windows
def test_a_key_that_an_ime_claims_still_shoots(window):
    key_down, key_up, ime_key, z = 0x100, 0x101, 0xE5, 44 << 16
    tell(window, key_down, ime_key, z)
    assert window.buttons.controls().shoot
    tell(window, key_up, ime_key, z | 3 << 30)
    assert not window.buttons.controls().shoot


@windows
def test_logging_off_leaves_the_screens(window, screen):
    window.push(screen)
    tell(window, 0x16, 0)  # called off
    assert screen.left == 0
    tell(window, 0x16, 1)
    assert screen.left == 1


@windows
@pytest.mark.parametrize(("usual", "in_play"), [(0x1FE, 0x1FA), (0x1FF, 0x1FF)])
def test_sticky_keys_shortcut_is_off_in_play_unless_in_use(window, monkeypatch, usual, in_play):
    from curtainfire.render.window.native.windows import _user32

    flags = {0x3A: usual, 0x32: usual}

    def system(action, size, state, _):
        if action in flags:
            state[1] = flags[action]
        else:
            flags[action - 1] = state[1]

    window.on_deactivate()
    monkeypatch.setattr(_user32, "SystemParametersInfoW", system)
    for leave in (window.on_deactivate, window.close):
        window.on_activate()
        assert set(flags.values()) == {in_play}
        leave()
        assert set(flags.values()) == {usual}


def test_closing_a_window_that_had_gamepads_prints_nothing(display):
    script = """
from curtainfire.render.window.host import Window
from curtainfire.render.window.pads import Pads
window = Window()
Pads(window)
window.close()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""
