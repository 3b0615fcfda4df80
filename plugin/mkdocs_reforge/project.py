"""Reads the sources into a project."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mkdocs_reforge.coverage.reading import files_behind, make_report
from mkdocs_reforge.coverage.report import Report, check_coverage
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import without_collections
from mkdocs_reforge.formats.discovery import discover
from mkdocs_reforge.formats.doxygen.tag_links import relocated_pages
from mkdocs_reforge.formats.format import FileFormat
from mkdocs_reforge.formats.grouping import title_after_project, title_after_projects
from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import BuildError, Problem, require_whole
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.sources.inputs import LOOSE, Contents, Input
from mkdocs_reforge.versions.copies import find_copies, share_equal_pages
from mkdocs_reforge.versions.series import Release, Series, find_series

# Comparing and loose files need the Doxygen readers, which a coverage gate must not wait for.
if TYPE_CHECKING:
    from mkdocs_reforge.changes.comparing import Version
    from mkdocs_reforge.changes.records import Changes
    from mkdocs_reforge.loose.reading import LooseFiles


@dataclass
class Project:
    sources: list[Contents]
    trees: list[Tree] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    loose: list[LooseFiles] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    #: Of each input that belongs to a release, or to an alias of one.
    release_of: dict[Input, Release] = field(default_factory=dict)

    @property
    def inputs(self) -> list[Input]:
        """Without those of aliases, which are not read."""
        aliases = {alias for series in self.series for alias in series.aliases}
        found = (input for contents in self.sources for input in contents.inputs)
        return [input for input in found if self.release_of.get(input) not in aliases]

    @property
    def entries(self) -> list[Input]:
        """The inputs that have a place in the site's navigation."""
        return [input for input in self.inputs if input not in self.release_of]

    def is_current(self, input: Input) -> bool:
        """Whether it is in a default release, or in none. Only those are searched and linked to unasked."""
        release = self.release_of.get(input)
        return not release or any(release is series.default for series in self.series)

    def by_release(self) -> list[tuple[list[Tree], list[Report]]]:
        """The trees and reports that describe the same code.

        A report outside the releases measured the newest code, which is a default's or a development one's.
        """
        measured = {self.release_of.get(report.input) for report in self.reports}

        def group_of(input: Input) -> Release | None:
            release = self.release_of.get(input)
            is_newest = release and release.status == "development" and release not in measured
            return None if self.is_current(input) or is_newest else release

        groups: dict[Release | None, tuple[list[Tree], list[Report]]] = defaultdict(lambda: ([], []))
        for tree in self.trees:
            groups[group_of(tree.input)][0].append(tree)
        for report in self.reports:
            groups[group_of(report.input)][1].append(report)
        return list(groups.values())

    def links_below(self, input: Input) -> list[Link]:
        """The other trees and reports of its source that lie in its folder."""
        prefix = posixpath.join(input.mount, "")
        siblings = (other for other in self.entries if other.source is input.source and other is not input)
        below = (other for other in siblings if other.mount.startswith(prefix))
        return [Link(other.title, f"{other.mount.removeprefix(prefix)}/index.html") for other in below]

    def name(self) -> str:
        """What the sources call the project, as far as they do."""
        names = (tree.reference.project for tree in self.trees if self.is_current(tree.input))
        return next(filter(None, names), self.inputs[0].title if self.inputs else "")

    def symbols(self) -> Iterator[tuple[Input, list[Symbol]]]:
        yield from ((tree.input, tree.reference.symbols) for tree in self.trees)
        yield from ((loose.input, loose.symbols()) for loose in self.loose)

    def coverage(self) -> list[Report]:
        return self.reports + [table for loose in self.loose for table in loose.tables.values()]

    def versions(self, source: Source) -> list[Version]:
        """What can be compared of one source."""
        loose = [each for each in self.loose if each.arrays or each.graphs]
        versions: list[Version] = [*self.trees, *loose, *self.coverage()]
        return [version for version in versions if version.input.source is source]

    def unmatched_patterns(self) -> Iterator[Problem]:
        """The command line gives each source the same patterns, so a match in one source is enough."""
        sources = [contents for contents in self.sources if contents.inputs]
        matched = {
            pattern
            for contents in sources
            for pattern in (*contents.source.include, *contents.source.exclude)
            if pattern not in contents.filter.unmatched()
        }
        for contents in sources:
            for pattern in contents.filter.unmatched():
                if pattern not in matched:
                    cause = f"the pattern {pattern!r} matches nothing"
                    yield Problem(str(contents.source.paths[0]), cause, lost=False)

    def check_fail_under(self) -> None:
        for contents in self.sources:
            source = contents.source
            if source.fail_under is not None:
                require_whole(contents.problems)
                reports = [report for report in self.coverage() if report.input.source is source]
                if failure := check_coverage(reports, source.fail_under):
                    raise BuildError(f"{source.paths[0]}: {failure}")


