"""`init` and `schema`: for a project with a configuration file."""

import json
from pathlib import Path

import click

from mkdocs_reforge.cli.inputs import reading
from mkdocs_reforge.host.options import options_schema
from mkdocs_reforge.host.scaffold import scaffold
from mkdocs_reforge.host.scaffold.config import configured_paths
from mkdocs_reforge.host.scaffold.hosts import HOSTS, default_host
from mkdocs_reforge.host.scaffold.packages import given_requirement, installed_requirement
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.settings import Source


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--from",
    "origin",
    metavar="REQUIREMENT",
    help="What the workflow gives to pip to install mkdocs-reforge. Default: where it was installed from.",
)
@click.option(
    "--host",
    "host_name",
    type=click.Choice(list(HOSTS)),
    help="What builds the site. Default: mkdocs, unless the folder has only a zensical.toml.",
)
def init(paths: tuple[Path, ...], origin: str | None, host_name: str | None) -> None:
    """Write mkdocs.yml or zensical.toml here, or add to it, and write a GitHub Pages workflow.

    Nothing is overwritten. An existing configuration keeps its comments, tags and layout.
    If it has sources already, no PATH is needed.

    \b
    Example:
      mkdocs-reforge init docs/html build/lcov.info
      mkdocs serve
    """
    requirement = installed_requirement() if origin is None else given_requirement(origin)
    folder = Path.cwd().resolve()
    host = HOSTS[host_name] if host_name else default_host(folder)
    known = configured_paths(host.config_file(folder))
    if not paths and not known:
        raise click.UsageError("Missing argument 'PATH...'.")
    present = dict.fromkeys(path.resolve() for path in (*filter(Path.exists, known), *paths))
    with reading(tuple(Source(paths=(path,)) for path in present)) as (_, project):
        name = project.name()
    for line in scaffold(folder, paths, name, project.inputs, requirement, host):
        click.echo(printable(line))


@click.command()
def schema() -> None:
    """Print a JSON schema of the plugin's options, for editors.

    \b
    Example:
      mkdocs-reforge schema > reforge.schema.json
    """
    click.echo(json.dumps(options_schema(), indent=2))
