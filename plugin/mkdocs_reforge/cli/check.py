"""`check`: what is there, what is damaged, and whether enough is covered."""

from pathlib import Path
from typing import Any

import click

from mkdocs_reforge.build.coverage import check_coverage
from mkdocs_reforge.build.plan import plan_site
from mkdocs_reforge.cli.inputs import paths_argument, reading, source_options, sources_of
from mkdocs_reforge.model.problems import BuildError, printable


@click.command()
@paths_argument
@source_options
@click.option(
    "--fail-under", metavar="N", type=click.FloatRange(0, 100), help="The least line coverage, in percent."
)
def check(paths: tuple[Path, ...], fail_under: float | None, **options: Any) -> None:
    """Say what was found and what is damaged. Exits 1 on damage or too little coverage.

    \b
    Examples:
      mkdocs-reforge check docs/html
      mkdocs-reforge check build/lcov.info --fail-under 80
    """
    with reading(sources_of(paths, **options)) as (build, project):
        plan_site(build, project)  # It is the plan that finds missing files and doubled URLs.
        for line in project.summaries():
            click.echo(printable(line))
    if fail_under is not None and (failure := check_coverage(project.coverage(), fail_under)):
        raise BuildError(failure)
    if damaged := {problem.file for problem in build.problems if problem.lost}:
        raise BuildError(f"{len(damaged)} damaged file{'s' if len(damaged) > 1 else ''}, named above.")
