"""`export`: the model in other formats."""

from pathlib import Path
from typing import Any

import click

from mkdocs_reforge.cli.inputs import (
    output_option,
    paths_argument,
    reading,
    source_options,
    sources_of,
    writing,
)
from mkdocs_reforge.coverage.cobertura_export import export_cobertura
from mkdocs_reforge.coverage.export import export_tracefile
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.export.json import json_of
from mkdocs_reforge.export.markdown import plan_markdown, write_markdown
from mkdocs_reforge.migration.accounting import notes_on_files_left
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.pipeline import analyse_project, plan_pages
from mkdocs_reforge.project import Project


@click.group()
def export() -> None:
    """Write what was read in another format.

    \b
    Example:
      mkdocs-reforge export json docs/html > api.json
    """


@export.command("json")
@paths_argument
@source_options
def export_json(paths: tuple[Path, ...], **options: Any) -> None:
    """Print the symbols, graphs and coverage as JSON.

    \b
    Example:
      mkdocs-reforge export json docs/html > api.json
    """
    with reading(sources_of(paths, **options)) as (build, project):
        click.echo(json_of(analyse_project(build, project)))


@export.command("lcov")
@paths_argument
@source_options
@click.option("--extended", is_flag=True, help="Keep what only lcov 2 can read, such as branch expressions.")
def export_lcov(paths: tuple[Path, ...], extended: bool, **options: Any) -> None:
    """Print a tracefile, also from a genhtml report whose tracefile is lost.

    \b
    Example:
      mkdocs-reforge export lcov old/coverage > lcov.info
    """
    with reading(sources_of(paths, **options)) as (build, project):
        click.echo(export_tracefile(build, _reports(project, paths), extended=extended).encode(), nl=False)


@export.command()
@paths_argument
@source_options
def cobertura(paths: tuple[Path, ...], **options: Any) -> None:
    """Print the coverage as Cobertura XML, for GitLab, Jenkins or Azure DevOps.

    \b
    Example:
      mkdocs-reforge export cobertura build/lcov.info > coverage.xml
    """
    with reading(sources_of(paths, **options)) as (build, project):
        click.echo(export_cobertura(build, _reports(project, paths)).encode(), nl=False)


def _reports(project: Project, paths: tuple[Path, ...]) -> list[Report]:
    if not project.coverage():
        raise BuildError(f"{paths[0]}: has no coverage. Give a genhtml report, a tracefile or Cobertura XML.")
    return project.coverage()


@export.command("markdown")
@paths_argument
@output_option
@source_options
def export_markdown(paths: tuple[Path, ...], output: Path, **options: Any) -> None:
    """Write Markdown, its pictures and an llms.txt, for any other site generator.

    \b
    Example:
      mkdocs-reforge export markdown docs/html build/lcov.info -o reference
    """
    with writing(output, paths) as folder, reading(sources_of(paths, **options)) as (build, project):
        analysis = analyse_project(build, project)
        plan = plan_pages(build, analysis)
        build.problems += notes_on_files_left(build, project, plan)
        write_markdown(build, plan_markdown(analysis, plan), folder)
