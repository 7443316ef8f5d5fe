"""The studio and the replay viewer in a real window, with real keys, mouse and saves."""

import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest
from PIL import ImageGrab
from seat import xdotool

import curtainfire as cf
from curtainfire.render.art import theme
from curtainfire.sim.replay.file import Recorder
from curtainfire.sim.replay.timeline import Timeline

STAGE = """import curtainfire as cf

@cf.stage(title="Lamp")
def lamp(w):
    w.fire(0, (100, 300), 0, look="dot", size=16, color="green", life=940)
    yield 939
"""


def wait_for(wanted, meanwhile=lambda: time.sleep(0.05), seconds=30):
    deadline = time.monotonic() + seconds
    while not wanted():
        assert time.monotonic() < deadline
        meanwhile()


class Hand:
    """Works a window of this process through the X server."""

    def __init__(self, window, screen):
        self.window, self.playback = window, screen.playback
        window.push(screen)
        window.set_caption("Under test")
        self.turn()
        self.id = xdotool("search", "--sync", "--name", "^Under test")
        xdotool("windowfocus", "--sync", self.id)

    def turn(self):
        self.window.dispatch_events()
        self.window.on_update(0)
        if not self.window.closed:
            self.window.on_draw()

    def do(self, words, until):
        xdotool(*words.split())
        wait_for(until, self.turn)

    def at(self, x, y):
        return f"mousemove --window {self.id} {round(x)} {round(720 - y)}"

    def over(self, frame):
        from curtainfire.studio.screens.timeline_bar import PLOT

        return self.at(PLOT.left + PLOT.width * frame / self.playback.length, PLOT.center[1])

    def showing(self, frame):
        return lambda: self.playback.world.frame == frame


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "my 灯.py"
    path.write_text(STAGE)
    return path


def test_the_studio_is_worked_with_real_keys_and_mouse(window, path):
    from curtainfire.studio.screens.studio_screen import StudioScreen
    from curtainfire.studio.workbench import Workbench

    bench = Workbench(path, partial(cf.load, path), {})
    bench.reload()
    screen, playback = StudioScreen(window, bench), bench.playback
    hand = Hand(window, screen)
    hand.do("key space", lambda: not playback.playing and playback.length == 1000)
    hand.do(f"{hand.over(750)} mousedown 1", hand.showing(750))
    hand.do(f"{hand.over(250)} mouseup 1", hand.showing(250))
    hand.do("key --delay 0 Right Right Right Left", hand.showing(252))
    hand.do("key --delay 0 shift+Left", hand.showing(192))
    hand.do("key h t Down", lambda: playback.speed == 0.5)
    assert screen.timings and screen.view.scene.hitboxes
    hand.do(
        f"{hand.at(*screen.view.to_page(playback.world, 120, 300))} click 1", lambda: bench.clicked
    )
    assert bench.clicked.origin.site.line == 5

    hand.do("key f keydown Right", lambda: playback.world.player.x > 220)
    hand.do("keyup Right key space f", lambda: not playback.live_controls)
    flown = playback.frame, playback.world.player.x
    path.write_text(STAGE.replace("green", "red"))
    wait_for(lambda: bench.clicked.values["color"] == "red", hand.turn)
    assert (playback.world.frame, playback.world.player.x) == flown

    drag = f"{hand.over(500)} mousedown 3 {hand.over(525)} mouseup 3 key space"
    hand.do(drag, lambda: playback.world.frame > 515)
    assert playback.loop == (500, 525)
    wait_for(lambda: playback.world.frame < 515, hand.turn)
    hand.do("key q", lambda: window.closed)


def test_a_replay_is_watched_with_pause_step_speed_and_seek(window):
    from curtainfire.studio.screens.replay_screen import ReplayScreen

    load = partial(cf.load, "entrance")
    recorder, digests = Recorder(load(), seed=3), [None]
    for frame in range(400):
        recorder.step(cf.Controls(dx=frame // 30 % 3 - 1, shoot=True))
        digests.append(recorder.world.digest())
    replay = recorder.replay()
    screen = ReplayScreen(window, replay, Timeline.of(replay, load))
    hand, playback = Hand(window, screen), screen.playback
    hand.do("key space", lambda: not playback.playing)
    for words, frame in (
        (f"{hand.over(300)} click 1", 300),
        (f"{hand.over(100)} click 1", 100),
        ("key --delay 0 Left", 99),
        ("key Up Up Up space", 400),
    ):
        hand.do(words, hand.showing(frame))
        assert playback.world.digest() == digests[frame]
    wait_for(lambda: not playback.playing, hand.turn)
    assert (playback.speed, playback.frame, playback.preview.mismatch) == (8, 400, None)
    hand.do("key Escape", lambda: window.closed)


def pixels(display, color):
    return (np.array(ImageGrab.grab(xdisplay=display)) == color[:3]).all(axis=2).sum()


def lamp_is_green(display):
    red, green, _ = np.array(ImageGrab.grab(xdisplay=display)).reshape(-1, 3).T
    return ((green > 200) & (red < 60)).sum() > 2000


@pytest.mark.skipif(sys.platform != "linux", reason="reads the screen through X11")
def test_the_command_starts_on_a_broken_file_and_follows_each_save(display, path):
    path.write_text("(")
    command = [sys.executable, "-m", "curtainfire", "studio", path, "--frame", "300"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as studio:
        try:
            wait_for(lambda: pixels(display, theme.ROSE) > 2000, seconds=300)
            path.write_text(STAGE)
            wait_for(lambda: lamp_is_green(display) and pixels(display, theme.ROSE) < 100)
            path.write_text(STAGE.replace("green", "red") + "    exit()")
            wait_for(lambda: lamp_is_green(display) and pixels(display, theme.ROSE) > 2000)
            xdotool("windowfocus", "--sync", xdotool("search", "--name", "studio$"))
            xdotool("key", "q")
            assert studio.wait(30) == 0
            errors = studio.stderr.read()
            assert "SyntaxError" in errors and 'my 灯.py", line 7' in errors
        finally:
            studio.kill()
