"""What the features found out about a project, and how their results combine on a page."""

from collections.abc import Iterator, Sized
from dataclasses import dataclass
from functools import cached_property

from mkdocs_reforge.changes.comparing import Version
from mkdocs_reforge.changes.plan import baseline_additions
from mkdocs_reforge.changes.records import Changes
from mkdocs_reforge.coverage.join import Joined
from mkdocs_reforge.diagrams.page_diagrams import TreeDiagrams
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.documents import Additions, Badge
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.problems import counted
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.names.hierarchy import Hierarchy
from mkdocs_reforge.names.linkable import linkable
from mkdocs_reforge.names.resolver import Names, SymbolGroup
from mkdocs_reforge.project import Project
from mkdocs_reforge.reference.plan import PageExtras
from mkdocs_reforge.sources.inputs import Input, summary_line


@dataclass(frozen=True)
class Analysis:
    project: Project
    diagrams: dict[Input, TreeDiagrams]
    coverage: Joined
    changes: list[tuple[Version, Changes]]

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy([(tree.reference, self.diagrams[tree.input].bases) for tree in self.project.trees])

    @cached_property
    def linkable(self) -> dict[Input, list[Symbol]]:
        """What links, search and inventories can name in each tree."""
        return {tree.input: linkable(tree.reference) for tree in self.project.trees}

    def names(self) -> Names:
        project = self.project

        def groups() -> Iterator[SymbolGroup]:
            yield from (SymbolGroup(input.mount, symbols) for input, symbols in self.linkable.items())
            yield from (SymbolGroup(loose.input.mount, loose.symbols()) for loose in project.loose)
            yield from (SymbolGroup(report.input.mount, report.symbols, True) for report in project.reports)

        return Names([input.mount for input in project.inputs], groups(), self.hierarchy)

    def baseline(self, input: Input) -> Additions:
        found = (
            baseline_additions(version, changes)
            for version, changes in self.changes
            if version.input is input
        )
        return next(found, Additions())

    def extras(self, tree: Tree) -> PageExtras:
        diagrams, coverage = self.diagrams[tree.input], self.coverage.trees[tree.input]
        baseline = self.baseline(tree.input)
        badges: dict[str, dict[str, list[Badge]]] = {}
        for added in (baseline, diagrams.additions, coverage.additions):
            for url, found in added.badges.items():
                badges.setdefault(page_of(url), {}).setdefault(anchor_of(url), []).extend(found)
        links = diagrams.additions.links + coverage.additions.links + baseline.links
        subclasses = self.hierarchy.subclasses_elsewhere(tree.input.mount)
        return PageExtras(diagrams.shown, badges, diagrams.bases, subclasses, coverage.line_marks, links)

    def graphs(self) -> Iterator[tuple[Input, list[Graph]]]:
        yield from ((input, diagrams.graphs) for input, diagrams in self.diagrams.items())
        yield from ((loose.input, graphs) for loose in self.project.loose for graphs in loose.graphs.values())

    def summaries(self) -> Iterator[str]:
        """One line for each input."""
        for tree in self.project.trees:
            reference, graphs = tree.reference, self.diagrams[tree.input].graphs
            yield summary_line(
                tree.input, _counts(page=reference.pages, symbol=reference.symbols, graph=graphs)
            )
        for report in self.project.reports:
            yield summary_line(report.input, report.summary, *self.coverage.reports[report.input].summaries)
        for loose in (loose for loose in self.project.loose if loose.input.files):
            graphs = [graph for graphs in loose.graphs.values() for graph in graphs]
            yield summary_line(loose.input, _counts(page=loose.items(), symbol=loose.symbols(), graph=graphs))


def _counts(**things: Sized) -> str:
    return ", ".join(counted(len(found), noun) for noun, found in things.items())
