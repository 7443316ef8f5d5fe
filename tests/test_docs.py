"""The manual's examples run, and it names what there is."""

import re
import runpy
import shlex
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import click
import pytest
import soundfile
from click.testing import CliRunner
from PIL import Image
from support import run

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import bundled
from curtainfire.sim.bullets import options
from curtainfire.sim.core import looks

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    if page.name == "README.md":  # cmd has no comments, so some of its commands are in a table
        lines += re.findall(r"^\| `(curtainfire [^`]+)`", text(page), re.M)
    return [shlex.split(line, comments=True)[1:] for line in lines if line[:12] == "curtainfire "]


def save_examples(page):
    """A page's blocks make up my.py, but for those whose first line names another file."""
    files = defaultdict(str)
    for block in blocks(page):
        named = re.match(r"# (\w+\.py)\n", block)
        files[named[1] if named else "my.py"] += block + "\n"
    for name, source in files.items():
        for picture in re.findall(r'"(\w+\.(?:png|jpg))"', source):
            if not Path(picture).exists():
                Image.new("RGB", (256, 128), "gold").save(picture)
        Path(name).write_text(source, encoding="utf-8")
    return list(files)


def succeeds(*words):
    result = CliRunner().invoke(main, words)
    assert result.exit_code == 0, f"{words}: {result.output}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The reader's working folder, with the pictures and sounds that the manual asks for."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Image.new("RGBA", (40, 16), "gold").save("feather.png")
    Image.new("RGBA", (40, 60), "red").save("miko.png")
    for name in ("theme.ogg", "chime.wav"):
        soundfile.write(name, [0.0] * 16_000, 8000)
    yield
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_python_examples_run_and_their_stages_fire(page):
    if "import gymnasium" in text(page):
        pytest.importorskip("gymnasium")
    for file in save_examples(page):
        for name, value in runpy.run_path(str(Path(file).resolve())).items():
            if name.startswith("test_"):
                value()
            elif isinstance(value, cf.Stage):
                assert run(value.world(invincible=True), 400).engine.bullets.issued, value.name


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.name)
def test_shell_examples_run(page):
    """Headless commands run, cut short. For the others, the words parse and name what exists."""
    save_examples(page if page.name in ("tutorial.md", "games.md") else "README.md")
    Path("barrages").mkdir()
    for copy in ("barrage.xml", "barrages/one.xml"):
        shutil.copy(bundled()["starfall"], copy)
    for stage, replay in (("spiral", "best.replay"), ("my.py", "theirs.replay")):
        if replay in text(page):
            succeeds("run", stage, "--frames", "30", "--save-replay", replay)
    for name, *words in commands(page):
        given = main.get_command(click.Context(main), name).make_context(name, [*words]).params
        if name in ("run", "record", "check", "profile"):
            succeeds(name, *words, "--frames", "30")
        elif name in ("list", "new") or "--verify" in words:
            succeeds(name, *words)
        elif name == "replay":
            assert given["file"].is_file()
        else:
            assert Path(given["spec"]).is_dir() or cf.load(given["spec"])


@pytest.mark.usefixtures("folder")
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_gymnasium_environment_passes_its_check_and_sees_what_hits_it():
    gym = pytest.importorskip("gymnasium")
    gym.registry.pop("Dodge-v0", None)
    save_examples("docs/embedding.md")
    env = runpy.run_path("dodge.py", run_name="__main__")["Dodge"]()
    del gym.registry["Dodge-v0"]
    env.reset(seed=1)
    x, y = env.w.player.position
    env.w.fire(270, (x, y + 34), 2, radius=4)
    seen, reward, over, _, _ = env.step([1, 1, 0])
    assert list(seen[2:8]) == pytest.approx([0, 32 / 128, 0, -2 / 8, 4 / 32, 0], abs=1e-6)
    assert (reward, over) == (1, False)
    assert [env.step([1, 1, 0])[1:3] for _ in range(14)][-1] == (0, True)


@pytest.mark.usefixtures("folder")
def test_the_readmes_knives_find_a_player_who_stands_still():
    save_examples("README.md")
    assert run(cf.load("my.py").world(invincible=True), 200).player.hits


def test_the_commands_page_names_every_command():
    names = main.list_commands(click.Context(main))
    assert [name for name in names if f"`curtainfire {name}" not in text("docs/commands.md")] == []


@each_page
def test_command_lines_parse(page):
    for line in re.findall(r"(?:^|`)curtainfire ([a-z]+ [^`#\n]+)", text(page), re.M):
        name, *words = shlex.split(line)
        command = main.get_command(click.Context(main), name)
        assert command, line
        known = {"--help"}
        known |= {flag for param in command.params for flag in param.opts + param.secondary_opts}
        assert {word.strip("[]") for word in words if word.strip("[").startswith("-")} <= known


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", text(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_nothing_says_to_install_the_project_by_name():
    """It is not on PyPI, so that name could fetch a stranger's package."""
    files = [*PAGES, *ROOT.glob("curtainfire/cli/*.py"), *ROOT.glob("profiling/*.py")]
    by_name = re.compile(r"pip install (-\S+ )*['\"]?curtainfire")
    assert [file.name for file in files if by_name.search(text(file))] == []


def test_the_reference_names_every_public_name_option_and_look():
    names = [f"cf.{name}" for name in cf.__all__]
    names += [f"`{name}`" for name in options.OPTIONS]
    names += [f"`{look.name}`" for look in looks.LOOKS]
    assert [name for name in names if name not in text("docs/api.md")] == []


def test_the_gallery_page_shows_every_gallery_stage():
    gallery = [name for name, path in bundled().items() if path.parent.name == "gallery"]
    assert [name for name in gallery if f"`{name}`" not in text("docs/gallery.md")] == []


@each_page
def test_the_source_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:sim|render|patterns|curtainfire|tests)/[\w./]*)`", text(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []
