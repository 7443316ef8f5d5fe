"""`curtainfire play`."""

from dataclasses import replace
from pathlib import Path

import click

from curtainfire.patterns.loading import GAME, TODAY, bundled, load_with_game, names_a_stage
from curtainfire.sim.world import Difficulty

from .common import bot_option, calm_option, given, world_options
from .errors import Mistake
from .window import open_window, painter_option


@click.command("play")
@click.argument("spec", metavar="[STAGE]", required=False)
@world_options
@painter_option
@bot_option
@calm_option
def command(
    spec: str | None,
    ship: str | None,
    seed: int,
    difficulty: Difficulty,
    painter: str,
    bot: bool,
    calm: bool,
) -> None:
    """Open a game, play one stage, or page through a folder of BulletML files.

    Arrows or WASD move, Shift focuses, Z shoots, X bombs, Esc pauses and F11 fills the screen.
    """
    at_once = given(seed=seed, bot=bot)
    if spec is None and at_once:
        raise click.UsageError(f"--{next(iter(at_once))} needs a STAGE")
    # All is loaded before the window opens, so that a mistake is told at once.
    stage, contents, files = None, None, {}
    if spec is not None and spec not in bundled() and Path(spec).is_dir():
        if ship is not None:
            raise click.UsageError("--ship does not apply to a folder")
        files, name = barrages_in(Path(spec)), Path(spec).resolve().name
    else:
        stage, contents = load_with_game(spec or str(TODAY / GAME))
        stage = stage.flown_by(ship)
        ship, name = ship and stage.options["ship"].name, stage.title
    whole = contents if spec is None or not (files or names_a_stage(spec)) else None
    heading = contents.game.title if contents else "Curtainfire"
    menus = whole.game if whole and not at_once else None
    window = open_window(heading if whole else f"{name} - {heading}", painter, menus)
    from ..game.app import open_app
    from ..game.folder import FolderBrowser
    from ..game.run import RunPlan
    from ..game.run_screen import RunScreen
    from ..game.title import TitlePage

    def as_asked(plan: RunPlan) -> RunPlan:
        return replace(plan, difficulty=difficulty, seed=seed, bot=bot, ship=ship)

    settings = given(painter=painter, calm=calm, difficulty=difficulty)
    with open_app(window, contents, **settings) as app:
        app.ship = ship
        if stage is None:
            plans = [as_asked(RunPlan(file, title, (file,))) for file, title in files.items()]
            window.play(FolderBrowser(app, plans).screen())
        elif menus:
            window.play(TitlePage(app))
        else:
            plan = RunPlan.campaign(whole) if whole else RunPlan.of(stage)
            window.play(RunScreen(app, as_asked(plan)))


def barrages_in(folder: Path) -> dict[str, str]:
    """The BulletML files within a folder, each with its path from there. Hidden ones stay so."""
    paths = (path.relative_to(folder) for path in folder.rglob("*.[xX][mM][lL]") if path.is_file())
    names = [path.as_posix() for path in paths if not any(part[0] == "." for part in path.parts)]
    if not names:
        raise Mistake(f"there is no .xml file in the folder {folder}")
    return {str(folder.resolve() / name): name for name in sorted(names, key=str.casefold)}
