"""Files that came without their tree: each gets a page, and a folder of them a list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename, splitext

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.changes.pages import plan_changes
from mkdocs_reforge.build.changes.states import compare_diff
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report, plan_function_table, read_function_table
from mkdocs_reforge.build.diagrams import plan_loose_graph, read_loose_graphs
from mkdocs_reforge.build.loose_filtering import filter_loose
from mkdocs_reforge.build.outputs import Output, PageOutput
from mkdocs_reforge.doxygen.listed import read_excerpts
from mkdocs_reforge.doxygen.navtree import read_navtree
from mkdocs_reforge.doxygen.outlines import subject_of, symbols_of
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.render.loose import Item, render_folder, render_navtree
from mkdocs_reforge.sources.parts import Part

_KINDS = {"navtree": "outline", "diff": "changes", "function-table": "coverage"}


@dataclass
class Loose:
    """Each dictionary is by file name."""

    part: Part
    urls: dict[str, str]
    arrays: dict[str, NavEntry]
    graphs: dict[str, list[Graph]]
    tables: dict[str, Report]
    #: The old and the new entries of each array in a diff.
    excerpts: dict[str, list[tuple[NavEntry, NavEntry]]]
    #: Other parts that lie under its mount.
    below: list[Link] = field(default_factory=list)
    #: Pages of our own making, for the sidebar.
    extra_pages: list[Link] = field(default_factory=list)

    def symbols(self) -> list[Symbol]:
        return [
            symbol for name, array in self.arrays.items() for _, symbol in symbols_of(array, self.urls[name])
        ]

    def items(self) -> list[Item]:
        return [
            Item(Link(self._title(name), url), _KINDS.get(self.part.files[name].kind, "diagram"), name)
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


def read_loose(build: Build, part: Part, below: list[Link]) -> Loose:
    files = part.files.values()
    urls = _urls(list(part.files)) if below or len(files) > 1 else dict.fromkeys(part.files, "index.html")
    arrays = build.read({file.name: Call(read_navtree, file) for file in files if file.kind == "navtree"})
    tables = {
        file.name: read_function_table(build, part, file, urls[file.name])
        for file in files
        if file.kind == "function-table" and not part.filter.excludes(file.name)
    }
    graphs = read_loose_graphs(build, part)
    diffs = (file for file in files if file.kind == "diff" and file.name in graphs)
    excerpts = build.read({file.name: Call(read_excerpts, file) for file in diffs})
    loose = Loose(part, urls, arrays, graphs, tables, excerpts, below)
    if part.filter.has_patterns:
        loose.arrays, loose.graphs, loose.excerpts = filter_loose(part.filter, arrays, graphs, excerpts)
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


def plan_loose(build: Build, loose: Loose) -> Iterator[Output]:
    mount = loose.part.mount
    scripts = {array.label: loose.urls[name] for name, array in loose.arrays.items()}
    for name, array in loose.arrays.items():
        url = loose.urls[name]
        found = list(symbols_of(array, url))
        pages = {symbol.url: scripts[entry.script] for entry, symbol in found if entry.script in scripts}
        arguments = (url, subject_of(array, url, name), [symbol for _, symbol in found], pages)
        yield PageOutput(join(mount, url), Call(render_navtree, build.templates, *arguments))
    for name, graphs in loose.graphs.items():
        if excerpts := loose.excerpts.get(name):
            changes = compare_diff(excerpts, graphs)
            yield from plan_changes(build, changes, mount, loose.urls[name], has_page=lambda _: False)
        else:
            yield from plan_loose_graph(build, graphs, join(mount, loose.urls[name]))
    for name, report in loose.tables.items():
        yield from plan_function_table(build, report, join(mount, loose.urls[name]))
    items = loose.items() + [Item(link, "folder", "") for link in loose.below]
    if all(item.link.url != "index.html" for item in items):
        yield PageOutput(
            join(mount, "index.html"), Call(render_folder, build.templates, loose.part.title, items)
        )