@without_collections()
def read_project(build: Build, sources: tuple[Source, ...]) -> Project:
    project = Project(discover(build, sources))
    for contents in project.sources:
        before = len(build.problems)
        for series in find_series(contents, build.problems):
            project.series.append(series)
            project.release_of |= {input: each for each in series.releases for input in each.inputs}
            find_copies(build, series)
        inputs = [input for input in project.inputs if input.source is contents.source]
        releases = [input for input in inputs if input in project.release_of]
        # A warm cache is most likely to lack the default release, so the workers start on that.
        defaults = [each for series in project.series for each in series.default.inputs if each in releases]
        others = [each for each in releases if each not in defaults]
        with build.workers.ahead(_first_calls(defaults)), build.workers.ahead(_first_calls(others)):
            _read_inputs(build, project, contents, inputs)
        contents.problems += build.problems[before:]
    title_after_projects([tree for tree in project.trees if tree.input not in project.release_of])
    for series in project.series:
        _finish_series(project, series)
    for tree in project.trees:
        tree.reference.relocated = relocated_pages(tree, project.trees)
    return project


def _first_calls(inputs: list[Input]) -> list[Call[object]]:
    return [call for each in inputs for call in FORMATS[each.format].first_calls(each)]


def _read_inputs(build: Build, project: Project, contents: Contents, inputs: list[Input]) -> None:
    # Tracefiles are checked against the reports, and a page of loose files lists the inputs that remain.
    for input in sorted(inputs, key=lambda input: (input.format == LOOSE, _is_merged(input))):
        if _is_merged(input):
            _skip_reported_files(build, project, contents, input)
        if input.files or input.format == LOOSE:
            _read_input(build, project, contents, input)


def _finish_series(project: Project, series: Series) -> None:
    trees = [tree for release in series.releases for tree in project.trees if tree.input in release.inputs]
    share_equal_pages(trees)
    for tree in (tree for tree in trees if tree.input in series.default.inputs):
        title_after_project(series.home, tree.reference.project)


def compare_with_baseline(
    build: Build, project: Project, source: Source, baseline: Source
) -> list[tuple[Version, Changes]]:
    from mkdocs_reforge.changes.comparing import compare_versions

    known = len(build.problems)
    earlier = read_project(build, (baseline,))
    for contents in (contents for contents in project.sources if contents.source is source):
        contents.filter.add_matches(earlier.sources[0].filter)
    # Nothing of the baseline is published, so only what could not be read of it matters.
    build.problems[known:] = [problem for problem in build.problems[known:] if problem.fails_gates]
    return compare_versions(build, earlier.versions(baseline), project.versions(source), (baseline, source))


def _is_merged(input: Input) -> bool:
    return isinstance(FORMATS.get(input.format), FileFormat)


def _read_input(build: Build, project: Project, contents: Contents, input: Input) -> None:
    before = len(build.problems)
    if input.format == LOOSE:
        from mkdocs_reforge.loose.reading import read_loose

        project.loose.append(loose := read_loose(build, input, project.links_below(input)))
        usable = bool(loose.items() or loose.below)
    elif isinstance(result := FORMATS[input.format].read(build, input), Tree):
        project.trees.append(result)
        usable = bool(result.reference.pages or result.reference.moved)
    else:
        project.reports.append(report := make_report(build, result))
        usable = bool(report.files)
    if release := project.release_of.get(input):
        release.is_whole &= not any(problem.fails_gates for problem in build.problems[before:])
    failures = [problem for problem in build.problems[before:] if problem.lost]
    if failures and not usable and len(contents.inputs) == 1:
        raise BuildError(str(failures[0]))


def _skip_reported_files(build: Build, project: Project, contents: Contents, input: Input) -> None:
    release = project.release_of.get(input)
    for report in (report for report in project.reports if project.release_of.get(report.input) is release):
        if report.input.source is input.source and report.input.format != input.format:
            for name in files_behind(build, input, report):
                cause = (
                    f"has the counts of the report at /{report.input.mount}, which is published in its place"
                )
                build.problems.append(Problem(input.files.pop(name).location, cause, lost=False))
    if not input.files:
        contents.inputs.remove(input)
        if release:
            release.inputs.remove(input)
