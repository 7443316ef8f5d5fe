"""The command line, given careless scripts, Ctrl-C, full disks and closed pipes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import posix

from curtainfire.cli import main

STAGE = "@cf.stage\ndef s(w):\n    "
FINALLY = "def t():\n    try: yield 99\n    finally: {}\n" + STAGE


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda text: Path("my.py").write_text(f"import sys, curtainfire as cf\n{text}", "utf-8")


@pytest.mark.parametrize(
    ("script", "message", "line"),
    [
        (STAGE + "yield 2; sys.exit()", "`w.finish()` (in frame 2)", 4),
        ("sys.exit(0)", "called exit", 2),
        (STAGE + "yield from s(w)", "RecursionError", 4),
        (STAGE + "yield next(iter([]))", "StopIteration", 4),
        (FINALLY.format("1 / 0") + "yield w.start(t(), frames=2)", "ZeroDivisionError", 4),
        (FINALLY.format("yield") + "yield w.start(t(), frames=2)", "cannot wait", 4),
        ("@cf.stage\ndef s(): yield", "write def s(w):", 2),
        ("@cf.stage\nasync def s(w): pass", "cannot be async", 2),
        ("@cf.card('a', hp=1, seconds=1)\ndef s(w): yield", "write def s(w, boss):", 2),
        ("@cf.card('a', hp='1', seconds=1)\ndef s(w, boss): yield", "hp must be", 2),
    ],
)
def test_a_careless_script_is_shown_its_line(write, script, message, line):
    write(script)
    result = CliRunner().invoke(main, ["run", "my.py"])
    assert result.exit_code == 2
    assert message in result.stderr
    assert f'my.py", line {line}' in result.stderr


@pytest.mark.parametrize(
    "head", ["@cf.stage\ndef s(w):", "@cf.card('a', hp=1, seconds=1)\ndef s(w, boss):"]
)
def test_a_script_need_not_yield(write, head):
    write(f"{head} return w.fire(0, (9, 9), 1)")
    result = CliRunner().invoke(main, ["run", "my.py", "--json"])
    assert json.loads(result.stdout)["peak_bullets"] == 1


def test_record_prints_json(write):
    write(STAGE + "print('hello'); yield 2")
    result = CliRunner().invoke(main, ["record", "my.py", "-o", "a.png", "--json"])
    facts = {"file": "a.png", "frames": 3, "width": 384, "height": 448}
    assert json.loads(result.stdout) == facts | {"stopped_at": "the stage ended"}


def launch(line, before=None, **environment):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
        if before:
            before()

    return subprocess.Popen(
        [sys.executable, "-m", "curtainfire", *line.split()],
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="latin-1",
        env=os.environ | environment, preexec_fn=prepare if os.name == "posix" else None,
    )  # fmt: skip


def test_an_unfinished_task_does_not_spoil_the_json(write):
    write(FINALLY.format("print('bye'); 1 / 0") + "yield from t()")
    out, err = launch("run my.py --frames 2 --json").communicate()
    assert json.loads(out)["frames"] == 2
    assert "bye" in err and "ZeroDivisionError" in err and "Traceback" not in err


def test_a_terminal_with_no_japanese_shows_escapes(write):
    write("@cf.stage\ndef 弾幕(w): print('弾'); w.fire(0, (9, 9), 9)")
    out, err = launch("run my.py", PYTHONIOENCODING="latin-1").communicate()
    assert r"\u5f3e\u5e55" in out and not err


@posix
def test_a_closed_pipe_is_quiet():
    with launch("list") as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def interrupt(process):
    process.send_signal(signal.SIGINT)
    try:
        err = process.communicate(timeout=30)[1]
    finally:
        process.kill()
    assert process.returncode == 130
    assert "Traceback" not in err and "Aborted" in err


@posix
@pytest.mark.parametrize(
    "line", ["run my.py --save-replay a", "check my.py --plot a.png", "record my.py -o a.gif"]
)
def test_ctrl_c_leaves_no_file(write, line):
    write(STAGE + "yield 9; print(flush=True)\n    while True: pass")
    process = launch(line)
    process.stdout.readline()
    interrupt(process)
    assert [path.name for path in Path().iterdir()] == ["my.py"]


@posix
def test_ctrl_c_while_numba_is_imported():
    process = launch("run storm", PYTHONPROFILEIMPORTTIME="1")
    next(line for line in process.stderr if "numba" in line)
    interrupt(process)


@posix
def test_ctrl_c_while_compiling(tmp_path):
    process = launch("run storm", NUMBA_CACHE_DIR=str(tmp_path))
    while process.poll() is None and not any(tmp_path.rglob("*.nbc")):
        time.sleep(0.02)
    interrupt(process)


@posix
def test_ctrl_c_is_not_lost_in_a_finaliser(write):
    press = "import signal\nclass A:\n    def __del__(a): signal.raise_signal(2)\n"
    write(press + STAGE + "A()\n    while True: pass")
    process = launch("run my.py")
    try:
        assert "Traceback" not in process.communicate(timeout=30)[1]
    finally:
        process.kill()
    assert process.returncode == 130


@posix
@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_a_save_that_fails_half_way_keeps_the_old_file(write, name):
    import resource

    if name == "a.mp4":
        pytest.importorskip("av")
    Path(name).write_text("old")
    process = launch(
        f"record spiral --frames 100:110 -o {name}",
        lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert process.communicate()[1] == f"Error: {name}: File too large\n"
    assert process.returncode == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "old")]


def test_the_cache_survives_a_race_and_a_cut_off_file(tmp_path):
    (tmp_path / "demo.py").write_text(
        "from curtainfire.sim.core.kernel import kernel\n@kernel\ndef twice(x):\n    return x + x\n"
    )

    def ask(*values):
        script = (
            f"from demo import twice; print(*map(twice, {values}), len(twice.stats.cache_hits))"
        )
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.Popen(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment, stdout=subprocess.PIPE
        )

    assert [p.communicate()[0].split()[0] for p in [ask(1), ask(1.5)]] == [b"2", b"3.0"]
    file = next(tmp_path.rglob("*.nbc"))
    file.write_bytes(file.read_bytes()[:500])
    for hits in (b"1", b"2"):
        assert ask(1, 1.5).communicate()[0].split() == [b"2", b"3.0", hits]
