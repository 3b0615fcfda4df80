"""What the features found out about a project, and how their results combine on a page."""

from collections import defaultdict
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
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import counted
from mkdocs_reforge.model.releases import History
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, join, page_of
from mkdocs_reforge.names.hierarchy import Hierarchy
from mkdocs_reforge.names.linkable import linkable
from mkdocs_reforge.names.resolver import Names, SymbolGroup
from mkdocs_reforge.project import Project
from mkdocs_reforge.reference.plan import PageExtras
from mkdocs_reforge.sources.inputs import Input, summary_line
from mkdocs_reforge.trends import Trends
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.plan import release_links


@dataclass(frozen=True)
class Analysis:
    project: Project
    diagrams: dict[Input, TreeDiagrams]
    coverage: Joined
    changes: list[tuple[Version, Changes]]
    series: list[SeriesHistory]
    trends: Trends

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy([(tree.reference, self.diagrams[tree.input].bases) for tree in self.project.trees])

    @cached_property
    def linkable(self) -> dict[Input, list[Symbol]]:
        """What links, search and inventories can name in each tree."""
        return {tree.input: linkable(tree.reference) for tree in self.project.trees}

    @cached_property
    def histories(self) -> dict[Input, dict[str, History]]:
        """For each tree of a release, by URL."""
        return {input: found for each in self.series for input, found in each.histories().items()}

    @cached_property
    def _release_links(self) -> dict[Input, list[Link]]:
        return {input: links for each in self.series for input, links in release_links(each).items()}

    def names(self) -> Names:
        project = self.project

        def groups() -> Iterator[SymbolGroup]:
            yield from (SymbolGroup(input.mount, symbols) for input, symbols in self.linkable.items())
            yield from (SymbolGroup(loose.input.mount, loose.symbols()) for loose in project.loose)
            yield from (SymbolGroup(report.input.mount, report.symbols, True) for report in project.reports)

        releases: dict[str, set[str]] = defaultdict(set)
        for release in (release for series in project.series for release in series.releases):
            for named in (release, *release.aliases):
                for prefix in (named.name, named.mount):
                    releases[prefix] |= {input.mount for input in release.inputs}
        others = {input.mount for input in project.inputs if not project.is_current(input)}
        return Names([input.mount for input in project.inputs], groups(), self.hierarchy, releases, others)

    def comparisons(self, input: Input) -> Additions:
        """What its baseline and the other releases add to it."""
        found = (
            baseline_additions(version, changes)
            for version, changes in self.changes
            if version.input is input
        )
        added = next(found, Additions())
        added.links = list(dict.fromkeys(added.links + self._release_links.get(input, [])))
        return added

    def extras(self, tree: Tree) -> PageExtras:
        diagrams, coverage = self.diagrams[tree.input], self.coverage.trees[tree.input]
        compared = self.comparisons(tree.input)
        badges: dict[str, dict[str, list[Badge]]] = {}
        for added in (compared, diagrams.additions, coverage.additions):
            for url, found in added.badges.items():
                badges.setdefault(page_of(url), {}).setdefault(anchor_of(url), []).extend(found)
        links = diagrams.additions.links + coverage.additions.links + compared.links
        subclasses = self.hierarchy.subclasses_elsewhere(tree.input.mount)
        histories: dict[str, dict[str, History]] = {}
        for url, history in self.histories.get(tree.input, {}).items():
            histories.setdefault(page_of(url), {})[anchor_of(url)] = history
        return PageExtras(
            diagrams.shown, badges, histories, diagrams.bases, subclasses, coverage.line_marks, links
        )

    def linked_files(self) -> dict[str, set[str]]:
        """The files that each page of a release shows or links to. URLs are from the site's root."""
        found: dict[str, set[str]] = {}
        for tree in (tree for tree in self.project.trees if tree.input in self.project.release_of):
            pages, shown = tree.reference.pages, self.diagrams[tree.input].shown
            for url in {*pages, *shown}:
                diagrams = [diagram for each in shown.get(url, {}).values() for diagram in each]
                files = {file for diagram in diagrams for file in (diagram.drawing, diagram.original) if file}
                files.update(
                    each for each in (pages[url].targets if url in pages else ()) if each not in pages
                )
                found[join(tree.input.mount, url)] = {join(tree.input.mount, file) for file in files}
        return found

    def graphs(self) -> Iterator[tuple[Input, list[Graph]]]:
        yield from ((input, diagrams.graphs) for input, diagrams in self.diagrams.items())
        yield from ((loose.input, graphs) for loose in self.project.loose for graphs in loose.graphs.values())

    def summaries(self, *, only_current: bool = False) -> Iterator[str]:
        """One line for each input, and for each project that has releases."""
        for series in self.project.series:
            aliases = (f"{alias.name} is {each.name}" for each in series.releases for alias in each.aliases)
            releases = counted(len(series.releases), "release")
            yield summary_line(series.home, releases, f"the default is {series.default.name}", *aliases)
        shown = {input for input in self.project.inputs if not only_current or self.project.is_current(input)}
        for tree in (tree for tree in self.project.trees if tree.input in shown):
            reference, graphs = tree.reference, self.diagrams[tree.input].graphs
            yield summary_line(
                tree.input, _counts(page=reference.pages, symbol=reference.symbols, graph=graphs)
            )
        for report in (report for report in self.project.reports if report.input in shown):
            yield summary_line(report.input, report.summary, *self.coverage.reports[report.input].summaries)
        for loose in (loose for loose in self.project.loose if loose.input.files):
            graphs = [graph for graphs in loose.graphs.values() for graph in graphs]
            yield summary_line(loose.input, _counts(page=loose.items(), symbol=loose.symbols(), graph=graphs))


def _counts(**things: Sized) -> str:
    return ", ".join(counted(len(found), noun) for noun, found in things.items())
