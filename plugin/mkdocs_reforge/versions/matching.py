"""Follows each symbol and page from release to release."""

import re
from collections.abc import Callable, Hashable
from posixpath import basename, splitext
from typing import TypeVar

from mkdocs_reforge.changes.declarations import spelling
from mkdocs_reforge.changes.pairing import Pairing
from mkdocs_reforge.formats.doxygen.identity import SHORT_NAME
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol

T = TypeVar("T")

_LISTING, _MEMBERS = "listing", "members"


def follow(
    items: dict[int, list[T]], previous: dict[int, int], pair: Callable[[list[T], list[T]], Pairing[T]]
) -> list[dict[int, T]]:
    """The items that are one and the same, each by its release's position.

    An item is looked for in the `previous` release, and then among those that this one lacks.
    """
    groups: list[dict[int, T]] = []
    group_of: dict[int, dict[int, T]] = {}
    for position, found in items.items():
        before = previous.get(position, -1)
        near = pair(items.get(before, []), found)
        gone = [next(reversed(group.values())) for group in groups if before not in group] if near.new else []
        far = pair(gone, near.new)
        for old, new in near.pairs + far.pairs:
            group_of[id(new)] = group_of[id(old)]
            group_of[id(new)][position] = new
        for new in far.new:
            group_of[id(new)] = {position: new}
            groups.append(group_of[id(new)])
    return groups


def pages_as_symbols(reference: Reference, taken: set[str]) -> list[Symbol]:
    """Every page whose URL is not `taken`. `value` tells a listing or a list of members from prose."""
    found = []
    for url, page in reference.pages.items():
        owner = reference.pages.get(page.companion or "") if page.kind == "index" else None
        if url in taken:
            continue
        if page.symbol:
            found.append(page.symbol)
        elif path := reference.listings.get(url):
            found.append(Symbol(basename(path), path, "page", url, value=_LISTING))
        elif owner and owner.symbol:
            found.append(Symbol(owner.symbol.name, owner.symbol.qualified, "page", url, value=_MEMBERS))
        else:
            found.append(Symbol(page.title, page.title, "page", url))
    return found


def pair_pages(old: list[Symbol], new: list[Symbol]) -> Pairing[Symbol]:
    """Options and versions of Doxygen rename pages, so a page's name counts only after what it is about."""
    found = Pairing(old, new)
    found.take(lambda page: (_kind(page), page.qualified, page.url))
    found.take(lambda page: page.url if page.url == "index.html" else id(page))
    keys: list[Callable[[Symbol], Hashable]] = [lambda page: spelling(page.qualified), _file_name, _stem]
    for key in keys:
        found.take(lambda page: (_kind(page), key(page)), _is_one_pair)  # noqa: B023
    return found


def _kind(page: Symbol) -> tuple[str, str]:
    return "class" if page.kind in CLASS_KINDS else page.kind, page.value


def _file_name(page: Symbol) -> Hashable:
    is_path = page.kind in ("file", "directory") or page.value == _LISTING
    return basename(page.qualified) if is_path else id(page)


def _stem(page: Symbol) -> Hashable:
    stem = splitext(basename(page.url))[0]
    return id(page) if SHORT_NAME.fullmatch(stem) else re.sub(r"[\W_]", "", stem.lower())


def _is_one_pair(group: Pairing[Symbol]) -> bool:
    return len(group.old) == len(group.new) == 1
