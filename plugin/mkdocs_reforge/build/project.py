"""Reads and links every source: all that an export, a check or a site needs to know."""

import posixpath
from collections.abc import Iterator, Sized
from dataclasses import dataclass

from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report, join_coverage, read_report, reported_tracefiles
from mkdocs_reforge.build.diagrams import read_graphs
from mkdocs_reforge.build.discover import discover
from mkdocs_reforge.build.loose import Loose, read_loose
from mkdocs_reforge.build.reference import read_tree
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import Link, walk
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import is_outside, page_of, published
from mkdocs_reforge.render.plurals import counted
from mkdocs_reforge.sources.parts import Contents, Part


@dataclass
class Project:
    sources: list[Contents]
    trees: list[Tree]
    reports: list[Report]
    loose: list[Loose]

    @property
    def parts(self) -> list[Part]:
        return [part for contents in self.sources for part in contents.parts]

    def name(self) -> str:
        """What the sources call the project, as far as they do."""
        names = (tree.reference.project for tree in self.trees)
        return next(filter(None, names), self.parts[0].title if self.parts else "")

    def symbols(self) -> Iterator[tuple[Part, list[Symbol]]]:
        yield from ((tree.part, tree.reference.symbols) for tree in self.trees)
        yield from ((loose.part, loose.symbols()) for loose in self.loose)

    def graphs(self) -> Iterator[tuple[Part, list[Graph]]]:
        yield from ((tree.part, tree.graphs) for tree in self.trees)
        yield from ((loose.part, graphs) for loose in self.loose for graphs in loose.graphs.values())

    def coverage(self) -> list[Report]:
        return self.reports + [table for loose in self.loose for table in loose.tables.values()]

    def unmatched_patterns(self) -> Iterator[Problem]:
        """The command line gives each source the same patterns, so a match in one source is enough."""
        sources = [contents for contents in self.sources if contents.parts]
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

    def summaries(self) -> Iterator[str]:
        """One line for each part."""
        for tree in self.trees:
            counts = _counted(page=tree.reference.pages, symbol=tree.reference.symbols, graph=tree.graphs)
            yield f"{_place(tree.part)}: {counts}"
        for report in self.reports:
            yield f"{_place(report.part)}: {report.summary}"
        for loose in (loose for loose in self.loose if loose.part.files):
            graphs = [graph for graphs in loose.graphs.values() for graph in graphs]
            counts = _counted(page=loose.items(), symbol=loose.symbols(), graph=graphs)
            yield f"{_place(loose.part)}: {counts}"


def read_project(build: Build, sources: tuple[Source, ...]) -> Project:
    return relate_parts(build, read_parts(build, sources))


def read_parts(build: Build, sources: tuple[Source, ...]) -> Project:
    project = Project(discover(build, sources), [], [], [])
    for contents in project.sources:
        before = len(build.problems)
        # Tracefiles are checked against the reports, and a page of loose files lists the parts that remain.
        for part in sorted(
            contents.parts, key=lambda part: (part.kind == "loose", part.kind == "tracefiles")
        ):
            if part.kind == "tracefiles":
                _skip_reported_tracefiles(build, project, contents, part)
            if part.files or part.kind == "loose":
                _read_part(build, project, part)
        contents.problems += build.problems[before:]
    return project


def _read_part(build: Build, project: Project, part: Part) -> None:
    before = len(build.problems)
    if part.kind == "doxygen":
        project.trees.append(tree := read_tree(build, part))
        usable = bool(tree.reference.pages or tree.reference.moved)
        build.problems += _missing_pages(tree)
    elif part.kind == "loose":
        project.loose.append(loose := read_loose(build, part, parts_below(part, project.parts)))
        usable = bool(loose.items() or loose.below)
    else:
        project.reports.append(report := read_report(build, part))
        usable = bool(report.navigation or report.symbols)
    failures = [problem for problem in build.problems[before:] if problem.lost]
    if failures and not usable and sum(other.source is part.source for other in project.parts) == 1:
        raise BuildError(str(failures[0]))


def _missing_pages(tree: Tree) -> Iterator[Problem]:
    """Those that its lists of classes, namespaces and files name."""
    part, pages = tree.part, tree.reference.pages
    indexes = (pages[url] for url in ("annotated.html", "namespaces.html", "files.html") if url in pages)
    listed = {page_of(entry.url) for index in indexes for entry in walk(index.entries) if entry.url}
    missing = sorted(
        url
        for url in listed - pages.keys() - set(map(published, part.files))
        if not (is_outside(url) or url.startswith("../") or "dir_" in url or part.filter.excludes(url))
    )
    if missing:
        cause = f"lacks {counted(len(missing), 'page')} that its indexes list, such as {missing[0]}"
        yield Problem(str(part.source.paths[0] / part.folder), cause, lost=False, missing=True)


def _skip_reported_tracefiles(build: Build, project: Project, contents: Contents, part: Part) -> None:
    for report in project.reports:
        if report.part.source is part.source and report.part.kind == "genhtml":
            for name in reported_tracefiles(build, part, report):
                cause = (
                    f"has the counts of the report at /{report.part.mount}, which is published in its place"
                )
                build.problems.append(Problem(part.files.pop(name).location, cause, lost=False))
    if not part.files:
        contents.parts.remove(part)


def relate_parts(build: Build, project: Project) -> Project:
    """Adds the graphs of its trees, and the join with coverage."""
    for tree in project.trees:
        read_graphs(build, tree)
    join_coverage(build, project.trees, project.reports)
    return project


def parts_below(part: Part, parts: list[Part]) -> list[Link]:
    """The other trees and reports of its source that lie in its folder."""
    prefix = posixpath.join(part.mount, "")
    below = (other for other in parts if other.source is part.source and other is not part)
    return [
        Link(o.title, f"{o.mount.removeprefix(prefix)}/index.html")
        for o in below
        if o.mount.startswith(prefix)
    ]


def _place(part: Part) -> str:
    return f"{part.title} at /{part.mount}"


def _counted(**things: Sized) -> str:
    return ", ".join(counted(len(found), noun) for noun, found in things.items())
