import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab
from seat import xdotool

from curtainfire.render.art import theme

STAGE = """
import curtainfire as cf

@cf.stage(title="Keys")
def keys(w):
    w.fire(0, (60, 400), 0, look="dot", size=8, color="green")
    while True:
        print(w.frame, w.player.x, w.player.focused, len(w.shots), w.player.bombs, flush=True)
        yield
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_a_stage_is_played_with_real_keys(display, tmp_path):
    (tmp_path / "keys.py").write_text(STAGE)
    command = [sys.executable, "-m", "curtainfire", "play", tmp_path / "keys.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:

        def until(wanted):
            for _ in range(1200):
                frame, x, focused, shots, bombs = game.stdout.readline().split()
                if wanted(int(frame), float(x), focused == "True", int(shots), int(bombs)):
                    return int(frame)
            pytest.fail("the keys had no effect")

        try:
            until(lambda frame, *_: frame > 10)
            red, green, _ = np.array(ImageGrab.grab(xdisplay=display)).reshape(-1, 3).T
            assert ((green > 200) & (red < 60)).sum() > 2000
            xdotool("windowfocus", "--sync", xdotool("search", "--name", "^Keys").strip())
            xdotool("key", "--delay", "0", "Right")
            until(lambda _, x, *__: x > 192)
            xdotool("keydown", "Shift_L", "keydown", "a", "keydown", "z")
            until(lambda _, x, focused, shots, __: x < 170 and focused and shots)
            xdotool("key", "Escape", "keyup", "Shift_L", "keyup", "a", "keyup", "z")
            time.sleep(0.2)
            xdotool("key", "x")  # resumes, and must not bomb
            until(lambda _, __, focused, shots, bombs: not focused and not shots and bombs == 3)
            xdotool("key", "Escape", "key", "r")
            until(lambda frame, *_: frame == 0)
            xdotool("key", "Escape", "key", "q")
            assert game.wait(30) == 0
        finally:
            game.kill()


def test_without_a_display_play_says_so(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a display")
    monkeypatch.delenv("DISPLAY", raising=False)
    command = [sys.executable, "-m", "curtainfire", "play", "ten-dots"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "cannot open a window" in result.stderr and '"None"' not in result.stderr
    assert "Traceback" not in result.stderr


@pytest.fixture
def playing(window):
    from curtainfire.game.app import open_app
    from curtainfire.game.run import RunPlan
    from curtainfire.game.run_screen import RunScreen

    with open_app(window) as game:
        window.push(RunScreen(game, RunPlan("entrance", "Test", ("entrance",))))
        yield window.screens[0]


def screenshot(window):
    window.on_draw()
    width, height = window.get_framebuffer_size()
    pixels = window.ctx.screen.read(viewport=(0, 0, width, height))
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)


def test_a_tap_between_two_frames_counts_once(window, playing):
    from arcade import key

    window.on_key_press(key.RIGHT, 0)
    window.on_key_release(key.RIGHT, 0)
    playing.tick()
    playing.tick()
    assert playing.world.player.x == 196


def test_losing_focus_pauses_and_lets_go_of_every_key(window, playing):
    from arcade import key

    window.on_key_press(key.LEFT, 0)
    window.on_deactivate()
    window.on_update(0)
    assert playing.world.frame == 0
    window.on_key_press(key.ESCAPE, 0)
    window.on_update(0)
    assert playing.world.frame > 0
    assert playing.world.player.x == 192


@pytest.mark.parametrize("size", [(640, 700), (1200, 300)])
def test_the_page_keeps_its_shape_in_any_window(window, playing, size):
    window.pen.begin(size)
    left, bottom, width, height = window.pen.area(playing.view.box)
    assert width / height == pytest.approx(384 / 448, rel=0.01)
    assert 0 <= left < left + width <= size[0]
    assert 0 <= bottom < bottom + height <= size[1]
    assert window.pen.on_page(left, bottom) == pytest.approx(playing.view.box[:2], abs=2)


def test_text_is_aligned_and_cut_to_its_width(window):
    from curtainfire.render.window.host import Screen

    class Words(Screen):
        def draw(self, pen, fraction):
            pen.text("HHH", 600, 100, 40, align="right")
            pen.text("H" * 200, 100, 400, 40, width=300)

    window.push(Words(window))
    inked = (screenshot(window) == theme.TEXT[:3]).all(axis=2)
    rows, columns = np.nonzero(inked[:300])
    assert (rows.min(), columns.max()) == pytest.approx((100, 596), abs=2)
    assert 350 < np.nonzero(inked[300:])[1].max() <= 400


def test_a_notice_is_shown_while_a_kernel_compiles(window):
    import numba

    shown = []
    window.flip = lambda: shown.append(window.ctx.screen.read())
    window.kernels.prepare(lambda: None)
    assert not shown
    window.kernels.prepare(numba.njit(lambda: 1))
    assert bytes(theme.MUTED[:3]) in shown[0]


def test_nothing_compiles_once_the_window_is_warm(display):
    script = """
import curtainfire as cf
from numba.core.registry import CPUDispatcher
from curtainfire.cli.window import open_window
window = open_window("Warm")
from curtainfire.game.play_screen import PlayScreen
CPUDispatcher.compile = None
screen = PlayScreen(window, "Warm", cf.load("entrance").world)
window.push(screen)
w = screen.world
w.trail(0, (9, 9), 2), w.bolt(0, (9, 9), 2), w.engine.items.drop(9.0, 9.0, {"life": 1})
for frame in range(330):
    w.step(cf.Controls(dy=1, shoot=True, focus=frame % 2, bomb=frame == 230))
    screen.view.observe(w)
    if frame % 9 == 0:
        window.on_draw()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    # And a second start finds every kernel in the cache.
    forbid = "from numba.core import compiler; compiler.compile_extra = None"
    subprocess.run([sys.executable, "-c", forbid + script], check=True)


@pytest.mark.parametrize("box", [(300, 200, 400, 300), (0, 0, 500, 720), (-40, 600, 200, 300)])
@pytest.mark.parametrize("painter", ["cpu", "gpu"])
def test_nothing_of_the_last_picture_is_left_round_a_field(window, box, painter):
    import curtainfire as cf
    from curtainfire.render.art.theme import BACKGROUND, PAGE, Box
    from curtainfire.render.scene.scene import Scene

    window.use_painter(painter)
    pen, size = window.pen, window.get_framebuffer_size()
    pen.begin(size)
    pen.box(PAGE, (255, 0, 0, 255))
    pen.flush()
    pen.begin(size)
    pen.field(Scene(window.atlas).compose(cf.World()), Box(*box))
    pen.flush()
    pixels = np.array(bytearray(window.ctx.screen.read())).reshape(size[1], size[0], 3)
    left, bottom, width, height = pen.area(Box(*box))
    pixels[bottom : bottom + height, max(left, 0) : left + width] = BACKGROUND[:3]
    assert (pixels == BACKGROUND[:3]).all()
