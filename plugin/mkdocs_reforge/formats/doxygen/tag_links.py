"""Finds the links that TAGFILES made from one of the site's trees to another."""

import re
from collections import defaultdict
from pathlib import Path

from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.urls import across, is_outside, published

#: A tree's root, and a page in it, which CREATE_SUBDIRS puts two folders down.
_ROOT_AND_PAGE = re.compile(r"(.*?/)((?:d[0-9a-f]/d[0-9a-f]{2}/)?[^/]+html)")
#: The share of the linked pages that a tree must have. The tag file may be from an earlier build of it.
_ENOUGH = 0.8


def relocated_pages(tree: Tree, trees: list[Tree]) -> dict[str, str | None]:
    """See `Reference.relocated`."""
    others = [other for other in trees if other is not tree]
    relocated: dict[str, str | None] = {}
    for root, linked in _linked_roots(tree).items():
        # An author's link may also leave its own tree, and come back by the folder's name.
        if not (other := _tree_on_disk(tree, root, trees) or _tree_with_pages(tree, root, linked, others)):
            continue
        for name in {*linked, *other.reference.pages}:
            url = other.reference.moved.get(published(name), published(name)).partition("#")[0]
            if url in other.reference.pages:
                relocated[root + name] = across(tree.input.mount, other.input.mount, url)
            elif not is_outside(root):
                relocated[root + name] = None
    return relocated


def _linked_roots(tree: Tree) -> dict[str, set[str]]:
    """The pages outside the tree that it links to, by their folder."""
    roots = defaultdict(set)
    pages = tree.reference.pages.values()
    for url in {
        url for page in pages for url in (*page.targets, *page.web_pages)
    } - tree.reference.pages.keys():
        if found := _ROOT_AND_PAGE.fullmatch(url):
            roots[found[1]].add(found[2])
    return roots


def _folder(tree: Tree, path: str = "") -> Path:
    return (tree.input.path / path).resolve()


def _tree_on_disk(tree: Tree, root: str, trees: list[Tree]) -> Tree | None:
    folder = None if is_outside(root) else _folder(tree, root)
    return next((other for other in trees if folder and _folder(other) == folder), None)


def _tree_with_pages(tree: Tree, root: str, linked: set[str], others: list[Tree]) -> Tree | None:
    """For a tree that was published elsewhere. Every tree has an `index.html`, so only symbols count."""
    wanted = {published(name) for name in linked}
    foreign = wanted - tree.reference.pages.keys()

    def fits(other: Tree) -> bool:
        reference = (other.filtering.whole if other.filtering else other).reference
        has_symbol = any(reference.pages[url].symbol for url in foreign & reference.pages.keys())
        return has_symbol and len(wanted & {*reference.pages, *reference.moved}) >= _ENOUGH * len(wanted)

    fitting = list(filter(fits, others))
    if len(fitting) > 1:  # They are versions of one library, and the address may name one.
        fitting = [other for other in fitting if f"/{other.input.mount.rpartition('/')[2]}/" in root]
    return fitting[0] if len(fitting) == 1 else None
