"""The tree of pages in the sidebar. Members are not in it: each page's outline has those."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import splitext

from msgspec import Struct

from mkdocs_reforge.formats.doxygen.navtree import load_children, read_navtree
from mkdocs_reforge.formats.doxygen.sidebar_rows import nested, told_apart
from mkdocs_reforge.model.navigation import NavEntry, walk
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.reference import Reference

#: In Doxygen's own order.
_INDEXES = (
    *("modules", "topics", "modulemembers", "namespaces", "namespacemembers", "concepts", "annotated"),
    *("classes", "hierarchy", "functions", "dirs", "files", "globals", "examples"),
)
#: More pages than this at the top would push the indexes out of sight.
_MOST_TOP_PAGES = 8
_UNLISTED = {
    "prose": "Pages",
    "group": "Topics",
    "namespace": "Namespaces",
    "class": "Classes",
    "file": "Files",
    "foreign": "Other pages",
}


class Navtree(Struct):
    entries: list[NavEntry]
    problems: list[Problem]


def read_sidebar(names: list[str], texts: list[str]) -> Navtree:
    """The pages of a tree's navtree scripts. The first is the root."""
    scripts, problems = {}, []
    for name, text in zip(names, texts, strict=True):
        try:
            scripts[name] = read_navtree(text)
        except InputError as error:
            problems.append(Problem(name, str(error)))
    entries, flaws = load_children(names[0], scripts) if names[0] in scripts else ([], [])
    damaged = {problem.file for problem in problems}
    problems += [flaw for flaw in flaws if flaw.file not in damaged]
    return Navtree(list(_pages(entries)), problems)


def _pages(entries: list[NavEntry]) -> Iterator[NavEntry]:
    for entry in entries:
        children = list(_pages(entry.children))
        if entry.url and "#" in entry.url and "://" not in entry.url:
            yield from children
        else:
            yield NavEntry(entry.label, entry.url, children)


def sidebar(reference: Reference, navtree: list[NavEntry]) -> list[NavEntry]:
    """The navtree if there is one, else the same from the index pages; and then any page that both miss."""
    entries = list(_unwrapped(navtree, reference)) or list(_unwrapped(_from_indexes(reference), reference))
    entries = list(_published(entries, reference))
    reached = {entry.url for entry in walk(entries)} | {"index.html", "pages.html", "graph_legend.html"}
    listed = {page.kind for url, page in reference.pages.items() if url in reached and url != "index.html"}
    for kind, label in _UNLISTED.items():
        pages = [page for url, page in reference.pages.items() if page.kind == kind and url not in reached]
        children = [
            NavEntry(page.symbol.qualified if page.symbol else page.title, page.url) for page in pages
        ]
        if children and kind not in listed and (kind != "prose" or not entries):
            entries.append(NavEntry(label, None, children))
    return told_apart([nested(entry, reference) for entry in entries], reference)


def _unwrapped(entries: list[NavEntry], reference: Reference) -> Iterator[NavEntry]:
    """Removes the levels that only wrap others: the project, and "Classes" above "Class List"."""
    for entry in entries:
        url = reference.moved.get(entry.url or "", entry.url)
        if url == "index.html" or (
            entry.children and entry.children[0].url == url and url not in reference.alphabets
        ):
            yield from _unwrapped(entry.children, reference)
        else:
            yield entry


def _from_indexes(reference: Reference) -> list[NavEntry]:
    pages = {splitext(url)[0]: page for url, page in reference.pages.items()}
    entries = list(pages["pages"].entries) if "pages" in pages else []
    listed = {entry.url for entry in walk(entries)}
    entries[:0] = [entry for entry in _subpages(reference, "index.html") if entry.url not in listed]
    indexes = [pages[stem] for stem in _INDEXES if stem in pages]
    if indexes and len(entries) > _MOST_TOP_PAGES:
        url = pages["pages"].url if "pages" in pages else None
        entries = [NavEntry(_UNLISTED["prose"], url, entries)]
    return entries + [NavEntry(page.title, page.url, page.entries) for page in indexes]


def _subpages(reference: Reference, parent: str) -> list[NavEntry]:
    """The index of pages leaves out those under the main page."""
    below = defaultdict(list)
    for page in reference.pages.values():
        if page.kind == "prose" and (above := [link.url for link in page.trail if link.url != page.url]):
            below[above[-1]].append(page)

    def entries(url: str) -> list[NavEntry]:
        return [NavEntry(page.title, page.url, entries(page.url)) for page in below.pop(url, [])]

    return entries(parent)


def _published(entries: list[NavEntry], reference: Reference) -> Iterator[NavEntry]:
    for entry in entries:
        children = [] if entry.url in reference.alphabets else list(_published(entry.children, reference))
        url = entry.url or ""
        if url in reference.pages or "://" in url:
            yield NavEntry(entry.label, url, children)
        elif children:
            yield NavEntry(entry.label, None, children)
