"""Doxygens read the same code differently. What is declared in a file that stayed the same is no change."""

import re
from collections import defaultdict

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.listings import Listing
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.names.parser import without_comments

_DEFINITION = re.compile(r"^# ?define (\w+)((?:.*\\\n)*.*)", re.MULTILINE)


class Code(Struct):
    digest: str
    #: The name of each macro that it defines, and a digest of the definition.
    macros: set[tuple[str, str]]
    words: set[str]


def code_of(listing: Listing) -> Code:
    text = without_comments("\n".join(map(plain, listing.lines)))
    macros = {(name, _digest(body)) for name, body in _DEFINITION.findall(text)}
    return Code(_digest(text), macros, set(re.findall(r"\w+", text)))


def untouched(
    old: Reference, new: Reference, old_code: dict[str, Code], new_code: dict[str, Code]
) -> tuple[set[str], set[str]]:
    """The URLs of each version's symbols whose files are in the other too, and use no macro that changed."""
    sides = [list(side.values()) for side in (old_code, new_code)]
    before, after = ({macro for code in side for macro in code.macros} for side in sides)
    changed = {name for name, _ in before ^ after}
    shared = {code.digest for code in sides[0] if changed.isdisjoint(code.words)}
    shared &= {code.digest for code in sides[1]}
    olds, news = ({url for url in side if side[url].digest in shared} for side in (old_code, new_code))
    return _declared_in(old, olds), _declared_in(new, news)


def _declared_in(reference: Reference, listings: set[str]) -> set[str]:
    files = {page.companion: url for url, page in reference.pages.items() if page.kind == "listing"}
    homes: defaultdict[str, set[str | None]] = defaultdict(set)
    for page in reference.pages.values():
        if page.kind == "class":
            named = {url for url in page.targets if url in reference.listings}
            for url in (page.url, *_members(page)):
                homes[url] |= named
        elif page.kind == "file":
            for url in _members(page):
                homes[url].add(files.get(page.url))
    return {url for url, found in homes.items() if found and found <= listings}


def _members(page: Summary) -> list[str]:
    """The URLs of those that it documents or lists."""
    listed = (entry.url for entry in page.entries if entry.url and "#" in entry.url)
    return [*(symbol.url for symbol in page.members), *listed]


def _digest(code: str) -> str:
    return xxh3_64_hexdigest("".join(code.split()).encode())
