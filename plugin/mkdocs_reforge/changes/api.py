"""The API of a Doxygen tree: which of its symbols count, and which it would have shown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from posixpath import basename

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.changes.declarations import declaration_of, scopes_of, spelling
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.navigation import Link, walk
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of, is_outside, page_of
from mkdocs_reforge.names.parser import split_scope, template_name, without_comments

#: Only some Doxygens give an unnamed structure or union a page.
_UNNAMED = re.compile(r"(?:@\d+|\]\.\w+|\bunion|\bstruct)$")

_MACRO_DEFINITION = re.compile(r"^# ?define (\w+)((?:.*\\\n)*.*)", re.MULTILINE)


class Api:
    def __init__(self, reference: Reference, bases: dict[str, list[Link]], untouched: set[str]) -> None:
        """`untouched` has the URLs of the symbols whose code is known to be the other version's too."""
        self.pages, self._bases, self._untouched = reference.pages, bases, untouched
        self.symbols = list(_distinct(reference))

    def is_public(self, symbol: Symbol) -> bool:
        """Whether code outside the project can use it."""
        home = self.pages[page_of(symbol.url)]
        is_member = home.kind == "class" and symbol is not home.symbol
        if symbol.access in ("private", "package") or "anonymous_namespace{" in symbol.qualified:
            return False
        if home.kind == "class":
            owner = home.symbol if is_member else symbol
            return not (owner and owner.defined and is_source_file(owner.defined.file))
        return not self._is_local(symbol)

    def rules_out(self, symbol: Symbol, other: "Api") -> bool:
        """Whether it would show a symbol of the other version, if it had it."""
        if other.is_untouched(symbol) or other._is_borrowed(symbol):
            return False
        if (
            bool(self._in_unnamed) != bool(other._in_unnamed)
            and symbol.name in self._in_unnamed | other._in_unnamed
        ):
            return False
        if symbol.access == "private" and not self._shows_private:
            return False
        if other._is_local(symbol) and not self._shows_local:
            return False
        home = other.pages[page_of(symbol.url)].symbol
        scope = split_scope(next(scopes_of(symbol), ""))[1] if home is not symbol else ""
        if not self._unread.isdisjoint([spelling(symbol.name), scope, spelling(home.name) if home else ""]):
            return False
        return self._has_indexes or (home is not None and home is not symbol and home.name in self._read)

    def is_untouched(self, symbol: Symbol) -> bool:
        return symbol.url in self._untouched

    def own_wording(self, symbol: Symbol) -> str:
        """Returns "" for a method that only repeats the description of the method that it overrides."""
        inherited = {(other.name, other.wording) for other in self._inherited(symbol)}
        return "" if (symbol.name, symbol.wording) in inherited else symbol.wording

    def overrides(self, symbol: Symbol) -> bool:
        """Whether a method is virtual without having to say so."""
        return any(
            other.name == symbol.name or other.name[0] == symbol.name[0] == "~"
            for other in self._inherited(symbol)
            if not {"virtual", "pure virtual"}.isdisjoint(other.qualifiers)
        )

    def _is_borrowed(self, symbol: Symbol) -> bool:
        """Some Doxygens repeat a member of a base, or of a specialised template, under its own anchor."""
        home, anchor = self.pages[page_of(symbol.url)].symbol, anchor_of(symbol.url)
        primary = self._classes.get(template_name(home.qualified)) if home and "<" in home.name else None
        others = chain(self._inherited(symbol), primary.members if primary else ())
        # The oldest anchors are mere numbers.
        is_repeated = len(anchor) > 30 and any(anchor_of(other.url) == anchor for other in others)
        return "inherited" in symbol.qualifiers or is_repeated

    def _inherited(self, symbol: Symbol) -> Iterator[Symbol]:
        """The members of the bases of its class."""
        owner = self._classes.get(split_scope(symbol.qualified)[0].rstrip(":."))
        urls = [owner.url] if owner else []
        for derived in urls:
            for base in self._bases.get(derived, ()):
                if base.url in self.pages and base.url not in urls:
                    urls.append(base.url)
                    yield from self.pages[base.url].members

    @cached_property
    def _classes(self) -> dict[str, Summary]:
        return {page.symbol.qualified: page for page in self.pages.values() if page.symbol}

    def _is_local(self, symbol: Symbol) -> bool:
        """A static function or variable of a source file, or a macro there."""
        home = self.pages[page_of(symbol.url)]
        if home.kind == "class" or not ("static" in symbol.qualifiers or symbol.kind == "macro"):
            return False
        file = symbol.defined.file if symbol.defined else home.symbol.name if home.symbol else ""
        return is_source_file(file)

    @cached_property
    def _in_unnamed(self) -> set[str]:
        """The other Doxygens put these members in the nearest named scope, or leave them out."""
        return {symbol.name for symbol in self.symbols if "]." in symbol.qualified}

    @cached_property
    def _shows_private(self) -> bool:
        return any(symbol.access == "private" for symbol in self.symbols)

    @cached_property
    def _shows_local(self) -> bool:
        return any(map(self._is_local, self.symbols))

    @cached_property
    def _has_indexes(self) -> bool:
        """A tree without indexes is a few saved pages, and proves nothing about other pages."""
        return any(page.kind == "index" and page.entries for page in self.pages.values())

    @cached_property
    def _read(self) -> set[str]:
        return {page.symbol.name for page in self.pages.values() if page.symbol}

    @cached_property
    def _unread(self) -> set[str]:
        """The names of what it lists, but has no whole page for."""
        names = {page.symbol.name for page in self.pages.values() if page.symbol and page.cut_off}
        for entry in (entry for page in self.pages.values() for entry in walk(page.entries)):
            url = page_of(entry.url or "")
            if url and url not in self.pages and not is_outside(url) and not basename(url).startswith("dir_"):
                names |= {entry.label, template_name(split_scope(entry.label)[1])}
        return set(map(spelling, names)) - {""}


