"""A first start: the kernels compile in the background, while the menus work."""

import subprocess
import sys
import time

import numba
import pytest

from curtainfire.render.scene import warmup


@pytest.fixture
def finished(window, monkeypatch):
    """The window finds that a kernel is not in the cache. Append to this, and compiling is over."""
    from curtainfire.render.window import kernels

    finished = []
    monkeypatch.setattr(kernels, "compile_in_background", lambda: lambda: bool(finished))
    window.kernels._load = numba.njit(lambda: 1)
    window.kernels.start()
    return finished


def test_nothing_compiles_in_the_window_while_others_are_at_it(window, finished):
    assert not window.kernels.ready
    assert not window.kernels._load.signatures


def test_work_waits_for_them_with_the_window_alive(window, finished):
    done = []
    window.flip = lambda: finished.append(True)
    window.kernels.prepare(lambda: done.append((window.kernels.ready, window.kernels.busy)))
    assert done == [(True, True)]
    assert window.kernels._load.signatures


def test_the_menus_work_meanwhile_and_the_showcase_begins_after(window, finished):
    from arcade import key

    from curtainfire.game.app import open_app
    from curtainfire.game.title import TitlePage

    with open_app(window) as app:
        window.push(title := TitlePage(app))
        window.on_key_press(key.ENTER, 0)
        for _ in range(30):
            window.screens[-1].tick()
        window.on_draw()
        assert len(window.screens) == 2
        assert not hasattr(title.showcase, "world")
        finished.append(True)
        window.screens[-1].tick()
        assert title.showcase.world.frame > 0


def test_the_two_processes_compile_all_that_play_needs_and_import_nothing_nearby(
    tmp_path, monkeypatch
):
    (tmp_path / "numpy.py").write_text("open('imported', 'w')")
    monkeypatch.chdir(tmp_path)
    over = warmup.compile_in_background()
    while not over():
        time.sleep(0.05)
    assert not (tmp_path / "imported").exists()
    forbid = "from numba.core import compiler; compiler.compile_extra = None"
    subprocess.run([sys.executable, "-P", "-c", "\n".join([forbid, *warmup.HALVES])], check=True)
