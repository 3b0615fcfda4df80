"""A version's headers: which are public, which were edited, and what their listings declare."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.changes.declarations import bare_name, scopes_of, spelling
from mkdocs_reforge.changes.outlines import Base, Outline, code_text, outline_of
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.filtering.declarations import Declarations, file_paths
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.paths import folders_of, match_tails
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol, is_source_file
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.sources.filters import Filter

_MACRO_DEFINITION = re.compile(r"^# ?define (\w+)((?:.*\\\n)*.*)", re.MULTILINE)
_OTHER_LANGUAGES = (".py", ".java", ".cs", ".php", ".js", ".d", ".f", ".f90", ".vhd", ".vhdl", ".idl")


class ClassSource(NamedTuple):
    """A class as its listing has it."""

    symbol: Symbol
    members: list[Symbol]
    bases: list[Base]


class Headers:
    def __init__(self, build: Build, tree: Tree, also_public: Collection[str] = ()) -> None:
        self._build, self._tree, self._also_public = build, tree, also_public
        reference = self._reference = tree.reference
        self._public = Filter(tree.input.source.public)
        self._declarations = Declarations(reference, {})
        self._outlines: dict[str, Outline] = {}
        #: By the URL of each listing.
        self.code = build.read(code_calls(tree))
        self._listings = {path: url for url, path in reference.listings.items() if url in self.code}

    def is_public(self, path: str) -> bool:
        return _is_matched_header(path, self._public) or path in self._also_public

    def before(self, new: "Headers") -> "Headers":
        """A pattern that matches only in `new` names a new folder. What moved into it was public already."""
        patterns = self.unmatched()
        if not patterns:
            return self
        old_paths, new_paths = ({p: p for p in file_paths(side._reference).values()} for side in (self, new))
        pairs = match_tails(old_paths, new_paths).pairs
        moved = {old for old, path in pairs.items() if _is_matched_header(path, Filter(patterns))}
        return Headers(self._build, self._tree, moved)

    def has_public(self, symbol: Symbol) -> bool:
        """Whether a public header declares a symbol that is in no class. If no page tells, it is assumed."""
        files = self._files_of(symbol)
        if not files or any(map(self.is_public, files)):
            return True
        # A function's comment may be in its source file, and its header may have no page.
        is_linked = symbol.kind in ("function", "variable") and all(map(is_source_file, files))
        return is_linked and (not self._public_listings or any(self.declarations(symbol)))

    def unmatched(self) -> list[str]:
        for path in file_paths(self._reference).values():
            self.is_public(path)
        return self._public.unmatched()

    def is_c_family(self, symbol: Symbol) -> bool:
        paths = self._files_of(symbol) or self._reference.listings.values()
        return not any(path.lower().endswith(_OTHER_LANGUAGES) for path in paths)

    def _files_of(self, symbol: Symbol) -> set[str]:
        page = self._reference.pages[page_of(symbol.url)]
        if symbol is page.symbol or page.kind == "class":
            return self._declarations.of_page(page) if page.kind == "class" else set()
        if symbol.kind == "enumerator" and page.kind != "file":  # Files list only its enum.
            before = reversed(page.members[: page.members.index(symbol)])
            symbol = next((each for each in before if each.kind == "enum"), symbol)
        return self._declarations.of_free_member(symbol)

    @cached_property
    def _public_listings(self) -> list[str]:
        return [url for path, url in self._listings.items() if self.is_public(path)]

    def edited(self, other: "Headers") -> set[str]:
        """The listings whose code the other version lacks. Their outlines are read together."""
        known = {code.digest for code in other.code.values()}
        urls = {url for url, code in self.code.items() if code.digest not in known}
        self._read(sorted(url for url in urls if not is_source_file(self._reference.listings[url])))
        return urls

    def _read(self, urls: list[str]) -> None:
        calls = {
            url: Call(outline_of, result_of(self._tree.listing(url)))
            for url in urls
            if url not in self._outlines
        }
        self._outlines |= {url: {} for url in calls} | (self._build.read(calls) if calls else {})

    def source_of(self, class_: Symbol, among: set[str] | None = None) -> ClassSource | None:
        """Only the listings in `among` count, if it is given."""
        urls = [self._listings[path] for path in sorted(self._files_of(class_)) if path in self._listings]
        if among is None:
            self._read([url for url in urls if not is_source_file(self._reference.listings[url])])
        else:
            urls = [url for url in urls if url in among]
        for outline in (self._outlines.get(url, {}) for url in urls if self.is_c_family(class_)):
            key = _scope_key(outline, spelling(class_.qualified))
            if key is not None and (head := outline[key].class_):
                named = (member for member in outline[key].members if member.name)
                members = [
                    replace(m, qualified=f"{class_.qualified}::{m.name}", url=class_.url) for m in named
                ]
                return ClassSource(head, members, outline[key].bases)
        return None

    def public_bases(self, class_: str) -> list[str]:
        scopes = ((each, _scope_key(each, class_)) for each in self._outlines_with(bare_name(class_)))
        bases = (base for outline, key in scopes if key for base in outline[key].bases)
        return [base.name for base in bases if base.access == "public"]

    def _outlines_with(self, word: str) -> list[Outline]:
        urls = [url for url in self._public_listings if word in self.code[url].words]
        self._read(urls)
        return [self._outlines[url] for url in urls]

    def declarations(self, symbol: Symbol, keys: set[str] | None = None) -> Iterator[tuple[str, Symbol]]:
        """What the public headers declare under a symbol's name, with the scope as each header spells it.

        Only those in the scopes `keys` count, if they are given.
        """
        name = re.sub(r"\W.*", "", symbol.name.lstrip("~"))
        if symbol.kind == "macro":
            defined = (macro for url in self._public_listings for macro, _ in self.code[url].macros)
            yield from (("", symbol) for macro in defined if macro == name)
        for outline in self._outlines_with(name):
            scopes: Iterable[str | None] = keys or {
                _scope_key(outline, next(scopes_of(symbol), ""), may_be_empty=not keys)
            }
            for key in (key for key in scopes if key is not None and key in outline):
                found = outline[key].members
                yield from ((key, each) for each in found if spelling(each.name) == spelling(symbol.name))


def _is_matched_header(path: str, patterns: Filter) -> bool:
    """Doxygen's paths may start higher or lower than the user's patterns do."""
    steps = path.split("/")
    tails = ["/".join(steps[start:]) for start in range(len(steps))]
    return not is_source_file(path) and patterns.includes(
        *tails, *(f for t in tails for f in folders_of(t)[1:])
    )


def _scope_key(outline: Outline, scope: str, *, may_be_empty: bool = False) -> str | None:
    """A key may lack the namespaces that are inline, or that a macro opens."""
    wanted = scope.split("::")

    def fits(key: str) -> bool:
        rest = iter(wanted)
        is_class = may_be_empty or key.rpartition("::")[2] == wanted[-1]
        return is_class and all(name in rest for name in key.split("::") if name)

    return max(filter(fits, outline), key=len, default=None)


class CodeDigest(Struct):
    digest: str
    #: The name of each macro that it defines, and a digest of the definition.
    macros: set[tuple[str, str]]
    words: set[str]


def code_calls(tree: Tree) -> dict[str, Call[CodeDigest]]:
    return {url: Call(code_of, result_of(tree.listing(url))) for url in tree.reference.listings}


def code_of(listing: Listing) -> CodeDigest:
    text = code_text(listing)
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
