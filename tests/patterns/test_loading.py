"""Loading stages, and the `run` and `list` commands."""

import json
import sys

import numba
import pytest
from click.testing import CliRunner
from support import run

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.cli.starting import announcing_compiles

STAGE = """\
import curtainfire as cf
from shapes import COUNT

@cf.stage(title="花火")
def flower(w):
    print("hello")
    w.fire(cf.ring(COUNT), (192, 300), 4)
    yield
"""


@pytest.fixture
def file(tmp_path):
    folder = tmp_path / "私の stages"
    folder.mkdir()
    (folder / "shapes.py").write_text("COUNT = 5\n")
    (folder / "my.py").write_text(STAGE, encoding="utf-8")
    return folder / "my.py"


def command(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def test_loading_again_sees_an_edit_to_a_neighbour_and_leaves_no_trace(file):
    first = cf.load(file)
    file.with_name("shapes.py").write_text("COUNT = 7\n")
    second = cf.load(f"{file}:flower")
    assert [len(run(stage.world(), 1).bullets) for stage in (first, second)] == [5, 7]
    assert first.fingerprint != second.fingerprint
    assert "shapes" not in sys.modules and str(file.parent) not in sys.path


def test_a_file_with_cards_gives_the_stage_that_is_not_one(file):
    card = "@cf.card('Card', hp=1, seconds=1)\ndef {}(w, boss): yield\n"
    file.write_text(STAGE + card.format("a") + card.format("b"), encoding="utf-8")
    assert [cf.load(spec).name for spec in (file, f"{file}:b")] == ["flower", "b"]
    file.write_text("import curtainfire as cf\n" + card.format("a"))
    assert cf.load(file).name == "a"


def test_a_file_named_without_its_ending_is_suggested(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    with pytest.raises(cf.StageError, match=r"did you mean 'my\.py'"):
        cf.load("my")


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_is_told_of_compiling_and_only_once(terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with announcing_compiles():
        assert numba.njit(lambda: 1)() + numba.njit(lambda: 2)() == 3
    assert capsys.readouterr().err.count("Compiling") == terminal


def test_a_file_saved_on_windows_is_the_same_stage(file):
    clean = cf.load(file)
    file.write_bytes(b"\xef\xbb\xbf" + STAGE.replace("\n", "\r\n").encode())
    assert cf.load(file).fingerprint == clean.fingerprint
    file.write_bytes(f"# coding: shift_jis\n{STAGE}".encode("shift_jis"))
    assert cf.load(file).title == "花火"


@pytest.mark.parametrize(
    ("source", "suffix", "message"),
    [
        (STAGE + "@cf.stage\ndef other(w): yield", "", "my.py:flower, my.py:other"),
        (STAGE, ":flowr", "did you mean 'flower'"),
        ("x = 1", "", "has no stage"),
        ("import curtainfire as cf\ncf.load('my.py')", "", "loads itself"),
        ("def broken(:", "", "line 1"),
        (STAGE + "    yield 9\n    1 / 0", "", "ZeroDivisionError: division by zero (in frame 10)"),
        (STAGE + "    w.fire(0, (0, 0), 'fast')", "", "line 9, in flower"),
        (STAGE + "    yield 'soon'", "", "yield 'soon'"),
    ],
)
def test_a_mistake_gets_one_message_without_the_engines_lines(file, source, suffix, message):
    file.write_text(source, encoding="utf-8")
    result = command("run", f"{file}{suffix}")
    assert result.exit_code == 2
    assert message in result.stderr
    assert "sim" not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(("spec", "message"), [("strom", "'storm'"), ("no.py", "no file no.py")])
def test_an_unknown_stage_is_named(spec, message):
    result = command("run", spec)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_run_prints_one_json_object_whatever_the_script_prints(file):
    summary = json.loads(command("run", file, "--json", "--frames", 20).stdout)
    assert (summary["frames"], summary["peak_bullets"], summary["dropped"]) == (20, 5, 0)
    assert summary["digest"] == run(cf.load(file).world(invincible=True), 20).digest()
    assert "the stage ended" in command("run", file).stdout


def test_list_names_the_bundled_stages():
    names = {stage["name"] for stage in json.loads(command("list", "--json").stdout)["stages"]}
    assert {"storm", "ten-dots", "entrance"} <= names
