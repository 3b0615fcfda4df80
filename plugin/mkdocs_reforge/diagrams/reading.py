"""A graph for each figure of a tree, from the best file that is left of it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mkdocs_reforge.diagrams.hints import GraphHints, gather_hints, kind_by_order, listings_to_read
from mkdocs_reforge.diagrams.recovery.recover import recover
from mkdocs_reforge.engine.calls import Call, result_of, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.graphs.conventions import stem
from mkdocs_reforge.formats.doxygen.graphs.dot import read_dot
from mkdocs_reforge.formats.doxygen.graphs.maps import read_maps, with_ids
from mkdocs_reforge.formats.doxygen.graphs.svg import read_svg
from mkdocs_reforge.formats.doxygen.graphs.usage import read_aliases, read_usage
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.graphs import (
    CALL_GRAPHS,
    Alias,
    Figure,
    Graph,
    ImageMap,
    IncludeLine,
    MappedGraph,
    Usage,
)
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import is_source_file
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.names.parser import split_scope
from mkdocs_reforge.sources.files import InputFile


@dataclass
class _FigureSource:
    figure: Figure
    #: The page or member that it is about.
    subject: str


def read_hints(tree: Tree) -> GraphHints:
    listed = include_lines(tree, listings_to_read(tree.reference))
    links = {url: [Link(line.name, line.url) for line in lines] for url, lines in listed.items()}
    return gather_hints(tree.reference, links)


def include_lines(tree: Tree, urls: Iterable[str]) -> dict[str, list[IncludeLine]]:
    """The `#include` lines of each of these listings."""
    whole = tree.filtering.whole if tree.filtering else tree
    listed = {url: whole.reference.pages[url].include_lines for url in urls}
    if not tree.filtering:
        return listed
    hides = tree.filtering.hides
    return {url: [n for n in lines if not hides(Link(n.name, n.url))] for url, lines in listed.items()}


def read_figures(build: Build, tree: Tree, hints: GraphHints) -> dict[str, Graph]:
    """Returns the graphs by name, in page order. If a file cannot be read, the next best one is used."""
    sources = _sources(tree)
    files = _files(tree, sources, "dot", ".dot")
    graphs = build.read(
        {name: Call(read_dot, text_of(file), name, sources[name].figure.kind) for name, file in files}
    )
    files = _files(tree, _without(sources, graphs), "svg", "_org.svg", ".svg")
    graphs |= build.read(
        {
            name: Call(read_svg, text_of(file), name, sources[name].figure.kind, file.name)
            for name, file in files
        }
    )
    for name, graph in graphs.items():
        _link_root(graph, sources[name].subject)
    whole = tree.filtering.whole if tree.filtering else tree
    hints = read_hints(whole) if tree.filtering else hints
    graphs |= _recover(build, whole, hints, _without(sources, graphs))
    return {name: graphs[name] for name in sources if name in graphs}


def _sources(tree: Tree) -> dict[str, _FigureSource]:
    sources: dict[str, _FigureSource] = {}
    for url, page in tree.reference.pages.items():
        for figure in page.figures:
            name = stem(figure.picture)
            # A function is on its file's page too, but graphs link to the page that its picture is named for.
            if name not in sources or name.startswith(f"{stem(url)}_{figure.anchor}"):
                sources[name] = _FigureSource(figure, f"{url}#{figure.anchor}" if figure.anchor else url)
    return sources


def _without(sources: dict[str, _FigureSource], graphs: dict[str, Graph]) -> dict[str, _FigureSource]:
    return {name: source for name, source in sources.items() if name not in graphs}


def _files(
    tree: Tree, sources: dict[str, _FigureSource], kind: str, *endings: str
) -> Iterator[tuple[str, InputFile]]:
    """For each figure, the first such file beside its picture."""
    for name, source in sources.items():
        base = posixpath.splitext(source.figure.picture)[0]
        files = (
            tree.input.files.get(base + spelt) for ending in endings for spelt in (ending, ending.upper())
        )
        if file := next((file for file in files if file and file.kind == kind), None):
            yield name, file


def _link_root(graph: Graph, subject: str) -> None:
    if graph.kind == "directory":
        graph.root = next((node.id for node in graph.nodes if node.url == subject), None)
    elif root := graph.subject:
        root.url = subject


def _recover(
    build: Build, tree: Tree, hints: GraphHints, sources: dict[str, _FigureSource]
) -> dict[str, Graph]:
    read = build.read(
        {name: Call(read_maps, text_of(file)) for name, file in _files(tree, sources, "map", ".map")}
    )
    members = {symbol.url: symbol.qualified for symbol in tree.reference.symbols} if sources else {}
    outlines = []
    for name, source in sources.items():
        figure, subject = source.figure, Link(members.get(source.subject, ""), source.subject)
        found = with_ids(figure.map, read[name][0] if name in read else None)
        if found or not figure.by_dot:
            kind = figure.kind or kind_by_order(tree.reference.pages[page_of(source.subject)], figure, hints)
            outlines.append(MappedGraph(name, kind, found or ImageMap("", []), subject, figure.by_dot))
    if not outlines:
        return {}
    urls = {
        url
        for outline in outlines
        if outline.kind in CALL_GRAPHS or outline.kind == "collaboration"
        for url in (sources[outline.name].subject, *(box.url for box in outline.map.boxes))
        if url
    }
    hints.names |= {url: members[url] for url in sorted(urls) if url in members}
    # An attribute's type may be a typedef that is not linked, in the namespace of its class.
    users = (sources[outline.name].subject for outline in outlines if outline.kind == "collaboration")
    scopes = {split_scope(hints.names.get(url, ""))[0].rstrip(":") for url in users}
    urls |= {s.url for s in tree.reference.symbols if s.kind == "namespace" and s.qualified in scopes}
    if scopes:
        hints.aliases = _read_aliases(build, tree)
    recovered = build.read(
        {
            tree.input.title: Call(recover, outlines, hints, _read_usages(build, tree, urls)).with_time_limit(
                None
            )
        }
    )
    return {graph.name: graph for graphs in recovered.values() for graph in graphs}


def _read_aliases(build: Build, tree: Tree) -> dict[str, Alias]:
    """An alias's scope is not read, so a name that has several meanings is left out."""
    headers = (url for url, path in tree.reference.listings.items() if not is_source_file(path))
    meanings = defaultdict(set)
    for found in build.read(
        {url: Call(read_aliases, result_of(tree.listing(url))) for url in headers}
    ).values():
        for name, alias in found:
            meanings[name].add(alias)
    return {name: found.pop() for name, found in sorted(meanings.items()) if len(found) == 1}


def _read_usages(build: Build, tree: Tree, urls: set[str]) -> list[Usage]:
    """Reads the pages of these URLs, and the pages of the typedefs that their attributes use."""
    pages = tree.reference.pages
    usages: list[Usage] = []
    seen: set[str] = set()
    while new := sorted({page_of(url) for url in urls if page_of(url) in pages} - seen):
        seen.update(new)
        usages += build.read(
            {url: Call(read_usage, text_of(tree.input.files[pages[url].name]), url) for url in new}
        ).values()
        types = (
            found for usage in usages for _, found in (*usage.attributes.values(), *usage.typedefs.values())
        )
        urls = {link.url for found in types for link in found if link.url and "#" in link.url}
    return usages
