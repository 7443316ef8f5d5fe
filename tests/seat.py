"""Drive the game in a real window. Time passes only when a test says so."""

import shutil
import subprocess
import time

import pytest


def xdotool(*words):
    if not shutil.which("xdotool"):
        pytest.skip("real keys need xdotool")
    return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=60).strip()


class Seat:
    """A player before the game's title."""

    def __init__(self, app):
        self.app, self.window = app, app.window

    @property
    def top(self):
        return self.window.screens[-1]

    def wait(self, frames):
        for _ in range(frames):
            self.top.tick()

    def press(self, *names):
        from arcade import key

        for name in names:
            self.window.on_key_press(getattr(key, name), 0)
            self.window.on_key_release(getattr(key, name), 0)
            self.glance()

    def type(self, *names):
        """Real keys, through the X server."""
        xdotool("windowfocus", "--sync", getattr(self.window, "_window", 0))
        for name in names:
            released = []
            self.window.push_handlers(on_key_release=lambda *_, seen=released: seen.append(1))
            xdotool("key", name)
            deadline = time.monotonic() + 10
            while not released:
                assert time.monotonic() < deadline, f"{name} never arrived"
                self.window.dispatch_events()
            self.window.pop_handlers()
            self.glance()

    def glance(self):
        if self.window.screens:
            self.wait(1)
            self.window.on_draw()

    def choose(self, *labels):
        for label in labels:
            menu = self.top.menu
            menu.point([item.label for item in menu.items].index(label))
            self.press("ENTER")

    def play_on(self):
        """Until a result is up and listening; gives its heading."""
        playing = self.top
        for _ in range(10_000):
            if self.top is not playing:
                self.wait(30)
                self.app.writer.wait()
                return self.top.heading
            self.wait(1)
        pytest.fail("the stage never ended")

    def spot(self, label):
        """A point on the row of that item."""
        menu = self.top.menu
        place, x = [item.label for item in menu.items].index(label), menu.box.left + 30
        return x, next(y for y in range(720) if menu.place_at(x, y) == place) + 8

    def click(self, where, button=1):
        """`where` is an item's label, or a point."""
        x, y = self.spot(where) if isinstance(where, str) else where
        self.window.on_mouse_press(x, y, button, 0)
        self.glance()
