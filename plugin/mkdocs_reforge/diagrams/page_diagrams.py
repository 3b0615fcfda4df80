"""Which diagrams each page of a tree shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename

from msgspec.structs import replace

from mkdocs_reforge.diagrams.dependencies import Dependencies, analyse, project_files
from mkdocs_reforge.diagrams.drawing.files import (
    FOLDER,
    diagram_of,
    plan_drawings,
    render_neighbours,
    render_rates,
)
from mkdocs_reforge.diagrams.drawing.labels import CAPTIONS, title_of
from mkdocs_reforge.diagrams.filtering import filtered_graphs
from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.includes import ambiguous_includes, project_includes
from mkdocs_reforge.diagrams.neighbours import FAMILIES, bases_of, neighbourhoods, relations_of, together
from mkdocs_reforge.diagrams.pages import (
    DEPENDENCIES_DATA,
    DEPENDENCIES_URL,
    caveat_of,
    distinct_paths,
    impact_of,
    render_dependencies,
    render_dependency_data,
)
from mkdocs_reforge.diagrams.reading import include_lines, read_figures, read_hints
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import CopyOutput, FileOutput, Output, PageOutput
from mkdocs_reforge.formats.doxygen.graphs.conventions import stem
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.documents import Additions, Badge
from mkdocs_reforge.model.graphs import CALL_GRAPHS, FILE_GRAPHS, Diagram, Graph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.sources.copies import may_be_copied

_PROSE = (".md", ".markdown", ".dox", ".doxy", ".txt")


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
    #: The paths of each file and one that it includes, and whether only under `#if`, if that is known.
    includes: list[tuple[str, str, bool | None]] = field(default_factory=list)
    additions: Additions = field(default_factory=Additions)

    def show(self, url: str, anchor: str, diagram: Diagram, graph: Graph | None = None) -> None:
        if graph:
            self.drawn[diagram.key] = graph
            if family := FAMILIES.get(graph.kind):
                data = DEPENDENCIES_DATA if family == "files" else f"{FOLDER}/all.{family}.js"
                diagram = replace(
                    diagram, neighbours=data if family != "files" or self.dependencies else None
                )
        self.shown.setdefault(url, {}).setdefault(anchor, []).append(diagram)


def find_diagrams(build: Build, tree: Tree) -> TreeDiagrams:
    hints, pages = read_hints(tree), tree.reference.pages
    paths = {url: name for url, name in hints.names.items() if pages[url].kind in ("file", "listing")}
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
    symbols = {symbol.url: symbol for symbol in tree.reference.symbols}
    _find_dependencies(build, tree, hints, paths, result)
    for url, page in pages.items():
        for anchor, diagram, graph in _diagrams(page, graphs, originals, count):
            result.show(url, anchor, diagram, graph and _with_full_names(graph, hints, symbols))
    for url, graph in neighbours.items():
        caption = "Neighbours" if graph.kind == "include" else CAPTIONS[graph.kind]
        diagram = diagram_of(graph, graph.name, caption, count)
        result.show(url, "", diagram, _with_full_names(graph, hints, symbols))
    if result.dependencies:
        _show_dependencies(tree, result.dependencies, result)
    return result


def _with_full_names(graph: Graph, hints: GraphHints, symbols: dict[str, Symbol]) -> Graph:
    """A file's label is as an `#include` spells it, and overloads and directories may have the same label."""
    names, counts = {}, Counter(node.label for node in graph.nodes)
    if graph.kind in FILE_GRAPHS:
        paths = ((node, hints.names.get(hints.file(node.url) or "", "")) for node in graph.nodes)
        names = {n.id: path for n, path in paths if n.label and not n.label.endswith(f"/{path}")}
    elif graph.kind == "directory":
        names = {n.id: hints.names.get(n.url or "", "") for n in graph.nodes if counts[n.label] > 1}
    elif graph.kind in CALL_GRAPHS:
        for node in graph.nodes:
            if node.label and counts[node.label] > 1 and (symbol := symbols.get(node.url or "")):
                names[node.id] = node.label + symbol.signature.partition(symbol.name)[2]
    if not names:
        return graph
    return replace(graph, nodes=[replace(node, full_name=names.get(node.id, "")) for node in graph.nodes])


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
    for family in ("classes", "functions"):
        if related := [graph for graph in found.drawn.values() if FAMILIES.get(graph.kind) == family]:
            data = Call(render_neighbours, relations_of(related, pages))
            yield FileOutput(join(mount, f"{FOLDER}/all.{family}.js"), data.with_time_limit(None))
    if lines:
        yield FileOutput(
            join(mount, f"{FOLDER}/rates.js"), Call(render_rates, lines, build.settings.thresholds)
        )
    if dependencies := found.dependencies:
        directories = found.shown.get(DEPENDENCIES_URL, {}).get("", [])
        page = Call(render_dependencies, build.templates, dependencies, directories)
        yield PageOutput(join(mount, DEPENDENCIES_URL), page.with_time_limit(None))
        data = Call(render_dependency_data, dependencies)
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
            diagram = diagram_of(graph, graph.name, CAPTIONS[kind], count)
            yield figure.anchor, _with_original(diagram, graph, original), graph
    for graph, original in sorted(hierarchies, key=lambda found: -len(found[0].nodes)):
        if len(graph.nodes) > 1:
            diagram = diagram_of(graph, graph.name, f"{title_of(graph)} ({len(graph.nodes)})", count)
            yield "", _with_original(replace(diagram, tall=True), graph, original), graph
    if single := [graph for graph, _ in hierarchies if len(graph.nodes) == 1]:
        graph = together(f"{stem(page.url)}-unrelated", single)
        diagram = diagram_of(graph, graph.name, f"With no base or derived class ({len(graph.nodes)})", count)
        yield "", replace(diagram, tall=True), graph


