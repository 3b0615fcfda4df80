"""The words that changed, in descriptions and on pages of prose."""

import re
from posixpath import basename, splitext

from mkdocs_reforge.changes.pairing import Pairing
from mkdocs_reforge.changes.records import PageChange, SymbolChange
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.identity import SHORT_NAME
from mkdocs_reforge.formats.doxygen.text import passages
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.urls import page_of

#: Doxygen collects these from descriptions, which are compared where they stand.
_COLLECTED = {"todo", "bug", "test", "deprecated", "citelist", "graph_legend", "inherits", "search"}


def add_descriptions(build: Build, old: Tree, new: Tree, changes: list[SymbolChange]) -> None:
    reworded = [(c, c.old, c.new) for c in changes if c.old and c.new and "documentation" in c.aspects]
    before = _texts(build, old, {page_of(symbol.url) for _, symbol, _ in reworded})
    after = _texts(build, new, {page_of(symbol.url) for _, _, symbol in reworded})
    for change, one, other in reworded:
        change.words = before.get(one.url, one.brief), after.get(other.url, other.brief)


def compare_prose(build: Build, old: Tree, new: Tree) -> list[PageChange]:
    found = Pairing(_prose_pages(old), _prose_pages(new))
    found.take(lambda page: page.url == "index.html" or page.title)
    found.take(lambda page: id(page) if SHORT_NAME.fullmatch(_stem(page)) else _stem(page))
    before, after = (_texts(build, tree, {page.url for page in _prose_pages(tree)}) for tree in (old, new))
    changes = [
        PageChange(b.title, b.url, before.get(a.url, ""), after.get(b.url, "")) for a, b in found.pairs
    ]
    changes = [each for each in changes if each.old != each.new]
    changes = [each for each in changes if _letters(each.old or "") != _letters(each.new or "")]
    changes += [PageChange(page.title, page.url, before.get(page.url, ""), None) for page in found.old]
    changes += [PageChange(page.title, page.url, None, after.get(page.url, "")) for page in found.new]
    return sorted(changes, key=lambda change: change.title)


def _prose_pages(tree: Tree) -> list[Summary]:
    pages = (page for page in tree.reference.pages.values() if page.kind == "prose" and page.has_prose)
    return [page for page in pages if _stem(page) not in _COLLECTED and not page.cut_off]


def _stem(page: Summary) -> str:
    return splitext(basename(page.url))[0]


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)


def _texts(build: Build, tree: Tree, urls: set[str]) -> dict[str, str]:
    """By the URL of each page and each of its members."""
    calls = {url: Call(_texts_of, result_of(tree.pages[url]), url) for url in sorted(urls)}
    return {url: text for texts in build.read(calls).values() for url, text in texts.items()}


def _texts_of(page: Page, url: str) -> dict[str, str]:
    members = {member.anchor for member in page.members()}
    found = passages(page)
    own = " ".join(f"{each.heading} {each.text}".strip() for each in found if each.anchor not in members)
    return {url: own} | {f"{url}#{each.anchor}": each.text for each in found if each.anchor in members}
