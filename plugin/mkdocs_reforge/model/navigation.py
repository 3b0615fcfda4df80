"""Links, and trees of them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct


class Link(Struct, frozen=True, array_like=True):
    label: str
    url: str | None = None


class NavEntry(Struct, omit_defaults=True):
    label: str
    url: str | None = None
    children: list["NavEntry"] = []
    #: The navtree script, without `.js`, that has the children until they are loaded.
    script: str | None = None


def walk(entries: Iterable[NavEntry]) -> Iterator[NavEntry]:
    for entry in entries:
        yield entry
        yield from walk(entry.children)
