"""`init` and `schema`: for a project with a mkdocs.yml."""

import json
from pathlib import Path

import click

from mkdocs_reforge.cli.inputs import paths_argument, reading, sources_of
from mkdocs_reforge.model.problems import printable


@click.command()
@paths_argument
def init(paths: tuple[Path, ...]) -> None:
    """Write mkdocs.yml here, or add to it, and write a GitHub Pages workflow.

    Nothing is overwritten. An existing mkdocs.yml keeps its comments, tags and layout.

    \b
    Example:
      mkdocs-reforge init docs/html build/lcov.info
      mkdocs serve
    """
    from mkdocs_reforge.host.scaffold import scaffold  # MkDocs is slow to import.

    with reading(sources_of(paths)) as (_, project):
        name = project.name()
    for line in scaffold(Path.cwd().resolve(), paths, name):
        click.echo(printable(line))


@click.command()
def schema() -> None:
    """Print a JSON schema of the plugin's options, for editors.

    \b
    Example:
      mkdocs-reforge schema > reforge.schema.json
    """
    from mkdocs_reforge.host.schema import options_schema

    click.echo(json.dumps(options_schema(), indent=2))
