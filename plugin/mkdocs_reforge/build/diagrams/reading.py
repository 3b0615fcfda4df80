"""A graph for each figure of a tree, from the best file that is left of it."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.facts import Facts, gather_facts, kind_by_place, listings_to_read
from mkdocs_reforge.analysis.graphs.pruning import pruned_graph
from mkdocs_reforge.analysis.graphs.recovery import recover
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.trees import Filtering, Tree
from mkdocs_reforge.doxygen.graphs.conventions import stem
from mkdocs_reforge.doxygen.graphs.dot import read_dot
from mkdocs_reforge.doxygen.graphs.maps import read_maps, with_ids
from mkdocs_reforge.doxygen.graphs.svg import read_svg
from mkdocs_reforge.doxygen.graphs.usage import read_usage
from mkdocs_reforge.doxygen.relations import read_listed_includes
from mkdocs_reforge.model.graphs import CALL_GRAPHS, CLASS_GRAPHS, Figure, Graph, ImageMap, Outline, Usage
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.sources.files import FileKind, InputFile


@dataclass
class _Source:
    figure: Figure
    #: The page or member that it is about.
    subject: str


def read_facts(build: Build, tree: Tree) -> Facts:
    calls = {
        url: Call(read_listed_includes, tree.listing(url), url) for url in listings_to_read(tree.reference)
    }
    listed = build.read(calls)
    if tree.filtering:
        hides = tree.filtering.exclusions.hides
        listed = {url: [link for link in links if not hides(link)] for url, links in listed.items()}
    return gather_facts(tree.reference, listed)


def read_figures(build: Build, tree: Tree, facts: Facts) -> dict[str, Graph]:
    """By name, in the order of the pages. A file that cannot be read gives way to the next best."""
    sources = _sources(tree)
    files = _files(tree, sources, "dot", ".dot")
    graphs = build.read({name: Call(read_dot, file, name, sources[name].figure.kind) for name, file in files})
    files = _files(tree, _without(sources, graphs), "svg", "_org.svg", ".svg")
    graphs |= build.read(
        {name: Call(read_svg, file, name, sources[name].figure.kind, file.name) for name, file in files}
    )
    for name, graph in graphs.items():
        _link_root(graph, sources[name].subject)
    if tree.filtering:
        facts = read_facts(build, tree.filtering.whole)
    graphs |= _recover(
        build, tree.filtering.whole if tree.filtering else tree, facts, _without(sources, graphs)
    )
    graphs = {name: graphs[name] for name in sources if name in graphs}
    return _filtered(graphs, tree.filtering, tree.reference) if tree.filtering else graphs


def _filtered(graphs: dict[str, Graph], filtering: Filtering, reference: Reference) -> dict[str, Graph]:
    """Also notes which of Doxygen's pictures may still be shown."""
    kept = {}
    lost = {symbol.url for symbol in filtering.whole.reference.symbols} - {s.url for s in reference.symbols}
    lost_members = {page_of(url) for url in lost}
    for name, graph in graphs.items():
        left = pruned_graph(graph, filtering.exclusions.hides)
        # The count on an edge between directories is that of the rows on its page.
        left.edges = [
            replace(edge, label="") if graph.kind == "directory" and edge.url in filtering.changed else edge
            for edge in left.edges
            if edge.url not in reference.excluded
        ]
        if len(left.nodes) > bool(left.root) or left.nodes == graph.nodes:
            kept[name] = left
        # The picture of a class may list its members, or have them on its edges.
        may_list = graph.kind in CLASS_GRAPHS and any(node.url in lost_members for node in graph.nodes)
        if left == graph and not may_list and not filtering.hides_unlinked:
            filtering.safe_pictures.add(name)
    return kept


def _sources(tree: Tree) -> dict[str, _Source]:
    sources: dict[str, _Source] = {}
    for url, page in tree.reference.pages.items():
        for figure in page.figures:
            name = stem(figure.picture)
            # A function is on its file's page too, but graphs link to the page that its picture is named for.
            if name not in sources or name.startswith(f"{stem(url)}_{figure.anchor}"):
                sources[name] = _Source(figure, f"{url}#{figure.anchor}" if figure.anchor else url)
    return sources


def _without(sources: dict[str, _Source], graphs: dict[str, Graph]) -> dict[str, _Source]:
    return {name: source for name, source in sources.items() if name not in graphs}


def _files(
    tree: Tree, sources: dict[str, _Source], kind: FileKind, *endings: str
) -> Iterator[tuple[str, InputFile]]:
    """For each figure, the first such file beside its picture."""
    for name, source in sources.items():
        base = posixpath.splitext(source.figure.picture)[0]
        files = (
            tree.part.files.get(base + spelt) for ending in endings for spelt in (ending, ending.upper())
        )
        if file := next((file for file in files if file and file.kind == kind), None):
            yield name, file


def _link_root(graph: Graph, subject: str) -> None:
    if graph.kind == "directory":
        graph.root = next((node.id for node in graph.nodes if node.url == subject), None)
    elif root := graph.subject:
        root.url = subject


def _recover(build: Build, tree: Tree, facts: Facts, sources: dict[str, _Source]) -> dict[str, Graph]:
    read = build.read({name: Call(read_maps, file) for name, file in _files(tree, sources, "map", ".map")})
    members = {symbol.url: symbol.qualified for symbol in tree.reference.symbols} if sources else {}
    outlines = []
    for name, source in sources.items():
        figure, subject = source.figure, Link(members.get(source.subject, ""), source.subject)
        found = with_ids(figure.map, read[name][0] if name in read else None)
        if found or not figure.by_dot:
            kind = figure.kind or kind_by_place(tree.reference.pages[page_of(source.subject)], figure, facts)
            outlines.append(Outline(name, kind, found or ImageMap("", []), subject, figure.by_dot))
    if not outlines:
        return {}
    urls = {
        url
        for outline in outlines
        if outline.kind in CALL_GRAPHS or outline.kind == "collaboration"
        for url in (sources[outline.name].subject, *(box.url for box in outline.map.boxes))
        if url
    }
    facts.names |= {url: members[url] for url in sorted(urls) if url in members}
    recovered = build.read({tree.part.title: Call(recover, outlines, facts, _read_usages(build, tree, urls))})
    return {graph.name: graph for graphs in recovered.values() for graph in graphs}


def _read_usages(build: Build, tree: Tree, urls: set[str]) -> list[Usage]:
    """Of the pages that have these URLs, and of those with the typedefs that their attributes go through."""
    pages = tree.reference.pages
    usages: list[Usage] = []
    seen: set[str] = set()
    while new := sorted({page_of(url) for url in urls if page_of(url) in pages} - seen):
        seen.update(new)
        usages += build.read(
            {url: Call(read_usage, tree.part.files[pages[url].name], url) for url in new}
        ).values()
        types = (
            found for usage in usages for _, found in (*usage.attributes.values(), *usage.typedefs.values())
        )
        urls = {link.url for found in types for link in found if link.url and "#" in link.url}
    return usages
