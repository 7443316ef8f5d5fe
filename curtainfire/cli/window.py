"""Open the window, for the commands that need one."""

from __future__ import annotations

import signal
import sys
from typing import TYPE_CHECKING

import click

from .errors import Mistake
from .starting import loading_for_good

if TYPE_CHECKING:
    from curtainfire.patterns.games import Game
    from curtainfire.render.window.host import Window

painter_option = click.option(
    "--painter",
    type=click.Choice(["auto", "gpu", "cpu"]),
    default="auto",
    help="What draws the field.  [default: the GPU if there is one]",
)


class NoWindow(Mistake):
    """There is no display, or no OpenGL 3.3."""


@loading_for_good()
def open_window(title: str, painter: str = "auto", game: Game | None = None) -> Window:
    """A window with every kernel loaded, unless it is for the menus of a `game`, which do not wait.

    Import other window modules only after this.
    """
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    # We decode sounds ourselves, and pyglet's search for FFmpeg takes a twentieth of a second.
    sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
    try:
        from curtainfire.render.window.host import Window

        window = Window(title, painter)
    except Exception as error:  # pyglet has errors of its own for each platform
        cause = str(error).replace('Cannot connect to "None"', "DISPLAY is not set")
        raise NoWindow(
            f"cannot open a window, which needs a display and OpenGL 3.3: {cause}\n"
            "`curtainfire run` and `curtainfire record` need neither."
        ) from None
    for number, handler in handlers.items():  # on macOS pyglet puts in its own, which lose the run
        signal.signal(number, handler)
    if game and not game.font:  # the logo is drawn before a game's own font is loaded
        from ..game.logo import greet

        greet(window)
    window.kernels.start()
    if game is None:
        window.kernels.prepare()
    return window
