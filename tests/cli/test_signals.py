"""Real signals to real processes: each ends in good order, and a player's run is kept."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from curtainfire import replays
from curtainfire.game.saves.scores import Scores

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX signals")
STAGE = """
import os, time
import curtainfire as cf

@cf.stage
def counter(w):
    while True:
        w.player.score += 10
        print(w.frame, flush=True)
        {}
        yield
"""


@pytest.fixture
def launch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def launch(line, each_frame="", **options):
        (tmp_path / "my.py").write_text(STAGE.format(each_frame))
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        command = [sys.executable, "-m", "curtainfire", *line.split()]
        process = stack.enter_context(subprocess.Popen(command, **options))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield launch


def reach(process, frame):
    while int(process.stdout.readline()) < frame:
        pass


def kept_frames(home):
    """The length of the only replay, which must verify and agree with the only score."""
    [(_, replay)], [score] = replays.kept(), Scores().all()
    timeline = replays.open_replay(replay, "my.py")
    assert timeline.verify() is None
    assert timeline.world.player.score == replay.score == score.points
    assert not list(home.rglob("*.part"))
    return replay.frames


def test_a_log_out_in_the_middle_of_a_frame_keeps_every_frame(display, launch, home):
    log_out = "if w.frame == 20 and 'GAME' in os.environ: os.kill(os.getpid(), 15); "
    log_out += "os.kill(os.getpid(), 1); time.sleep(0.05)"
    game = launch("play my.py", log_out, env=os.environ | {"GAME": "1"})
    out, err = game.communicate(timeout=200)
    assert game.returncode == 143 and "Traceback" not in err
    assert kept_frames(home) == len(out.split()) > 20


def test_closing_the_terminal_keeps_the_run(display, launch, home):
    import fcntl
    import termios

    ours, its = os.openpty()
    game = launch(
        "play my.py", stdin=its, stdout=its, stderr=its, start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
    )  # fmt: skip
    os.close(its)
    with os.fdopen(ours) as terminal:
        next(line for line in terminal if line == "20\n")
    assert game.wait(30) == 129
    assert kept_frames(home) >= 20


def test_a_closed_pipe_keeps_the_run(display, launch, home):
    game = launch("play my.py")
    reach(game, 20)
    game.stdout.close()
    assert "Traceback" not in game.stderr.read()
    assert kept_frames(home) >= 20


def test_a_kill_leaves_the_last_autosave(display, launch, home):
    game = launch("play my.py")
    while not Scores().all():
        assert game.stdout.readline()
    game.send_signal(signal.SIGKILL)
    game.wait()
    assert kept_frames(home) > 0


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_recording_leaves_no_file(launch, tmp_path, name):
    process = launch("record my.py --frames 0:9999 -o a.gif", "while w.frame == 5: pass")
    reach(process, 5)
    assert list(tmp_path.glob(".*.part"))
    process.send_signal(getattr(signal, name))
    assert process.communicate(timeout=30)[1].strip() == "Aborted!"
    assert process.returncode == 128 + getattr(signal, name)
    assert [path.name for path in tmp_path.iterdir()] == ["my.py"]


def test_under_nohup_a_hang_up_is_still_ignored(launch):
    process = launch(
        "run my.py --frames 9",
        "os.kill(os.getpid(), 1)",
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    process.communicate(timeout=200)
    assert process.returncode == 0
