"""`curtainfire play`."""

from pathlib import Path

import click

from curtainfire.patterns.loading import bundled, load
from curtainfire.sim.world import Difficulty

from .common import bot_option, given, world_options
from .errors import Mistake
from .window import open_window, painter_option


@click.command("play")
@click.argument("spec", metavar="[STAGE]", required=False)
@world_options
@painter_option
@bot_option
@click.option("--calm", is_flag=True, help="Reduce flashing, and do not shake.")
def command(
    spec: str | None, seed: int, difficulty: Difficulty, painter: str, bot: bool, calm: bool
) -> None:
    """Play one stage, page through a folder of BulletML files, or open the game.

    Arrows or WASD move, Shift focuses, Z shoots, X bombs, Esc pauses and F11 fills the screen.
    """
    if spec is None and (needless := given(seed=seed, bot=bot)):
        raise click.UsageError(f"--{next(iter(needless))} needs a STAGE")
    paging = spec is not None and spec not in bundled() and Path(spec).is_dir()
    titles = {} if spec is None else barrages_in(Path(spec)) if paging else _titled(spec)
    name = Path(spec).resolve().name if spec and paging else next(iter(titles.values()), "")
    window = open_window(
        f"{name} - Curtainfire" if name else "Curtainfire", painter, logo=not titles
    )
    from ..game.app import open_app
    from ..game.folder import FolderBrowser
    from ..game.run import RunPlan
    from ..game.run_screen import RunScreen
    from ..game.title import TitlePage

    plans = [
        RunPlan(source, title, (source,), difficulty, seed=seed, bot=bot)
        for source, title in titles.items()
    ]
    with open_app(window, **given(painter=painter, calm=calm, difficulty=difficulty)) as app:
        if paging:
            window.play(FolderBrowser(app, plans).screen())
        else:
            window.play(RunScreen(app, plans[0]) if plans else TitlePage(app))


def barrages_in(folder: Path) -> dict[str, str]:
    """The BulletML files within a folder, each with its path from there. Hidden ones stay so."""
    paths = (path.relative_to(folder) for path in folder.rglob("*.[xX][mM][lL]") if path.is_file())
    names = [path.as_posix() for path in paths if not any(part[0] == "." for part in path.parts)]
    if not names:
        raise Mistake(f"there is no .xml file in the folder {folder}")
    return {str(folder.resolve() / name): name for name in sorted(names, key=str.casefold)}


def _titled(spec: str) -> dict[str, str]:
    """Loaded before the window opens, so that a mistake is told at once."""
    stage = load(spec)
    return {stage.source: stage.title}
