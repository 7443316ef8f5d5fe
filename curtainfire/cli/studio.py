"""`curtainfire studio`."""

from functools import partial
from typing import Any

import click

from curtainfire.patterns.loading import file_of, load

from .common import world_options
from .window import open_window, painter_option


@click.command("studio")
@click.argument("spec", metavar="STAGE")
@click.option(
    "--frame", type=click.IntRange(0, 216_000), metavar="N", help="Start paused at this frame."
)
@world_options
@painter_option
def command(spec: str, frame: int | None, ship: str | None, painter: str, **options: Any) -> None:
    """Edit a stage live: each save runs it again to the same frame."""
    path = file_of(spec)
    window = open_window(f"{path.name} - Curtainfire studio", painter)
    from ..studio.screens.studio_screen import StudioScreen
    from ..studio.workbench import Workbench

    bench = Workbench(
        path, lambda: load(spec).flown_by(ship), options, partial(click.echo, err=True)
    )
    window.kernels.prepare(bench.reload)
    if frame is not None:
        bench.playback.target, bench.playback.playing = frame, False
    if not window.closed:
        window.play(StudioScreen(window, bench))
