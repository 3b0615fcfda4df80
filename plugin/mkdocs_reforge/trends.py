"""Decides which coverage reports have a trend, over commits or over releases."""

from dataclasses import dataclass, field

from mkdocs_reforge.coverage.trend.records import Trend
from mkdocs_reforge.coverage.trend.releases import trace_releases
from mkdocs_reforge.coverage.trend.steps import ROOT
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.project import Project
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.versions.coverage import reports_by_release
from mkdocs_reforge.versions.series import Series


@dataclass
class Trends:
    #: For each report, by the key of each file and folder.
    pages: dict[Input, dict[str, Trend]] = field(default_factory=dict)
    #: For each list of releases, by the reports' folder in a release.
    lists: dict[Series, dict[str, Trend]] = field(default_factory=dict)


def find_trends(build: Build, project: Project) -> Trends:
    trends = Trends()
    for series in project.series:
        for folder, reports in reports_by_release(series, project.reports, build.problems).items():
            found = trace_releases(reports)
            trends.pages |= zip((report.input for report in reports.values()), found, strict=True)
            if overview := found[-1].get(ROOT):
                trends.lists.setdefault(series, {})[folder] = overview
    for source in (each.source for each in project.sources if each.source.history and each.inputs):
        from mkdocs_reforge.coverage.trend.history import trace_history  # It imports every reader.

        own = [r for r in project.reports if r.input.source is source and project.is_current(r.input)]
        own = [report for report in own if report.input not in project.release_of] or own
        trends.pages |= zip(
            [report.input for report in own], list(trace_history(build, source, own)), strict=True
        )
    return trends
