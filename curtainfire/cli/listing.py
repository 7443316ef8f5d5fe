"""`curtainfire list`."""

import json
from itertools import groupby

import click

from curtainfire.patterns.loading import GROUPS, bundled, bundled_game, load

from .common import json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the bundled stages."""
    stages, in_game = [], bundled_game().named
    for name in filter(bundled().get, in_game | bundled()):  # the game's, in its order, come first
        stage, path = in_game.get(name) or load(name), bundled()[name]
        group = next(part for part in reversed(path.parts) if part in GROUPS)
        words = {"name": name, "title": stage.title, "about": stage.about, "group": group}
        stages.append(words | {"file": str(path), "fingerprint": stage.fingerprint})
    if as_json:
        click.echo(json.dumps({"stages": stages}))
        return
    width = max(len(stage["name"]) for stage in stages)
    for group, members in groupby(stages, lambda stage: stage["group"]):
        click.secho(group.capitalize(), bold=True)
        for entry in members:
            click.echo(f"  {entry['name']:{width}}  {entry['about'] or entry['title']}")
