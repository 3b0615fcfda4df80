"""The rule that all gates share: none passes on missing or damaged data."""

from collections.abc import Iterable

from mkdocs_reforge.build.coverage import check_coverage
from mkdocs_reforge.build.project import Project
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.render.plurals import counted


def require_whole(problems: Iterable[Problem]) -> None:
    if failures := [problem for problem in problems if problem.fails_gates]:
        files = counted(len({problem.file for problem in failures}), "damaged or incomplete file")
        raise BuildError(f"The check cannot pass with {files}. The first is {failures[0]}")


def check_fail_under(project: Project) -> None:
    for contents in project.sources:
        source = contents.source
        if source.fail_under is not None:
            require_whole(contents.problems)
            reports = [report for report in project.coverage() if report.part.source is source]
            if failure := check_coverage(reports, source.fail_under):
                raise BuildError(f"{source.paths[0]}: {failure}")
