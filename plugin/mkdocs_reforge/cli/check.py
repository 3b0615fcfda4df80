"""`check`: what is there, what became of each file, and whether enough is covered."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec

from mkdocs_reforge.cli.annotations import annotation
from mkdocs_reforge.cli.inputs import keep_option, paths_argument, reading, source_options, sources_of
from mkdocs_reforge.cli.patch_report import patch_annotations, patch_markdown, patch_record, patch_text
from mkdocs_reforge.coverage.patch import PatchCoverage, patch_coverage
from mkdocs_reforge.coverage.report import check_coverage
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Plan
from mkdocs_reforge.formats.detection import is_coverage_file
from mkdocs_reforge.migration.accounting import FileOutcome, account_for_files, refused_copies
from mkdocs_reforge.model.problems import BuildError, Problem, one_line, require_whole
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.project import Project
from mkdocs_reforge.rendering.markdown import code_span
from mkdocs_reforge.sources.inputs import summary_line
from mkdocs_reforge.sources.patches import read_change

#: Rises when a field changes its meaning or goes. New fields do not change it.
VERSION = 1
#: Up to this size, counts are read sooner in this process than worker processes can do it.
_SMALL_BYTES = 16 << 20


class Findings(NamedTuple):
    summaries: list[str]
    files: list[FileOutcome]
    problems: list[Problem]
    patch: PatchCoverage | None

    @property
    def left_behind(self) -> list[FileOutcome]:
        return [file for file in self.files if file.status == "left behind"]


def _text(found: Findings) -> str:
    left = [f"  {_near(file.path)}: {file.reason}" for file in found.left_behind]
    patch = patch_text(found.patch) if found.patch else ()
    return "\n".join(map(one_line, [*found.summaries, *["Left behind:"] * bool(left), *left, *patch]))


def _markdown(found: Findings) -> str:
    sections = {
        "Found": found.summaries,
        "Problems": [str(problem).removeprefix(_here()) for problem in found.problems],
        "Left behind": [f"{_near(file.path)}: {file.reason}" for file in found.left_behind],
    }
    patch = f"{patch_markdown(found.patch)}\n\n" if found.patch else ""
    return patch + "\n\n".join(
        f"### {title}\n\n" + "\n".join(f"- {code_span(one_line(line))}" for line in lines)
        for title, lines in sections.items()
        if lines
    )


def _json(found: Findings) -> str:
    files = [file._asdict() | {"path": _near(file.path)} for file in found.files]
    problems = [
        {"path": _near(each.file), "line": each.line, "message": each.cause, "fails": each.fails_gates}
        for each in found.problems
    ]
    model = {"version": VERSION, "summaries": found.summaries, "files": files, "problems": problems}
    return msgspec.json.encode(model | ({"patch": patch_record(found.patch)} if found.patch else {})).decode()


def _github(found: Findings) -> str:
    lines = [annotation("notice", summary) for summary in found.summaries]
    lines += [
        annotation("error" if each.fails_gates else "notice", each.cause, _near(each.file), each.line)
        for each in found.problems
    ]
    lines += [annotation("notice", f"Left behind: {f.reason}", _near(f.path)) for f in found.left_behind]
    return "\n".join([*(patch_annotations(found.patch) if found.patch else ()), *lines])


def _near(path: str) -> str:
    """From the working directory, if it is inside that."""
    return path.removeprefix(_here())


def _here() -> str:
    return f"{os.path.realpath('.')}{os.sep}"


_FORMATS: dict[str, Callable[[Findings], str]] = {
    "text": _text,
    "markdown": _markdown,
    "json": _json,
    "github": _github,
}


def _settings(sources: tuple[Source, ...]) -> dict[str, Any]:
    """Functions and pages matter only where there is an API to join, or a pattern that may name them."""
    paths = [path for source in sources for path in source.paths]
    if any(s.include or s.exclude or s.keep for s in sources) or not all(map(is_coverage_file, paths)):
        return {}
    is_small = sum(path.stat().st_size for path in paths) <= _SMALL_BYTES
    return {"counts_only": True, "concurrency": 1 if is_small else None}


def _summaries_and_plan(build: Build, project: Project) -> tuple[list[str], Plan]:
    if build.settings.counts_only:  # Such reports leave no file behind, whatever their pages are.
        return [summary_line(report.input, report.summary) for report in project.reports], Plan()
    from mkdocs_reforge.pipeline import analyse_project, plan_pages  # It imports every feature.

    analysis = analyse_project(build, project)
    plan = plan_pages(build, analysis)
    build.problems += list(refused_copies(build, plan))
    return list(analysis.summaries()), plan


def _gate(flag: str, subject: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        flag, metavar="N", type=click.FloatRange(0, 100), help=f"The least {subject}, in percent."
    )


@click.command()
@paths_argument
@source_options
@keep_option
@click.option("--format", "format_", type=click.Choice(list(_FORMATS)), default="text", show_default=True)
@_gate("--fail-under", "line coverage")
@_gate("--fail-under-branches", "branch coverage")
@click.option(
    "--patch",
    metavar="REF_OR_DIFF",
    help="Also give the coverage of the lines that were added since the merge base with a ref, or by a diff.",
)
@_gate("--fail-under-patch", "line coverage of the patch")
@_gate("--fail-under-patch-branches", "branch coverage of the patch")
def check(
    paths: tuple[Path, ...],
    format_: str,
    fail_under: float | None,
    fail_under_branches: float | None,
    patch: str | None,
    fail_under_patch: float | None,
    fail_under_patch_branches: float | None,
    **options: Any,
) -> None:
    """Say what was found and what a site would leave behind. Exits 1 on damage or too little coverage.

    \b
    Examples:
      mkdocs-reforge check docs/html
      mkdocs-reforge check build/lcov.info --fail-under 80
      mkdocs-reforge check build/lcov.info --patch origin/main --fail-under-patch 80
    """
    if patch is None and (fail_under_patch, fail_under_patch_branches) != (None, None):
        raise click.UsageError("A minimum for the patch needs --patch.")
    checkout = options["source_root"] or Path.cwd()
    added = None if patch is None else read_change(patch, checkout)
    sources = sources_of(paths, **options)
    with reading(sources, **_settings(sources)) as (build, project):
        reports, (summaries, plan) = project.coverage(), _summaries_and_plan(build, project)
        files = [file for _, outcomes in account_for_files(build, project, plan) for file in outcomes]
        changed = None if added is None else patch_coverage(build, reports, added, checkout)
        output = _FORMATS[format_](Findings(summaries, files, build.named_problems(), changed))
        # As bytes, since all but a terminal's text is UTF-8 wherever it is written.
        click.echo(output if format_ == "text" else output.encode())
        require_whole(build.problems)
        gates = ((fail_under, False), (fail_under_branches, True))
        failures = [
            check_coverage(reports, least, of_branches) for least, of_branches in gates if least is not None
        ]
        failures += changed.failures(fail_under_patch, fail_under_patch_branches) if changed else ()
        if any(failures):
            raise BuildError("; ".join(filter(None, failures)))