def _with_original(diagram: Diagram, graph: Graph, original: str | None) -> Diagram:
    return replace(diagram, original=original, opens_original=bool(original) and graph.has_unknowns)


def _find_dependencies(
    build: Build, tree: Tree, hints: GraphHints, paths: dict[str, str], result: TreeDiagrams
) -> None:
    listed = include_lines(tree, tree.reference.listings)
    lines = {file: found for url, found in listed.items() if (file := hints.files.get(url, url)) in paths}
    includes = project_includes(hints, paths, lines, result.graphs)
    ambiguous = ambiguous_includes(paths, lines, includes)
    if not (files := project_files(paths, includes, ambiguous)):
        return
    result.includes = [
        (file.path, files[place].path, includes[file.url][files[place].url])
        for file in files
        for place in file.includes
    ]
    unlisted = sum(url not in lines and not path.lower().endswith(_PROSE) for url, path in paths.items())
    directories = _directory_urls(tree.reference, paths)
    analysing = Call(analyse, files, directories, unlisted, len(ambiguous)).with_time_limit(None)
    result.dependencies = build.read({DEPENDENCIES_URL: analysing}).get(DEPENDENCIES_URL)


def _directory_urls(reference: Reference, paths: dict[str, str]) -> dict[str, str]:
    """By the folders of the files' paths, which a directory's own page may spell in another way."""
    directories = {url: page for url, page in reference.pages.items() if page.kind == "directory"}
    urls = {page.symbol.qualified: url for url, page in directories.items() if page.symbol}
    for url, path in paths.items():
        trail = [link for link in reference.pages[url].trail if link.url in directories]
        for link, folder in zip(reversed(trail), reversed(folders_of(path)), strict=False):
            if link.url and basename(link.label.rstrip("/")) == basename(folder):
                urls[folder] = link.url
    return urls


def _show_dependencies(tree: Tree, found: Dependencies, result: TreeDiagrams) -> None:
    result.additions.links.append(Link("Dependencies", DEPENDENCIES_URL))
    if found.directories.edges:
        diagram = diagram_of(found.directories, "project-directories", CAPTIONS["directory"], 1)
        result.show(DEPENDENCIES_URL, "", replace(diagram, tall=True), found.directories)
    cyclic = {place for cycle in found.cycles for place in cycle.files}
    for place, (path, file) in enumerate(zip(distinct_paths(found.files), found.files, strict=True)):
        answer = Link(impact_of(file, place in cyclic, caveat_of(found)), DEPENDENCIES_URL)
        if tree.reference.pages[file.url].kind == "file":
            result.show(file.url, "", Diagram("Impact", data=DEPENDENCIES_DATA, key=path, answer=answer))
        if place in cyclic:
            title = "This file includes itself through others"
            badge = Badge("include cycle", "fair", title, f"{DEPENDENCIES_URL}#cycles")
            result.additions.add_badge(file.url, badge)
