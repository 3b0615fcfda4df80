"""Which diagrams each page of a tree shows."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from mkdocs_reforge.diagrams.dependencies import Dependencies, analyse, project_files
from mkdocs_reforge.diagrams.drawing.files import FOLDER, diagram_of, plan_drawings, render_rates
from mkdocs_reforge.diagrams.drawing.labels import CAPTIONS, title_of
from mkdocs_reforge.diagrams.filtering import filtered_graphs
from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.neighbours import bases_of, neighbourhoods, together
from mkdocs_reforge.diagrams.pages import (
    DEPENDENCIES_DATA,
    DEPENDENCIES_URL,
    impact_of,
    render_dependencies,
    render_dependency_data,
)
from mkdocs_reforge.diagrams.reading import read_figures, read_hints
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import CopyOutput, FileOutput, Output, PageOutput
from mkdocs_reforge.formats.doxygen.graphs.conventions import stem
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.documents import Additions, Badge
from mkdocs_reforge.model.graphs import Diagram, Graph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.sources.copies import may_be_copied


@dataclass
class TreeDiagrams:
    graphs: list[Graph]
    #: Of each class, by the URL of its page.
    bases: dict[str, list[Link]]
    #: By page URL, and then by anchor, with `""` for the page itself.
    shown: dict[str, dict[str, list[Diagram]]] = field(default_factory=dict)
    #: The graphs that pages show, by their diagram's key.
    drawn: dict[str, Graph] = field(default_factory=dict)
    dependencies: Dependencies | None = None
    additions: Additions = field(default_factory=Additions)

    def show(self, url: str, anchor: str, diagram: Diagram, graph: Graph | None = None) -> None:
        self.shown.setdefault(url, {}).setdefault(anchor, []).append(diagram)
        if graph:
            self.drawn[diagram.key] = graph


def find_diagrams(build: Build, tree: Tree, *, all_as_files: bool = False) -> TreeDiagrams:
    hints, pages = read_hints(build, tree), tree.reference.pages
    graphs, safe_pictures = filtered_graphs(read_figures(build, tree, hints), tree)
    graphs = {name: _relocated(graph, tree.reference) for name, graph in graphs.items()}
    bases = {
        url: [Link(base.label, tree.reference.relocate(base.url)) for base in found]
        for url, found in bases_of(hints).items()
    }
    result = TreeDiagrams(list(graphs.values()), bases)
    undrawn = [url for url, page in pages.items() if not page.figures and page.kind in ("file", "class")]
    neighbours = {url: _relocated(graph, tree.reference) for url, graph in neighbourhoods(hints, undrawn)}
    count = len(graphs) + len(neighbours)
    originals = {
        picture
        for picture in {figure.picture for page in pages.values() for figure in page.figures}
        if picture in tree.input.files and may_be_copied(picture)
        if safe_pictures is None or stem(picture) in safe_pictures
    }
    for url, page in pages.items():
        for anchor, diagram, graph in _diagrams(page, graphs, originals, count):
            result.show(url, anchor, diagram, graph)
    for url, graph in neighbours.items():
        # Their pages say the same in words, so readers without JavaScript need no file.
        caption = "Neighbours" if graph.kind == "include" else CAPTIONS[graph.kind]
        result.show(url, "", diagram_of(graph, graph.name, caption, count, as_file=all_as_files), graph)
    _add_dependencies(build, tree, hints, result)
    return result


def _relocated(graph: Graph, reference: Reference) -> Graph:
    """Its nodes in the site's other trees lead to their mounts."""
    if not reference.relocated:
        return graph
    return replace(graph, nodes=[replace(node, url=reference.relocate(node.url)) for node in graph.nodes])


