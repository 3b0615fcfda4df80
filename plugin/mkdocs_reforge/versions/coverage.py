"""Finds the coverage reports that belong together across releases."""

from collections import defaultdict

from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.versions.series import Series


def reports_by_release(
    series: Series, reports: list[Report], problems: list[Problem]
) -> dict[str, dict[str, Report]]:
    """By their folder in a release, and then by the release's name. A damaged one would draw a false drop."""
    damaged = {problem.file for problem in problems if problem.lost}
    found = [
        (release, each) for release in series.releases for each in reports if each.input in release.inputs
    ]
    has_several = len(dict(found)) < len(found)
    groups: dict[str, dict[str, Report]] = defaultdict(dict)
    for release, report in found:
        if damaged.isdisjoint(file.location for file in report.input.files.values()):
            groups[release.url_of(report.input.mount) if has_several else ""][release.name] = report
    return {folder: group for folder, group in groups.items() if len(group) > 1}
