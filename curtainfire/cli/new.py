"""`curtainfire new`."""

import json
import os
import re
from contextlib import ExitStack
from pathlib import Path

import click

from curtainfire.patterns.games import MAX_TITLE
from curtainfire.sim.core.tracebacks import printable

TEMPLATE = Path(__file__).with_name("template")
TITLE = "My Game"
"""The template's own, which the new game's replaces."""


def _title(name: str) -> str:
    """A folder's name as a title, so `star_fall` gives "Star Fall"."""
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    words = re.findall(r"[^\s_-]+", shown)
    title = " ".join(word.capitalize() if name.islower() else word for word in words)
    return title[:MAX_TITLE].strip() or TITLE


def _files(title: str) -> dict[Path, bytes]:
    sources = [*TEMPLATE.glob("*.py"), *TEMPLATE.glob("art/*.png")]
    files = {path.relative_to(TEMPLATE): path.read_bytes() for path in sorted(sources)}
    literal = repr(title) if '"' in title else json.dumps(title, ensure_ascii=False)
    game = Path("game.py")
    return files | {game: files[game].replace(f'"{TITLE}"'.encode(), literal.encode())}


def _write_all_or_none(files: dict[Path, bytes]) -> None:
    with ExitStack() as undo:
        for path, data in files.items():
            for folder in reversed(path.parents):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        undo.pop_all()


@click.command("new")
@click.argument("name")
def command(name: str) -> None:
    """Start a game of your own in the folder NAME, with its art and its tests.

    It never overwrites a file.
    """
    if not name.strip():
        raise click.UsageError("NAME is empty; give the folder to write the game in")
    folder = Path(name)
    files = {folder / path: data for path, data in _files(_title(folder.resolve().name)).items()}
    for path in filter(os.path.lexists, files):
        raise ValueError(f"{path} already exists, so nothing was written; choose another name")
    _write_all_or_none(files)
    game, quote = folder / "game.py", '"' * bool(re.search(r"[^\w./\\:-]", name))
    lines = (
        f"Wrote {game}, with its art and its tests. Try:",
        f"  curtainfire play {quote}{game}{quote}",
        f"  curtainfire studio {quote}{game}:halo{quote}",
        f"  pytest {quote}{folder}{quote}",
    )
    click.echo("\n".join(map(printable, lines)))
