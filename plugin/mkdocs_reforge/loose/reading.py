"""Reads navtree arrays, graphs, diffs and tables that came alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename, splitext

from msgspec import Struct
from msgspec.structs import replace

from mkdocs_reforge.coverage.reading import read_pasted_table
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.diagrams.filtering import pruned_graph
from mkdocs_reforge.diagrams.loose import read_loose_graphs
from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.filtering.exclusions import Exclusions, names_in_url, with_outer
from mkdocs_reforge.formats.doxygen.navtree import read_excerpts, read_navtree, subject_of, symbols_of
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.inputs import Input

_KINDS = {"navtree": "outline", "diff": "changes", "function-table": "coverage"}

Excerpts = dict[str, list[tuple[NavEntry, NavEntry]]]


class FolderItem(Struct):
    """One of a folder's pages."""

    link: Link
    what: str
    file: str


@dataclass
class LooseFiles:
    """Each dictionary is by file name."""

    input: Input
    urls: dict[str, str]
    arrays: dict[str, NavEntry]
    graphs: dict[str, list[Graph]]
    tables: dict[str, Report]
    #: The old and the new entries of each array in a diff.
    excerpts: dict[str, list[tuple[NavEntry, NavEntry]]]
    #: Other inputs that lie under its mount.
    below: list[Link] = field(default_factory=list)

    def symbols(self) -> list[Symbol]:
        return [
            symbol for name, array in self.arrays.items() for _, symbol in symbols_of(array, self.urls[name])
        ]

    def items(self) -> list[FolderItem]:
        return [
            FolderItem(Link(self._title(name), url), _KINDS.get(self.input.files[name].kind, "diagram"), name)
            for name, url in self.urls.items()
            if name in self.arrays or name in self.graphs or name in self.tables
        ]

    def _title(self, name: str) -> str:
        if name in self.arrays:
            return subject_of(self.arrays[name], "", name).qualified
        subjects = [graph.subject.label for graph in self.graphs.get(name, []) if graph.subject]
        subjects += (
            [symbol.name for symbol in self.tables[name].symbols if symbol.kind == "file"]
            if name in self.tables
            else []
        )
        return (len(set(subjects)) == 1 and basename(subjects[0] or "")) or splitext(name)[0]


def read_loose(build: Build, input: Input, below: list[Link]) -> LooseFiles:
    files = input.files.values()
    urls = _urls(list(input.files)) if below or len(files) > 1 else dict.fromkeys(input.files, "index.html")
    arrays = build.read(
        {file.name: Call(read_navtree, text_of(file)) for file in files if file.kind == "navtree"}
    )
    tables = {
        file.name: read_pasted_table(build, input, file, urls[file.name])
        for file in files
        if file.kind == "function-table" and not input.filter.excludes_file(file.name)
    }
    graphs = read_loose_graphs(build, input)
    diffs = (file for file in files if file.kind == "diff" and file.name in graphs)
    excerpts = build.read({file.name: Call(read_excerpts, text_of(file)) for file in diffs})
    loose = LooseFiles(input, urls, arrays, graphs, tables, excerpts, below)
    if input.filter.has_patterns:
        loose.arrays, loose.graphs, loose.excerpts = filter_loose(input.filter, arrays, graphs, excerpts)
    return loose


def _urls(names: list[str]) -> dict[str, str]:
    urls: dict[str, str] = {}
    taken = {"index"}
    for name in names:
        stem = re.sub(r"[^\w.-]+", "-", splitext(name)[0])
        stem = f"{stem}-{len(urls)}" if stem.lower() in taken else stem
        taken.add(stem.lower())
        urls[name] = f"{stem}.html"
    return urls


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