def _distinct(reference: Reference) -> Iterator[Symbol]:
    """A function is on the pages of both its header and its source file. Only the header's is kept."""
    seen: dict[str, list[Symbol]] = {}
    for page in sorted(reference.pages.values(), key=_rank):
        name = page.symbol.qualified if page.symbol else ""
        if page.symbol and page.kind in ("class", "namespace") and not _UNNAMED.search(name):
            yield page.symbol
        if name.startswith("[") and page.kind == "class":
            continue  # The enclosing scope of this unnamed type is unknown.
        members = [symbol for symbol in page.members if not _UNNAMED.search(symbol.qualified)]
        # A macro may be defined again in its own file.
        members = list({s.qualified if s.kind == "macro" else s.url + s.name: s for s in members}.values())
        if page.kind != "class":
            members = [s for s in members if not any(_repeats(s, o) for o in seen.get(s.qualified, ())[:100])]
        for symbol in members:
            seen.setdefault(symbol.qualified, []).append(symbol)
        yield from members


def _rank(page: Summary) -> tuple[bool, bool, str]:
    name = page.symbol.name if page.symbol else ""
    return page.kind == "file", is_source_file(name), name


def _repeats(symbol: Symbol, other: Symbol) -> bool:
    return (
        symbol.kind == other.kind
        and len(symbol.parameters) == len(other.parameters)
        and declaration_of(symbol).overload == declaration_of(other).overload
    )


class CodeDigest(Struct):
    digest: str
    #: The name of each macro that it defines, and a digest of the definition.
    macros: set[tuple[str, str]]
    words: set[str]


def code_of(listing: Listing) -> CodeDigest:
    text = without_comments("\n".join(map(plain, listing.lines)))
    macros = {(name, _digest(body)) for name, body in _MACRO_DEFINITION.findall(text)}
    return CodeDigest(_digest(text), macros, set(re.findall(r"\w+", text)))


def untouched(
    old: Reference, new: Reference, old_code: dict[str, CodeDigest], new_code: dict[str, CodeDigest]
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
    """The URLs of the members that a page documents or lists."""
    listed = (entry.url for entry in page.entries if entry.url and "#" in entry.url)
    return [*(symbol.url for symbol in page.members), *listed]


def _digest(code: str) -> str:
    return xxh3_64_hexdigest("".join(code.split()).encode())
