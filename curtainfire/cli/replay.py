"""`curtainfire replay`."""

import sys
from pathlib import Path

import click

from curtainfire.sim.core.tracebacks import printable
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline

from ..replays import changes, difference, open_replay
from .common import given, json_option, prints_aside, report
from .errors import warn
from .window import open_window, painter_option


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--verify", is_flag=True, help="Check it with no window. Exit 1 if it differs.")
@click.option("--stage", "spec", metavar="STAGE", help="Its stage or game, unless that is bundled.")
@painter_option
@json_option
def command(file: Path, verify: bool, spec: str | None, painter: str, as_json: bool) -> None:
    """Watch a replay, or check that it still plays out the same."""
    if as_json and not verify:
        raise click.UsageError("--json needs --verify")
    replay = Replay.read(file)
    with prints_aside(as_json):
        timeline = open_replay(replay, spec)
        try:
            if verify:
                timeline.verify()
        finally:  # a file that is first read in play is known to have changed only now
            for change in changes(replay, timeline.stage):
                warn(change)
        if not verify:
            _watch(replay, timeline, painter)
            return
    _report(replay, timeline, as_json)
    if timeline.mismatch:
        sys.exit(1)


def _watch(replay: Replay, timeline: Timeline, painter: str) -> None:
    window = open_window(f"{replay.title} - Curtainfire replay", painter)
    from ..game.app import open_app
    from ..game.replays_page import GameReplayScreen

    with open_app(window, **given(painter=painter)) as app:
        window.pen.use_font(timeline.stage.font)
        window.play(GameReplayScreen(app, replay, timeline))


def _report(replay: Replay, timeline: Timeline, as_json: bool) -> None:
    w, mismatch, changed = timeline.world, timeline.mismatch, changes(replay, timeline.stage)
    facts = {"stage": timeline.stage.name, "frames": replay.frames, "verified": mismatch is None}
    if mismatch is None:
        facts |= {"hits": w.player.hits, "bombs": w.player.bombs_used, "score": w.player.score}
        report(facts | {"digest": w.digest()} | ({"changes": changed} if as_json else {}), as_json)
    elif as_json:
        report(facts | {"first_difference": mismatch.frame, "changes": changed}, as_json)
    else:
        click.echo(printable(f"Not verified: {difference(replay, timeline.stage, mismatch)}."))
