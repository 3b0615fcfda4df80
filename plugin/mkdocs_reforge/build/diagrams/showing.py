"""Which diagrams each page of a tree shows."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.dependencies import analyse, project_files
from mkdocs_reforge.analysis.graphs.facts import Facts
from mkdocs_reforge.analysis.graphs.neighbours import bases_of, neighbourhoods, together
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.diagrams.publishing import diagram_of, plan_drawings
from mkdocs_reforge.build.diagrams.reading import read_facts, read_figures
from mkdocs_reforge.build.outputs import CopyOutput, FileOutput, Output, PageOutput
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.doxygen.graphs.conventions import stem
from mkdocs_reforge.model.dependencies import Dependencies
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram, Figure, Graph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.render.diagrams.captions import CAPTIONS, title_of
from mkdocs_reforge.render.diagrams.drawings import FOLDER, render_rates
from mkdocs_reforge.render.diagrams.pages import (
    DEPENDENCIES_DATA,
    DEPENDENCIES_URL,
    impact_of,
    render_dependencies,
    render_dependency_data,
)
from mkdocs_reforge.sources.copies import may_be_copied


def read_graphs(build: Build, tree: Tree) -> None:
    facts = read_facts(build, tree)
    graphs = read_figures(build, tree, facts)
    tree.graphs = list(graphs.values())
    tree.bases = bases_of(facts)
    pages = tree.reference.pages
    undrawn = [url for url, page in pages.items() if not page.figures and page.kind in ("file", "class")]
    stars = dict(neighbourhoods(facts, undrawn))
    count = len(graphs) + len(stars)
    for url, page in pages.items():
        for anchor, diagram, graph in _diagrams(tree, page, graphs, count):
            _show(tree, url, anchor, diagram, graph)
    for url, graph in stars.items():
        # Their pages say the same in words, so readers without JavaScript need no file.
        caption = "Neighbours" if graph.kind == "include" else CAPTIONS[graph.kind]
        _show(tree, url, "", diagram_of(graph, graph.name, caption, count, as_file=False), graph)
    _answer(build, tree, facts)


def plan_diagrams(build: Build, tree: Tree) -> Iterator[Output]:
    mount, pages = tree.reference.mount, tree.reference.pages
    diagrams = [d for anchors in tree.diagrams.values() for found in anchors.values() for d in found]
    shown = {
        diagram.key: (diagram, tree.drawn[diagram.key])
        for diagram in diagrams
        if diagram.data and not diagram.answer
    }
    yield from plan_drawings(build, mount, list(shown.values()), pages.__contains__, bool(tree.rates))
    for original in sorted({diagram.original for diagram in diagrams if diagram.original}):
        yield CopyOutput(join(mount, original), tree.part.files[original])
    if tree.rates:
        yield FileOutput(
            join(mount, f"{FOLDER}/rates.js"), Call(render_rates, tree.rates, build.settings.thresholds)
        )
    if found := tree.dependencies:
        directories = tree.diagrams.get(DEPENDENCIES_URL, {}).get("", [])
        yield PageOutput(
            join(mount, DEPENDENCIES_URL), Call(render_dependencies, build.templates, found, directories)
        )
        yield FileOutput(join(mount, DEPENDENCIES_DATA), Call(render_dependency_data, found.files))


def _show(tree: Tree, url: str, anchor: str, diagram: Diagram, graph: Graph | None = None) -> None:
    tree.diagrams.setdefault(url, {}).setdefault(anchor, []).append(diagram)
    if graph:
        tree.drawn[diagram.key] = graph


def _diagrams(
    tree: Tree, page: Summary, graphs: dict[str, Graph], count: int
) -> Iterator[tuple[str, Diagram, Graph | None]]:
    hierarchies = []
    captions: dict[str, set[str]] = defaultdict(set)
    for figure in page.figures:
        graph = graphs.get(stem(figure.picture))
        original = None if graph and graph.whole else _original(tree, figure)
        kind = graph.kind if graph else figure.kind or "other"
        if not graph or (original and not graph.edges and (len(graph.nodes) > 1 or not figure.by_dot)):
            if original:
                yield figure.anchor, Diagram(CAPTIONS[kind], original=original), None
        elif kind == "hierarchy":
            hierarchies.append((graph, original))
        else:
            # With short file names, only its place tells a collaboration graph that has nothing but bases.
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


def _original(tree: Tree, figure: Figure) -> str | None:
    if tree.filtering and stem(figure.picture) not in tree.filtering.safe_pictures:
        return None
    return figure.picture if figure.picture in tree.part.files and may_be_copied(figure.picture) else None


def _answer(build: Build, tree: Tree, facts: Facts) -> None:
    if not (files := project_files(facts, tree.graphs)):
        return
    pages = tree.reference.pages
    directories = {
        page.symbol.qualified: url for url, page in pages.items() if page.symbol and page.kind == "directory"
    }
    found: Dependencies | None = build.read({DEPENDENCIES_URL: Call(analyse, files, directories)}).get(
        DEPENDENCIES_URL
    )
    if not found:
        return
    tree.dependencies = found
    tree.extra_pages.append(Link("Dependencies", DEPENDENCIES_URL))
    if found.directories.edges:
        diagram = diagram_of(found.directories, "project-directories", CAPTIONS["directory"], 1)
        _show(tree, DEPENDENCIES_URL, "", replace(diagram, tall=True), found.directories)
    cyclic = {place for cycle in found.cycles for place in cycle.files}
    for place, file in enumerate(found.files):
        answer = Link(impact_of(file, place in cyclic), DEPENDENCIES_URL)
        if pages[file.url].kind == "file":
            _show(tree, file.url, "", Diagram("Impact", data=DEPENDENCIES_DATA, key=file.path, answer=answer))
        if place in cyclic:
            title = "This file includes itself through others"
            badge = Badge("include cycle", "fair", title, f"{DEPENDENCIES_URL}#cycles")
            tree.badges_at(file.url).append(badge)
