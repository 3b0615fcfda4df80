"""Reads navtree arrays, graphs, diffs and tables that came alone."""

import re
from dataclasses import dataclass, field
from posixpath import basename, splitext

from msgspec import Struct

from mkdocs_reforge.coverage.reading import read_pasted_table
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.diagrams.loose import read_loose_graphs
from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.navtree import read_navtree
from mkdocs_reforge.formats.doxygen.navtree_symbols import read_excerpts, subject_of, symbols_of
from mkdocs_reforge.loose.filtering import filter_loose
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.sources.inputs import Input

_KINDS = {"navtree": "outline", "diff": "changes", "function-table": "coverage"}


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
