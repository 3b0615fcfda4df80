"""Applies a source's `include` and `exclude` patterns to a tree, before anything else uses it."""

from collections import defaultdict
from posixpath import splitext

from msgspec.structs import replace

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.filtering.declarations import Declarations, scan_header
from mkdocs_reforge.formats.doxygen.filtering.exclusions import Exclusions
from mkdocs_reforge.formats.doxygen.filtering.pruning import (
    PageScope,
    listed_on,
    listing_without_links,
    pruned,
)
from mkdocs_reforge.formats.doxygen.filtering.selection import kept_urls
from mkdocs_reforge.formats.doxygen.linking import scope_separator, symbols_in
from mkdocs_reforge.formats.doxygen.pages.reader import DIRECTORY_RELATION
from mkdocs_reforge.formats.doxygen.sidebar import sidebar
from mkdocs_reforge.formats.doxygen.summaries import summarise
from mkdocs_reforge.formats.results import Filtering, Tree
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol, is_source_file
from mkdocs_reforge.model.urls import page_of


def filter_tree(build: Build, whole: Tree, navtree: list[NavEntry]) -> Tree:
    """A tree whose pages, symbols and sidebar have nothing that the patterns leave out."""
    reference = whole.reference
    kept = kept_urls(reference, _declarations(build, whole), whole.input.filter)
    exclusions = Exclusions(whole.input.filter)
    exclusions.add_tree(reference, kept)
    scopes = _scopes(reference)
    listed = build.read(
        {url: Call(listed_on, result_of(whole.pages[url]), scope) for url, scope in scopes.items()}
    )
    for name, files in _undocumented(reference, listed).items():
        exclusions.add_undocumented(name, files)

    filtering = Filtering(whole, exclusions.hides, exclusions.without_hidden)
    calls = {}
    left_out = reference.pages.keys() - kept
    absent = {url: sorted(left_out.intersection(page.targets)) for url, page in reference.pages.items()}
    for url in (url for url in listed if url in kept):
        hidden = list(filter(exclusions.hides, listed[url]))
        calls[url] = Call(pruned, result_of(whole.pages[url]), scopes[url], hidden, absent[url]).uncached()
        filtering.hides_unlinked |= any(not link.url for link in hidden)
        if hidden:
            filtering.changed.add(url)
    summaries = build.read({url: Call(summarise, result_of(page)) for url, page in calls.items()})
    calls |= {
        url: Call(listing_without_links, result_of(whole.pages[url]), absent[url]).uncached()
        for url in reference.listings
        if absent[url]
    }
    pages = {
        url: _summary(page, summaries[url], kept, exclusions) if url in scopes else page
        for url, page in reference.pages.items()
        if url in kept and (url not in scopes or (url in summaries and not _is_emptied(summaries[url])))
    }
    excluded = reference.pages.keys() - pages.keys()
    filtered = replace(
        reference,
        pages=pages,
        symbols=symbols_in(pages),
        listings={url: path for url, path in reference.listings.items() if url in pages},
        moved={url: to for url, to in reference.moved.items() if page_of(to) not in excluded},
        excluded=excluded,
    )
    filtered.navigation = sidebar(filtered, exclusions.without_hidden(navtree))
    return Tree(whole.input, filtered, {url: calls.get(url) or whole.pages[url] for url in pages}, filtering)


def _declarations(build: Build, tree: Tree) -> Declarations:
    pages = tree.reference.pages
    has_related = any("related" in symbol.qualifiers for symbol in tree.reference.symbols)
    calls = {
        url: Call(scan_header, result_of(tree.listing(url)), url)
        for url, path in tree.reference.listings.items()
        if not is_source_file(path) and (has_related or pages[url].companion not in pages)
    }
    return Declarations(tree.reference, build.read(calls))


def _scopes(reference: Reference) -> dict[str, PageScope]:
    """For each page that may list something."""
    separator = scope_separator(reference.pages)
    endings = {"class": separator, "namespace": separator, "directory": "/"}
    prefixes: dict[str | None, str] = {}
    for url, page in reference.pages.items():
        if page.symbol and page.kind in endings:
            prefixes[url] = prefixes[page.companion] = page.symbol.qualified + endings[page.kind]
    return {
        url: PageScope(page.kind, prefixes.get(url, ""))
        for url, page in reference.pages.items()
        if page.kind not in ("listing", "alphabet", "foreign")
    }


def _undocumented(reference: Reference, listed: dict[str, list[Link]]) -> dict[str, set[str]]:
    """The names that the class list has without a link, and the files whose pages list each."""
    indexes = (links for url, links in listed.items() if splitext(url)[0] == "annotated")
    files: dict[str, set[str]] = defaultdict(set)
    files |= {link.label: set() for links in indexes for link in links if not link.url}
    for url, links in listed.items():
        if (page := reference.pages[url]).symbol and page.kind == "file":
            for link in (link for link in links if link.label in files):
                files[link.label].add(page.symbol.qualified)
    return files


def _summary(page: Summary, pruned: Summary, kept: set[str], exclusions: Exclusions) -> Summary:
    """The pruned page's summary, with the names that the link step gave to the whole page."""

    def placed(symbol: Symbol) -> Symbol:
        place = symbol.defined
        is_hidden = place and exclusions.hides(Link(place.file, page_of(place.url or "")))
        return replace(symbol, defined=None) if is_hidden else symbol

    return replace(
        pruned,
        url=page.url,
        kind=page.kind,
        symbol=page.symbol and placed(page.symbol),
        members=[placed(member) for member in page.members if member.url in kept],
    )


def _is_emptied(page: Summary) -> bool:
    """Whether it listed the includes between two directories, and none is left."""
    return bool(DIRECTORY_RELATION.search(page.url)) and set(page.targets) <= {
        link.url for link in page.trail
    }
