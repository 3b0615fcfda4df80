"""Compares the files, includes and base classes of two trees."""

import re
from collections.abc import Callable, Iterator
from posixpath import basename

from mkdocs_reforge.changes.declarations import spelling
from mkdocs_reforge.changes.pairing import PathPairs
from mkdocs_reforge.changes.records import HARMLESS, SymbolChange, breaking
from mkdocs_reforge.changes.symbols import pair_symbols
from mkdocs_reforge.diagrams.hints import GraphHints, has_include_lists, listings_to_read
from mkdocs_reforge.diagrams.neighbours import bases_of
from mkdocs_reforge.model.graphs import Change, Edge, EdgeKind, Graph, Node
from mkdocs_reforge.model.navigation import Link, walk
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import Symbol, is_source_file

#: Doxygens differ in whether a file of prose gets a page.
_PROSE = (".dox", ".doxy", ".doc", ".md", ".markdown", ".txt")
_SCOPE = re.compile(r"\w*(?:::|\.)")


class Structure:
    """One version. A file is identified by the URL of its page, or else of its listing."""

    def __init__(
        self, reference: Reference, hints: GraphHints, graphs: list[Graph], untouched: set[str]
    ) -> None:
        #: The classes whose code is the same in the other version.
        self.untouched = untouched
        self.pages = pages = reference.pages
        listed = {url: path for url, path in reference.listings.items() if url not in hints.files}
        documented = {url: page.symbol for url, page in pages.items() if page.symbol and page.kind == "file"}
        files = {url: Symbol(basename(path), path, "file", url) for url, path in listed.items()} | documented
        self.files = {url: file for url, file in files.items() if not file.name.lower().endswith(_PROSE)}
        #: The files whose includes were read from their text, and so may be under an `#if`.
        self.literal = {hints.files.get(url, url) for url in listings_to_read(reference)}
        has_lists = has_include_lists(reference)
        self.includes = dict(_drawn_includes(graphs, hints)) | {
            url: links for url, links in hints.includes.items() if has_lists or url in self.literal
        }
        self.classes = {
            url: page.symbol for url, page in pages.items() if page.symbol and page.kind == "class"
        }
        self.bases = bases_of(hints)
        self._listed_kinds = {is_source_file(path) for path in reference.listings.values()}
        rows = [row for page in pages.values() if page.kind == "index" for row in walk(page.entries)]
        self.has_indexes = bool(rows)
        self._unread = {basename(row.label) for row in rows if row.url and row.url not in pages}

    def rules_out(self, file: Symbol, other: "Structure") -> bool:
        """An undocumented file is there only if its text is, which options decide for each kind of file."""
        is_shown = other.pages[file.url].kind == "file" or is_source_file(file.name) in self._listed_kinds
        return self.has_indexes and is_shown and file.name not in self._unread


def _drawn_includes(graphs: list[Graph], hints: GraphHints) -> Iterator[tuple[str, list[Link]]]:
    for graph in graphs:
        root = graph.subject
        if graph.kind == "include" and graph.whole and root and root.url and not root.truncated:
            targets = {edge.target for edge in graph.edges if edge.source == root.id}
            yield root.url, [Link(n.label or "", hints.file(n.url)) for n in graph.nodes if n.id in targets]


class _Merger:
    """Makes one graph of two versions. What they share is known by its new URL."""

    def __init__(self, old: dict[str, Symbol], new: dict[str, Symbol], pairs: dict[str, str]) -> None:
        self.nodes = {url: Node(url, symbol.qualified, url) for url, symbol in new.items()}
        self.old_ids = {url: f"-{url}" for url in old} | pairs
        self.nodes |= {f"-{url}": Node(f"-{url}", old[url].qualified) for url in old if url not in pairs}
        self.edges: dict[tuple[str, str], Edge] = {}

    def join(
        self,
        source: str,
        old: list[Link],
        new: list[Link],
        same: Callable[[Link, Link], bool],
        proves: tuple[bool, bool],
        kind: EdgeKind = "plain",
    ) -> None:
        """`proves` says whether a link counts as a change if only the old, or only the new version has it."""
        old = [Link(link.label, self.old_ids.get(link.url or "")) for link in old]
        new = [Link(link.label, link.url if link.url in self.nodes else None) for link in new]
        for link in new:
            is_added = proves[1] and not any(same(other, link) for other in old)
            self._add(source, link, kind, "added" if is_added else None)
        for link in old:
            if not any(same(link, other) for other in new):
                self._add(source, link, kind, "removed" if proves[0] else None)

    def _add(self, source: str, link: Link, kind: EdgeKind, change: Change | None) -> None:
        is_instance = kind == "inherits" and "<" in link.label
        target = link.url if link.url and not is_instance else f"={link.label}"
        url = self.nodes[link.url].url if link.url else None
        self.nodes.setdefault(target, Node(target, link.label, url))
        self.edges.setdefault((source, target), Edge(source, target, kind=kind, change=change))


