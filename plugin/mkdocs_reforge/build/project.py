"""Reads and links every source: all that an export, a check or a site needs to know."""

import posixpath
from collections.abc import Iterator, Sized
from dataclasses import dataclass

from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report, join_coverage, read_report
from mkdocs_reforge.build.diagrams import read_graphs
from mkdocs_reforge.build.discover import discover
from mkdocs_reforge.build.loose import Loose, read_loose
from mkdocs_reforge.build.reference import read_tree
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.render.plurals import counted
from mkdocs_reforge.sources.parts import Part


@dataclass
class Project:
    #: In the order of their sources.
    parts: list[Part]
    trees: list[Tree]
    reports: list[Report]
    loose: list[Loose]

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
    parts = discover(build, sources)
    project = Project(parts, [], [], [])
    for part in parts:
        before = len(build.problems)
        if part.kind == "doxygen":
            project.trees.append(tree := read_tree(build, part))
            usable = bool(tree.reference.pages or tree.reference.moved)
        elif part.kind == "loose":
            project.loose.append(loose := read_loose(build, part, parts_below(part, parts)))
            usable = bool(loose.items() or loose.below)
        else:
            project.reports.append(report := read_report(build, part))
            usable = bool(report.navigation or report.symbols)
        if not usable and len(build.problems) > before:
            raise BuildError(str(build.problems[before]))
    return project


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
