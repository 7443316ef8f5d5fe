import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import load_with_game


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(name):
    return CliRunner().invoke(main, ["new", "--", name])


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_the_new_games_own_tests_pass():
    assert new("demo").exit_code == 0
    names = runpy.run_path(str(Path("demo/test_game.py").resolve()))
    tests = [value for name, value in names.items() if name.startswith("test_")]
    assert len(tests) == 2
    for test in tests:
        test()


def test_its_boss_can_be_beaten():
    new("demo")
    w = cf.load("demo/game.py:moon").world(invincible=True)
    while not w.done:
        w.step(cf.Controls(shoot=True))
    assert w.player.score > 0 and not w.enemies


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("star_fall", "Star Fall"),
        ("games/東方 UFO", "東方 UFO"),
        ("miko's {1} 100%", "Miko's {1} 100%"),
        ("-", "My Game"),
        ("x" * 99, "X" + "x" * 79),
        ('A "B" \\n\n"""', 'A "B" \\n """'),
        ("a.py:b", "A.py:b"),
    ],
)
def test_the_title_is_the_folders_name(name, title):
    try:
        Path(name).mkdir(parents=True)
    except OSError:
        pytest.skip("this system has no such names")
    assert new(name).exit_code == 0
    assert load_with_game(f"{name}/game.py")[1].game.title == title


@pytest.mark.parametrize("mine", ["demo", "demo/game.py", "demo/art", "demo/art/moon.png"])
def test_nothing_is_overwritten_or_half_written(mine):
    Path(mine).parent.mkdir(parents=True, exist_ok=True)
    Path(mine).write_text("mine")
    before, result = everything(), new("demo")
    assert result.exit_code == 2 and Path(mine).name in result.output
    assert everything() == before


def test_a_failure_takes_back_what_was_written(monkeypatch):
    opened = Path.open

    def full(path, mode="r", *more, **options):
        if mode == "xb" and path.name == "game.py":
            raise OSError("No space left on device")
        return opened(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", full)
    assert new("games/demo").exit_code == 2
    assert everything() == {}


def test_an_empty_name_is_refused():
    assert new("").exit_code == 2
    assert everything() == {}
