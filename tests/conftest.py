import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from seat import Seat


def _lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def display():
    """A private X display with OpenGL, named by $DISPLAY for this process and its children."""
    if os.environ.get("CURTAINFIRE_TEST_DESKTOP"):  # on Windows and macOS there is no other
        yield None
        return
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        _lacking("window tests need Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with server, pytest.MonkeyPatch.context() as patch:
        try:
            patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            probe = [sys.executable, "-c", "import pyglet; pyglet.window.Window().close()"]
            if subprocess.run(probe, capture_output=True).returncode:
                _lacking("window tests need OpenGL: install Mesa")
            yield os.environ["DISPLAY"]
        finally:
            server.terminate()


@pytest.fixture
def window(display):
    """A real 1280 x 720 window in this process, where a pixel is a unit of the page."""
    from curtainfire.render.window.host import Window

    window = Window(size=(1280, 720))
    yield window
    window.close()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where settings, scores and replays go, in place of the user's own folders."""
    folder = tmp_path_factory.mktemp("user") / "私の home"
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def sit(window):
    from curtainfire.game.app import open_app
    from curtainfire.game.title import TitlePage

    def sit(contents=None):
        app = stack.enter_context(open_app(window, contents))
        window.push(TitlePage(app))
        return Seat(app)

    with ExitStack() as stack:
        yield sit
