"""What a tree's pages say about its files, classes and groups, which its maps leave out."""

import posixpath
import re
from collections import defaultdict

from msgspec import Struct

from mkdocs_reforge.model.graphs import Alias, Figure, GraphKind, Relations
from mkdocs_reforge.model.navigation import Link, NavEntry, walk
from mkdocs_reforge.model.reference import Reference, Summary

RELATION_PAGE = re.compile(r"(?:^|/)dir_([0-9]{6})_([0-9]{6})\.")


class GraphHints(Struct):
    """A file is known by the URL of its page, or of its listing if it has no other."""

    #: The path or qualified name of what each URL documents.
    names: dict[str, str] = {}
    #: The page of each listing's file.
    files: dict[str, str] = {}
    includes: dict[str, list[Link]] = {}
    #: Classes go by name, since a template and its instances share one page.
    bases: dict[str, list[str]] = {}
    class_urls: dict[str, str | None] = {}
    #: The name that the hierarchy has for each page's own class.
    class_names: dict[str, str] = {}
    #: By name, the aliases in the listings that have only one meaning.
    aliases: dict[str, Alias] = {}
    subgroups: dict[str, list[str]] = {}
    #: The directory that each relation page starts from, by the number in the page's name.
    directories: dict[str, str] = {}

    def file(self, url: str | None) -> str | None:
        return self.files.get(url, url) if url else None


def has_include_lists(reference: Reference) -> bool:
    return any(_relations(page).includes for page in reference.pages.values() if page.kind == "file")


def listings_to_read(reference: Reference) -> list[str]:
    """The listings whose includes no page lists: those of undocumented files, or else all of them."""
    has_lists, files = has_include_lists(reference), _files(reference)
    return [url for url in reference.listings if not has_lists or url not in files]


def gather_hints(reference: Reference, listed_includes: dict[str, list[Link]]) -> GraphHints:
    hints = GraphHints(files=_files(reference))
    hints.names = {url: path for url, path in reference.listings.items() if url not in hints.files}
    for page in reference.pages.values():
        if page.symbol:
            hints.names[page.url] = page.symbol.qualified
        if page.kind == "group":
            hints.subgroups[page.url] = [entry.url for entry in page.entries if entry.url]
        if (relation := RELATION_PAGE.search(page.url)) and page.trail and page.trail[-1].url:
            hints.directories[relation[1]] = page.trail[-1].url
    _gather_includes(hints, reference, listed_includes)
    _gather_bases(hints, reference)
    return hints


def kind_by_order(page: Summary, figure: Figure, hints: GraphHints) -> GraphKind:
    """For an SVG with a short name that cannot be read. A page has its two kinds in a fixed order."""
    is_first = figure == page.figures[0]
    if page.kind == "file":
        return "include" if is_first and hints.includes.get(page.url) else "included-by"
    name = hints.class_names.get(page.url)
    has_relatives = name in hints.bases or any(name in bases for bases in hints.bases.values())
    return "inheritance" if is_first and has_relatives else "collaboration"


def _relations(page: Summary) -> Relations:
    return page.relations or Relations()


def _files(reference: Reference) -> dict[str, str]:
    pairs = ((url, re.sub(r"[_-]source(?=\.\w+$)", "", url)) for url in reference.listings)
    return {url: page for url, page in pairs if page != url and page in reference.pages}


def _gather_includes(hints: GraphHints, reference: Reference, listed: dict[str, list[Link]]) -> None:
    undocumented = defaultdict(list)
    for url, path in reference.listings.items():
        if url not in hints.files:
            undocumented[posixpath.basename(path)].append(Link(f"/{path}", url))

    def target(include: Link, includer: str) -> str | None:
        """Doxygen links no include of an undocumented file, though its graphs lead to the listing."""
        if include.url:
            return hints.file(include.url)
        if not (namesakes := undocumented.get(posixpath.basename(include.label))):
            return None
        beside = posixpath.normpath(
            f"/{posixpath.dirname(hints.names.get(includer, '')) or '.'}/{include.label}"
        )
        found = [file for file in namesakes if file.label == beside] or [
            file
            for file in namesakes
            if file.label.endswith(f"/{include.label}") or file.label.count("/") == 1
        ]
        return found[0].url if len(found) == 1 else None

    lists = {url: _relations(page).includes for url, page in reference.pages.items() if page.kind == "file"}
    lists |= {hints.files.get(url, url): includes for url, includes in listed.items()}
    for url, includes in lists.items():
        hints.includes[url] = [Link(include.label, target(include, url)) for include in includes]


def _gather_bases(hints: GraphHints, reference: Reference) -> None:
    rows: list[NavEntry] = []
    for url, page in reference.pages.items():
        if url.startswith("hierarchy") and posixpath.splitext(url)[0] == "hierarchy":
            rows += walk(page.entries)
    spellings = defaultdict(list)
    for row in rows:
        if row.label not in hints.class_urls:
            hints.class_urls[row.label] = row.url
            spellings[row.url].append(row.label)
        for child in row.children:
            _add_base(hints, child.label, row.label)
    for page in reference.pages.values():
        if page.kind == "class" or page.url in spellings:
            name = hints.class_names[page.url] = _own_name(page, spellings.get(page.url, []))
            hints.class_urls[name] = page.url
            if _relations(page).bases:  # Unlike the hierarchy, they are in the order of the declaration.
                hints.bases[name] = []
            for base in _relations(page).bases:
                hints.class_urls.setdefault(base.label, base.url)
                _add_base(hints, name, base.label)


def _add_base(hints: GraphHints, derived: str, base: str) -> None:
    if base not in (bases := hints.bases.setdefault(derived, [])):
        bases.append(base)


def _own_name(page: Summary, spellings: list[str]) -> str:
    """Of a template and its instances, the title has only the template's spelling."""
    titled = [name for name in spellings if name in page.title]
    if titled or len(spellings) == 1:
        return max(titled or spellings, key=len)
    return page.symbol.qualified if page.symbol else page.title
