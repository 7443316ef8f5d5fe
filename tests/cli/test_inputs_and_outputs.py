"""What commands refuse to overwrite, and what they print."""

import json
import os
import re
from pathlib import Path

import pytest
from barrage import SHOT, document, ref, wait
from click.testing import CliRunner
from PIL import Image
from support import posix

from curtainfire.cli import main

FIRE = "w.fire(0, (9, 300), 9)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGBA", (8, 8), "pink").save("petal.png")


def cli(line, *words):
    return CliRunner().invoke(main, [*line.split(), *words], color=True)


def write(body, top="", name="my.py"):
    source = f"import curtainfire as cf\n{top}\n@cf.stage\ndef s(w):\n    {body}\n"
    Path(name).write_text(source)


def assert_refused(line, output, kept="petal.png"):
    before, files = Path(kept).read_bytes(), sorted(Path().iterdir())
    result = cli(line, output)
    assert result.exit_code == 2 and "will not be overwritten" in result.stderr
    assert Path(kept).read_bytes() == before and sorted(Path().iterdir()) == files


WRITERS = ["record my.py -o", "run my.py --save-replay", "check my.py --plot"]


@pytest.mark.parametrize("line", [*WRITERS, "check my.py --save-replay"])
@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("cf.look('petal.png')", "yield"),
        ("", "yield 2; cf.look('petal.pngs'[:w.frame + 7])"),
        ("", "yield 2; open('petal.pngs'[:w.frame + 7], 'rb').close()"),
        ("", "yield 99; cf.look('petal.png')"),
    ],
    ids=["at the top", "in play", "as data", "after the last frame"],
)
def test_no_output_replaces_a_file_of_the_stage(line, top, body):
    write(body, top)
    assert_refused(line.replace("my.py", "my.py --frames 5"), "petal.png")


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("target", ["petal.png", "my.py"])
def test_nor_through_a_link(link, target):
    write("yield", "cf.look('petal.png')")
    link(target, "out.png")
    assert_refused("record my.py -o", "out.png", target)


def test_nor_the_replay_that_is_being_recorded():
    assert cli("run ten-dots --frames 3 --save-replay run.gif").exit_code == 0
    assert_refused("record run.gif -o", "run.gif", "run.gif")


def test_two_outputs_cannot_share_a_file():
    assert "two outputs" in cli("check ten-dots --plot a.png --save-replay ./a.png").stderr


@pytest.mark.parametrize("line", WRITERS)
def test_any_other_file_is_replaced(line):
    write(FIRE)
    before = Path("petal.png").read_bytes()
    result = cli(line, "petal.png")
    assert (result.exit_code, result.stderr) == (0, "")
    assert Path("petal.png").read_bytes() != before


@pytest.mark.parametrize("line", ["run", "record -o a.png", "check"])
def test_a_run_that_fires_nothing_says_so(line):
    Path("a.xml").write_text(document(wait(3)))
    assert cli(f"{line} a.xml --frames 9").stderr == (
        "Warning: the stage fired nothing in 9 frames\n"
    )
    write("w.beam(90, (9, 300))")
    assert cli(f"{line} my.py --frames 9").stderr == ""


def test_check_names_the_cards_that_shooting_cut_short():
    card = "yield from w.card(boss, wait(), name={!r}, hp={}, seconds=2)"
    cards = "; ".join(card.format(*each) for each in (("Weak", 1), ("Strong", 1e6)))
    write(f"boss = w.enemy((192, 300), None); {cards}; boss.kill()", "def wait(): yield")
    assert json.loads(cli("check my.py --json").stdout)["cut_short"] == ["Weak"]
    assert 'shooting ended "Weak" early; --no-shoot' in cli("check my.py").stdout
    assert json.loads(cli("check my.py --json --no-shoot").stdout)["cut_short"] == []


ODD = "a\x1b[2J\x07\x9b\r"


@posix
@pytest.mark.parametrize(
    "words",
    [
        ["run", f"{ODD}.xml", "--frames", "2"],
        ["run", f"{ODD}.py"],
        ["run", f"missing{ODD}.py"],
        ["run", "label.xml"],
        ["run", "ten-dots", ODD],
        ["run", "ten-dots", f"--{ODD}"],
        ["run", "ten-dots", "--save-replay", f"{ODD}/a"],
        ["record", "ten-dots", "--frames", "1", "-o", f"{ODD}.png"],
        ["check", f"{ODD}.xml", "--frames", "2", "--save-replay", ODD],
        ["replay", f"{ODD}.replay", "--verify"],
        ["play", f"{ODD}.py"],
        ["studio", f"missing{ODD}.py"],
        [ODD],
        [f"--{ODD}"],
    ],
    ids=ascii,
)
def test_no_control_character_reaches_the_terminal(words):
    Path(f"{ODD}.xml").write_text(document(f"{SHOT}<sprite/>"))
    Path("label.xml").write_text(document(ref("a&#x9b;&#13;")))
    write(FIRE, f"raise ValueError({ODD!r})  # \x1b", f"{ODD}.py")
    output = cli("", *words).output
    assert r"\x9b" in output and not re.search("[\0-\t\x0b-\x1f\x7f-\x9f]", output)