def compare_files(
    old: Structure, new: Structure, is_public: Callable[[str], bool]
) -> tuple[list[SymbolChange], Graph]:
    """The files that were added, removed or moved, and the includes of both versions."""
    paths = PathPairs(*({url: file.qualified for url, file in side.files.items()} for side in (old, new)))
    merger = _Merger(old.files, new.files, paths.pairs)
    changes = []
    for url, file in old.files.items():
        is_header = is_public(file.qualified)
        verdict = (
            breaking("Code that includes it by its old path no longer compiles.") if is_header else HARMLESS
        )
        if twin := paths.pairs.get(url):
            if paths.has_moved(url):
                changes.append(SymbolChange(file, new.files[twin], ("path",), verdict, is_public=is_header))
            known = url in old.includes and twin in new.includes
            surplus = (url in old.literal) - (twin in new.literal)
            proves = (known and surplus <= 0, known and surplus >= 0)
            merger.join(twin, old.includes.get(url, []), new.includes.get(twin, []), _same_file, proves)
        elif file.name not in paths.unclear and new.rules_out(file, old):
            changes.append(SymbolChange(file, None, (), verdict, is_public=is_header))
            merger.nodes[f"-{url}"].change = "removed"
            merger.join(f"-{url}", old.includes.get(url, []), [], _same_file, (True, True))
    for url in sorted(new.files.keys() - paths.pairs.values()):
        is_added = new.files[url].name not in paths.unclear and old.rules_out(new.files[url], new)
        if is_added:
            changes.append(SymbolChange(None, new.files[url], is_public=is_public(new.files[url].qualified)))
            merger.nodes[url].change = "added"
        merger.join(url, [], new.includes.get(url, []), _same_file, (is_added, is_added))
    return changes, Graph("includes", "include", list(merger.nodes.values()), list(merger.edges.values()))


def compare_bases(old: Structure, new: Structure, symbols: list[SymbolChange]) -> Graph:
    """`symbols` says which classes are known to have been added or removed."""
    found = pair_symbols([*old.classes.values()], [*new.classes.values()])
    pairs = {before.url: after.url for before, after in found.pairs}
    merger = _Merger(old.classes, new.classes, pairs)
    for url, twin in pairs.items():
        known = old.has_indexes == new.has_indexes and not (url in old.untouched and twin in new.untouched)
        before, after = old.bases.get(url, []), new.bases.get(twin, [])
        merger.join(twin, before, after, _same_class, (known, known), "inherits")
    for change in (change for change in symbols if not change.aspects):
        side = new if change.new else old
        for url in (s.url for s in (change.symbol, *change.inside) if s.url in side.classes):
            source, bases = url if change.new else f"-{url}", side.bases.get(url, [])
            if source in merger.nodes:
                merger.nodes[source].change = "added" if change.new else "removed"
                before, after = ([], bases) if change.new else (bases, [])
                merger.join(source, before, after, _same_class, (True, True), "inherits")
    return Graph("bases", "inheritance", list(merger.nodes.values()), list(merger.edges.values()))


def _same_file(old: Link, new: Link) -> bool:
    """Whether an include is linked depends on the options too."""
    if old.label == new.label or (old.url and new.url):
        return old.label == new.label or old.url == new.url
    shorter, longer = sorted((f"/{old.label}", f"/{new.label}"), key=len)
    return bool(old.url or new.url) and longer.endswith(shorter)


def _same_class(old: Link, new: Link) -> bool:
    alike = _SCOPE.sub("", spelling(old.label)) == _SCOPE.sub("", spelling(new.label))
    return alike and (old.url == new.url or not old.url or not new.url)
