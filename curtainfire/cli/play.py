"""`curtainfire play`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from curtainfire.patterns.loading import bundled, load

from .common import world_options
from .errors import Mistake

if TYPE_CHECKING:
    from curtainfire.render.window.host import Window

painter_option = click.option(
    "--painter",
    type=click.Choice(["auto", "gpu", "cpu"]),
    default="auto",
    help="What draws the field.  [default: the GPU if there is one]",
)


class NoWindow(Mistake):
    """There is no display, or no OpenGL 3.3."""


def open_window(title: str, painter: str = "auto") -> Window:
    """A window with every kernel loaded. Import other window modules only after this."""
    try:
        from curtainfire.render.window.host import Window

        window = Window(title, painter)
    except Exception as error:  # pyglet has errors of its own for each platform
        raise NoWindow(
            f"cannot open a window, which needs a display and OpenGL 3.3: {error}\n"
            "`curtainfire run` and `curtainfire record` need neither."
        ) from None
    window.warm_up()
    return window


@click.command("play")
@click.argument("spec", metavar="[STAGE]", default="storm")
@world_options
@painter_option
@click.option("--calm", is_flag=True, help="Reduce flashing, and do not shake.")
def command(spec: str, seed: int, difficulty: str, painter: str, calm: bool) -> None:
    """Play one stage, by default storm, or page through a folder of BulletML files.

    Arrows or WASD move, Shift focuses, Z shoots, X bombs, Esc pauses and F11 fills the screen.
    """
    if spec not in bundled() and Path(spec).is_dir():
        from .folder import play_folder

        return play_folder(Path(spec), seed, difficulty, painter, calm)
    stage = load(spec)
    window = open_window(f"{stage.title} - Curtainfire", painter)
    if stage.prepare is not None:
        window.prepare(stage.prepare)
    from curtainfire.render.window.play import PlayScreen

    screen = PlayScreen(window, stage.title, partial(stage.world, seed=seed, difficulty=difficulty))
    screen.view.scene.calm = calm
    window.play(screen)
