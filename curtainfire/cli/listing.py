"""`curtainfire list`."""

import json
from itertools import groupby

import click

from curtainfire.patterns.loading import GROUPS, bundled, load

from .common import json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the bundled stages."""
    stages = []
    for name, path in bundled().items():
        stage, group = load(name), next(part for part in reversed(path.parts) if part in GROUPS)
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
