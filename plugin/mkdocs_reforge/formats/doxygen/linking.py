"""Joins a tree's page summaries into one reference."""

import re
from collections import Counter, defaultdict
from posixpath import basename, splitext

from mkdocs_reforge.formats.doxygen.identity import SHORT_NAME, identify, listed_pages, path_of
from mkdocs_reforge.formats.doxygen.pages.reader import ALPHABETICAL
from mkdocs_reforge.formats.doxygen.sidebar import sidebar
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import page_of

_SCOPES = ("class", "namespace")
#: For a custom header that has no title, or the same title on every page.
_ALPHABETS = {
    "classes": "Class Index",
    "functions": "Class Members",
    "globals": "File Members",
    "namespacemembers": "Namespace Members",
    "modulemembers": "Module Members",
}
_MACHINERY = ("tree", "doxygen_crawl")


def link_reference(mount: str, title: str, summaries: list[Summary], navtree: list[NavEntry]) -> Reference:
    pages = {summary.url: summary for summary in summaries}
    listed = listed_pages(pages)
    for page in summaries:
        identify(page, listed.get(page.url))
    _qualify_members(pages)
    _pair_member_lists(pages)
    listings = _listings(pages)
    _title_indexes(pages)
    moved, alphabets = _move_pages(pages)
    listings = {url: path for url, path in listings.items() if url in pages}
    projects = Counter(page.project for page in summaries if page.project)
    reference = Reference(
        mount=mount,
        title=title,
        pages=pages,
        symbols=symbols_in(pages),
        navigation=[],
        listings=listings,
        moved=moved,
        alphabets=alphabets,
        project=max(projects, key=projects.__getitem__, default=""),
    )
    reference.navigation = sidebar(reference, navtree)
    return reference


def symbols_in(pages: dict[str, Summary]) -> list[Symbol]:
    return [symbol for page in pages.values() for symbol in (page.symbol, *page.members) if symbol]


def _qualify_members(pages: dict[str, Summary]) -> None:
    """A member's scope is the class or namespace that lists it, wherever it is documented."""
    scopes = {}
    separator = scope_separator(pages)
    for page in pages.values():
        if page.symbol and page.kind in _SCOPES:
            for entry in page.entries:
                scopes[entry.url] = page.symbol.qualified
    for page in pages.values():
        own = page.symbol.qualified if page.symbol and page.kind in _SCOPES else None
        scope = None
        for member in page.members:
            # An enumerator follows its enum, and may have that enum's name before its own.
            is_value = member.kind == "enumerator"
            scope = own or scopes.get(member.url) or (scope if is_value else None)
            if scope and member.kind != "macro" and not member.qualified.startswith(scope + separator):
                member.qualified = separator.join(
                    [scope, *(member.qualified.split("::") if is_value else [member.name])]
                )


def _pair_member_lists(pages: dict[str, Summary]) -> None:
    """With Doxygen's outline panel, a class's page has no link to its list of members."""
    for page in pages.values():
        owner = pages.get(page.companion or "") if page.kind == "index" else None
        if owner and owner.kind == "class" and not owner.companion:
            stem = splitext(basename(page.url))[0]
            if stem.endswith("-members") or SHORT_NAME.fullmatch(stem):
                owner.companion = page.url


def scope_separator(pages: dict[str, Summary]) -> str:
    """Java, C# and Python have a dot."""
    scopes = [page.symbol.qualified for page in pages.values() if page.symbol and page.kind in _SCOPES]
    scopes = [name for name in scopes if "]." not in name]  # An unnamed union of C is `[union].name`.
    return "." if sum("." in name for name in scopes) > sum("::" in name for name in scopes) else "::"


def _listings(pages: dict[str, Summary]) -> dict[str, str]:
    indexed = {url: path for page in pages.values() for url, path in page.listings.items()}
    listings = {}
    for page in (page for page in pages.values() if page.kind == "listing"):
        file = pages.get(page.companion or "")
        paths = [file.symbol.qualified] if file and file.symbol else []
        listings[page.url] = max(*paths, indexed.get(page.url, ""), path_of(page, page.title), key=len)
    return listings


def _title_indexes(pages: dict[str, Summary]) -> None:
    """An alphabetical index has no heading, so its title is the window's, which may not say what it lists."""
    indexes = [
        (page, name)
        for page in pages.values()
        if page.kind == "alphabet" and (name := ALPHABETICAL.fullmatch(page.name))
    ]
    families = defaultdict(set)
    for page, name in indexes:
        families[page.title].add(name[1])
    others = {page.title for page in pages.values() if page.kind != "alphabet"}
    for page, name in indexes:
        if page.title in ("", page.project) or page.title in others or len(families[page.title]) > 1:
            page.title = _ALPHABETS[name[1]]


def _move_pages(pages: dict[str, Summary]) -> tuple[dict[str, str], dict[str, str]]:
    """Takes out the pages that now only forward. Gives where each leads, and the alphabetical indexes."""
    moved = {}
    index = next((page for url, page in pages.items() if re.fullmatch(r"index\.\w+", url.lower())), None)
    main = pages.get(index.companion or "") if index and index.kind == "forward" else index
    if main and main.url != "index.html" and "/" not in main.url and main.kind in ("prose", "foreign"):
        # The main page takes the place of the frames around it.
        moved[main.url] = "index.html"
        pages["index.html"] = pages.pop(main.url)
        main.url = "index.html"

    families: dict[str, str] = {}
    for url, page in sorted(pages.items()):
        if page.kind == "alphabet" and (name := ALPHABETICAL.fullmatch(page.name)):
            if families.setdefault(name[1], url) != url:
                moved[url] = families[name[1]]
        elif page.kind == "forward" and page.companion and page_of(page.companion) != url:
            moved[url] = page.companion
        elif url.rpartition(".")[0] in _MACHINERY and url not in _listed_prose(pages):
            moved[url] = "index.html"
    for url in moved:
        pages.pop(url, None)
    return moved, {url: family for family, url in families.items()}


def _listed_prose(pages: dict[str, Summary]) -> list[str]:
    return pages["pages.html"].targets if "pages.html" in pages else []
