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
    for name, path in bundled().items():
        stage = in_game.get(name) or load(name)
        group = next(part for part in reversed(path.parts) if part in GROUPS)
        stages.append(
            {
                "name": name,
                "title": stage.title,
                "about": stage.about,
                "group": group,
                "file": str(path),
                "fingerprint": stage.fingerprint,
            }
        )
    if as_json:
        click.echo(json.dumps({"stages": stages}))
        return
    width = max(len(stage["name"]) for stage in stages)
    for group, members in groupby(stages, lambda stage: stage["group"]):
        click.secho(group.capitalize(), bold=True)
        for entry in members:
            click.echo(f"  {entry['name']:{width}}  {entry['about'] or entry['title']}")
