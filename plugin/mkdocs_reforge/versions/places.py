"""Where each symbol and page is in each release: for the picker, and for canonical URLs."""

import posixpath
from collections import defaultdict
from collections.abc import Container, Iterable
from zlib import crc32

from mkdocs_reforge.changes.declarations import scopes_of, spelling
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.lineage import Lineage
from mkdocs_reforge.versions.series import Release, Series

_SHARD_PLACES = 300

#: The first and the last position of each run of releases.
Runs = list[tuple[int, int]]
#: A name, and each of its URLs with its parent's URL and the releases that have it there.
#: A member's parent is its page, and is not given.
Places = tuple[str, list[tuple[str, str, Runs]]]


def runs_of(positions: Iterable[int]) -> Runs:
    runs: Runs = []
    for position in sorted(positions):
        first = runs.pop()[0] if runs and runs[-1][1] == position - 1 else position
        runs.append((first, position))
    return runs


def folder_of(tree: Tree, release: Release) -> str:
    """What turns a URL from the tree's mount into one from its release's folder."""
    return release.url_of(f"{tree.input.mount}/")


def find_places(history: SeriesHistory, pages: list[dict[str, str]]) -> list[Places]:
    """`pages` has each release's pages. Those that are no tree's own are matched by the key that it gives."""
    found: dict[Lineage | str, dict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, release in enumerate(history.series.releases):
        left = set(pages[position])
        for each in (each for each in history.trees if position in each.trees):
            tree, lineages = each.trees[position], each.by_url[position]
            folder = folder_of(tree, release)
            scopes = {spelling(s.qualified): s.url for s in tree.reference.symbols if not anchor_of(s.url)}
            for url, lineage in lineages.items():
                parent = _parent(tree, url, lineage.symbols[position], scopes)
                found[lineage][folder + url, parent and folder + parent].append(position)
            left -= {folder + url for url in tree.reference.pages}
        for url in sorted(left):
            found[pages[position][url]][url, _folder_page(url, pages[position])].append(position)
    return [
        (
            key.newest.qualified if isinstance(key, Lineage) else "",
            [(url, parent, runs_of(positions)) for (url, parent), positions in places.items()],
        )
        for key, places in found.items()
        # A member that never moves is found by its page, with the same anchor.
        if not all(anchor_of(url) and len(at) == len(pages) for (url, _), at in places.items())
    ]


def _folder_page(url: str, pages: Container[str]) -> str:
    """The nearest index above a page."""
    indexes = (posixpath.join(folder, "index.html") for folder in reversed(folders_of(url)))
    return next((index for index in indexes if index != url and index in pages), "")


def _parent(tree: Tree, url: str, symbol: Symbol, scopes: dict[str, str]) -> str:
    if anchor_of(url):
        return ""
    page = tree.reference.pages[url]
    around = [
        *([page.companion] if page.kind in ("index", "listing") else []),
        *map(scopes.get, scopes_of(symbol) if page.symbol else ()),
        *(link.url for link in reversed(page.trail)),
        "index.html",
    ]
    return next((each for each in around if each and each != url and each in tree.reference.pages), "")


def shard_count(places: list[Places]) -> int:
    return len(places) // _SHARD_PLACES + 1


def render_places(places: list[Places]) -> dict[str, bytes]:
    """The browser finds a page's shard by the same checksum."""
    shards: list[list[Places]] = [[] for _ in range(shard_count(places))]
    for entry in places:
        for number in {crc32(page_of(url).encode()) % len(shards) for url, *_ in entry[1]}:
            shards[number].append(entry)
    return {f"{number}.js": data_script(shard) for number, shard in enumerate(shards)}


def pages_in_default(series: Series, places: list[Places]) -> dict[str, str]:
    """The default's URL for each page of a release that it has too. Both are from the site's root."""
    default = series.releases.index(series.default)
    found: dict[str, str] = {}
    for _, entries in places:
        there = (url for url, _, runs in entries if any(first <= default <= last for first, last in runs))
        if not anchor_of(entries[0][0]) and (same := next(there, None)):
            for url, _, runs in entries:
                releases = (release for first, last in runs for release in series.releases[first : last + 1])
                found |= {f"{release.mount}/{url}": f"{series.default.mount}/{same}" for release in releases}
    return found
