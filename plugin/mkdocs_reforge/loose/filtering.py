"""Applies a source's `include` and `exclude` patterns to navtree arrays and graphs that have no tree."""

from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.diagrams.filtering import pruned_graph
from mkdocs_reforge.formats.doxygen.filtering.exclusions import Exclusions, names_in_url, with_outer
from mkdocs_reforge.formats.doxygen.navtree_symbols import symbols_of
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.sources.filters import Filter

Excerpts = dict[str, list[tuple[NavEntry, NavEntry]]]


def filter_loose(
    patterns: Filter, arrays: dict[str, NavEntry], graphs: dict[str, list[Graph]], excerpts: Excerpts
) -> tuple[dict[str, NavEntry], dict[str, list[Graph]], Excerpts]:
    """Each dictionary is by file name. A file of which nothing stays is left out."""
    kept_arrays = {name: kept for name, array in arrays.items() if (kept := _array(patterns, name, array))}
    kept_excerpts = {name: list(_excerpts(patterns, name, pairs)) for name, pairs in excerpts.items()}
    found = {name: list(_graphs(patterns, name, of_file)) for name, of_file in graphs.items()}
    kept_graphs = {name: kept for name, kept in found.items() if kept or kept_excerpts.get(name)}
    return kept_arrays, kept_graphs, kept_excerpts


def _array(patterns: Filter, file: str, array: NavEntry) -> NavEntry | None:
    names = {id(entry): symbol.qualified for entry, symbol in symbols_of(array, "")}

    def kept(entry: NavEntry, own: list[str]) -> NavEntry | None:
        is_included, is_excluded = patterns.includes(*own), patterns.excludes(*own)
        found = (
            kept(child, [*own, *with_outer(names[id(child)]), *names_in_url(child.url or "")])
            for child in entry.children
        )
        children = list(filter(None, found))
        return replace(entry, children=children) if (is_included or children) and not is_excluded else None

    return kept(array, [file, *names_in_url(f"{array.label.removesuffix('_dup')}.html")])


def _excerpts(
    patterns: Filter, file: str, pairs: list[tuple[NavEntry, NavEntry]]
) -> Iterator[tuple[NavEntry, NavEntry]]:
    for old, new in pairs:
        before, after = _array(patterns, file, old), _array(patterns, file, new)
        if before or after:
            yield before or replace(old, children=[]), after or replace(new, children=[])


def _graphs(patterns: Filter, file: str, graphs: list[Graph]) -> Iterator[Graph]:
    """A graph stays or goes with its subject. In a diff, its old and its new state do so together."""
    hides = Exclusions(patterns).hides
    size = 2 if graphs and graphs[0].side else 1
    for start in range(0, len(graphs), size):
        states = graphs[start : start + size]
        subjects = [graph.subject.label or "" for graph in states if graph.subject]
        names = [name for subject in subjects for name in with_outer(subject)]
        if patterns.keeps(file, *names):
            yield from (pruned_graph(graph, hides) for graph in states)
