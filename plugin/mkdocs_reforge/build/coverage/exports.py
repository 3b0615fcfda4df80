"""Reports in other formats."""

from collections.abc import Iterable

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.export.coverage import coverage_record, tracefile_section
from mkdocs_reforge.model.coverage import FileCoverage
from mkdocs_reforge.model.problems import Problem


def coverage_records(report: Report) -> list[dict[str, object]]:
    return [coverage_record(path, file.url, file.summary) for path, file in report.files.items()]


def export_tracefile(build: Build, reports: Iterable[Report], *, extended: bool = False) -> str:
    sections = []
    for report in reports:
        calls = {
            path: Call(_section, file.origin, file.coverage, extended, keep=False)
            for path, file in report.files.items()
        }
        results = build.read(calls)
        sections += [text for text, _ in results.values()]
        if partial := [path for path, (_, whole) in results.items() if not whole]:
            cause = f"{len(partial):,} files, such as {partial[0]}, have fewer records than they count"
            advice = "lcov will not count the rest"
            build.problems.append(Problem(str(report.part.source.paths[0]), f"{cause}; {advice}", lost=False))
    return "".join(sections)


def _section(path: str, coverage: FileCoverage, extended: bool) -> tuple[str, bool]:
    whole = all(
        own.found >= stated.found for own, stated in zip(coverage.counted(), coverage.totals, strict=True)
    )
    return tracefile_section(path, coverage, extended), whole
