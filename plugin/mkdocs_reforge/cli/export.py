"""`export`: the model in other formats."""

from pathlib import Path

import click

from mkdocs_reforge.build.exports import json_of
from mkdocs_reforge.cli.inputs import paths_argument, reading, sources_of


@click.group()
def export() -> None:
    """Write what was read in another format."""


@export.command("json")
@paths_argument
def export_json(paths: tuple[Path, ...]) -> None:
    """Print the symbols, graphs and coverage as JSON.

    \b
    Example:
      mkdocs-reforge export json docs/html > api.json
    """
    with reading(sources_of(paths)) as (_, project):
        click.echo(json_of(project))
