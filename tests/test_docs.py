"""The manual's examples run, and it names what there is."""

import re
import runpy
import shlex
from pathlib import Path

import click
import pytest
from support import run

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import bundled
from curtainfire.sim import looks, options

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", text(page), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_python_examples_run_and_their_stages_fire(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text("\n".join(blocks(page)), encoding="utf-8")
    for stage in runpy.run_path(str(tmp_path / "my.py")).values():
        if isinstance(stage, cf.Stage):
            assert run(stage.world(invincible=True), 400).bullet_pool.issued, stage.name


@each_page
def test_command_lines_parse(page):
    for line in re.findall(r"(?:^|`)curtainfire ([a-z]+ [^`#\n]+)", text(page), re.M):
        name, *words = shlex.split(line)
        command = main.get_command(click.Context(main), name)
        assert command, line
        known = {flag for param in command.params for flag in param.opts} | {"--help"}
        assert {word.strip("[]") for word in words if word.strip("[").startswith("-")} <= known


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page)):
        assert (page.parent / target).exists(), target


def test_the_reference_names_every_public_name_option_and_look():
    names = [f"cf.{name}" for name in cf.__all__]
    names += [f"`{name}`" for name in options.CHECKS]
    names += [f"`{look.name}`" for look in looks.BULLET_LOOKS + looks.ENEMY_LOOKS]
    assert [name for name in names if name not in text("docs/api.md")] == []


def test_the_gallery_page_shows_every_gallery_stage():
    gallery = [name for name, path in bundled().items() if path.parent.name == "gallery"]
    assert [name for name in gallery if f"`{name}`" not in text("docs/gallery.md")] == []