def plan_diagrams(build: Build, tree: Tree, found: TreeDiagrams, lines: dict[str, Tally]) -> Iterator[Output]:
    """`lines` has the coverage of files and directories, by URL, to shade their nodes with."""
    mount, pages = tree.reference.mount, tree.reference.linkable_pages()
    diagrams = [diagram for anchors in found.shown.values() for each in anchors.values() for diagram in each]
    shown = {d.key: (d, found.drawn[d.key]) for d in diagrams if d.data and not d.answer}
    yield from plan_drawings(build, mount, list(shown.values()), pages.__contains__, bool(lines))
    for original in sorted({diagram.original for diagram in diagrams if diagram.original}):
        yield CopyOutput(join(mount, original), tree.input.files[original])
    if lines:
        yield FileOutput(
            join(mount, f"{FOLDER}/rates.js"), Call(render_rates, lines, build.settings.thresholds)
        )
    if dependencies := found.dependencies:
        directories = found.shown.get(DEPENDENCIES_URL, {}).get("", [])
        page = Call(render_dependencies, build.templates, dependencies, directories)
        yield PageOutput(join(mount, DEPENDENCIES_URL), page.with_time_limit(None))
        data = Call(render_dependency_data, dependencies.files)
        yield FileOutput(join(mount, DEPENDENCIES_DATA), data.with_time_limit(None))


def _diagrams(
    page: Summary, graphs: dict[str, Graph], originals: set[str], count: int
) -> Iterator[tuple[str, Diagram, Graph | None]]:
    hierarchies = []
    captions: dict[str, set[str]] = defaultdict(set)
    for figure in page.figures:
        graph = graphs.get(stem(figure.picture))
        original = figure.picture if figure.picture in originals and not (graph and graph.whole) else None
        kind = graph.kind if graph else figure.kind or "other"
        if not graph or (original and not graph.edges and (len(graph.nodes) > 1 or not figure.by_dot)):
            if original:
                yield figure.anchor, Diagram(CAPTIONS[kind], original=original), None
        elif kind == "hierarchy":
            hierarchies.append((graph, original))
        else:
            # With SHORT_NAMES, a collaboration graph that has only bases is known by coming second.
            if kind == "inheritance" and kind in captions[figure.anchor]:
                kind = graph.kind = "collaboration"
            captions[figure.anchor].add(kind)
            yield (
                figure.anchor,
                replace(diagram_of(graph, graph.name, CAPTIONS[kind], count), original=original),
                graph,
            )
    for graph, original in sorted(hierarchies, key=lambda found: -len(found[0].nodes)):
        if len(graph.nodes) > 1:
            diagram = diagram_of(graph, graph.name, f"{title_of(graph)} ({len(graph.nodes)})", count)
            yield "", replace(diagram, original=original, tall=True), graph
    if single := [graph for graph, _ in hierarchies if len(graph.nodes) == 1]:
        graph = together(f"{stem(page.url)}-unrelated", single)
        diagram = diagram_of(graph, graph.name, f"With no base or derived class ({len(graph.nodes)})", count)
        yield "", replace(diagram, tall=True), graph


def _add_dependencies(build: Build, tree: Tree, hints: GraphHints, result: TreeDiagrams) -> None:
    if not (files := project_files(hints, result.graphs)):
        return
    pages = tree.reference.pages
    directories = {
        page.symbol.qualified: url for url, page in pages.items() if page.symbol and page.kind == "directory"
    }
    analysing = Call(analyse, files, directories).with_time_limit(None)
    if not (found := build.read({DEPENDENCIES_URL: analysing}).get(DEPENDENCIES_URL)):
        return
    result.dependencies = found
    result.additions.links.append(Link("Dependencies", DEPENDENCIES_URL))
    if found.directories.edges:
        diagram = diagram_of(found.directories, "project-directories", CAPTIONS["directory"], 1)
        result.show(DEPENDENCIES_URL, "", replace(diagram, tall=True), found.directories)
    cyclic = {place for cycle in found.cycles for place in cycle.files}
    for place, file in enumerate(found.files):
        answer = Link(impact_of(file, place in cyclic), DEPENDENCIES_URL)
        if pages[file.url].kind == "file":
            result.show(file.url, "", Diagram("Impact", data=DEPENDENCIES_DATA, key=file.path, answer=answer))
        if place in cyclic:
            title = "This file includes itself through others"
            badge = Badge("include cycle", "fair", title, f"{DEPENDENCIES_URL}#cycles")
            result.additions.add_badge(file.url, badge)
