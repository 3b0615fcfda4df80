"""`check`: what is there, what became of each file, and whether enough is covered."""

from pathlib import Path
from typing import Any

import click

from mkdocs_reforge.build.accounting import account_for_files
from mkdocs_reforge.build.coverage import check_coverage
from mkdocs_reforge.build.gates import require_whole
from mkdocs_reforge.build.plan import plan_site
from mkdocs_reforge.cli.findings import FORMATS, Findings
from mkdocs_reforge.cli.inputs import keep_option, paths_argument, reading, source_options, sources_of
from mkdocs_reforge.model.problems import BuildError


@click.command()
@paths_argument
@source_options
@keep_option
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option(
    "--fail-under", metavar="N", type=click.FloatRange(0, 100), help="The least line coverage, in percent."
)
def check(paths: tuple[Path, ...], format_: str, fail_under: float | None, **options: Any) -> None:
    """Say what was found and what a site would leave behind. Exits 1 on damage or too little coverage.

    \b
    Examples:
      mkdocs-reforge check docs/html
      mkdocs-reforge check build/lcov.info --fail-under 80
    """
    with reading(sources_of(paths, **options)) as (build, project):
        plan = plan_site(build, project)
        files = [file for _, outcomes in account_for_files(build, project, plan) for file in outcomes]
        output = FORMATS[format_](Findings(list(project.summaries()), files, build.named_problems()))
        # As bytes, since all but a terminal's text is UTF-8 wherever it is written.
        click.echo(output if format_ == "text" else output.encode())
        require_whole(build.problems)
        if fail_under is not None and (failure := check_coverage(project.coverage(), fail_under)):
            raise BuildError(failure)
