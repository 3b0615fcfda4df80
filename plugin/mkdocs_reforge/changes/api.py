"""The API of a Doxygen tree: which of its symbols count, and which it would have shown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from posixpath import basename

from mkdocs_reforge.changes.declarations import (
    bare_name,
    declaration_of,
    declared_type,
    fields_among,
    is_scoped,
    parameter_types,
    scopes_of,
    specifiers_of,
    spelling,
)
from mkdocs_reforge.changes.headers import ClassSource, Headers
from mkdocs_reforge.changes.outlines import Base
from mkdocs_reforge.model.navigation import Link, walk
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of, is_outside, page_of
from mkdocs_reforge.names.parser import parse_type, split_scope, template_name

#: Only some Doxygens give an unnamed structure or union a page.
_UNNAMED = re.compile(r"(?:@\d+|\]\.\w+|\bunion|\bstruct)$")

_GUARD = re.compile(r"#define \w+_(?:H|HH|HPP|HXX|INCLUDED?)_*(?: 1)?")
_TYPES = {*CLASS_KINDS, "typedef", "enum"}
DEEPEST_ALIAS = 16


class Api:
    def __init__(
        self,
        reference: Reference,
        bases: dict[str, list[Link]],
        headers: Headers,
    ) -> None:
        self.pages, self._bases = reference.pages, bases
        self._untouched: set[str] = set()
        self.headers = headers
        self.symbols = list(_distinct(reference))
        self._named: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self.symbols:
            self._named[spelling(symbol.qualified)].append(symbol)
        #: What the listings show of the classes whose files were edited, by qualified name.
        self.sources: dict[str, ClassSource] = {}
        #: Both by the name of a class.
        self._shown: dict[str, list[Symbol]] = {}
        self._inherited_by: dict[str, _InheritedMembers] = {}

    def for_comparison(self, headers: Headers, untouched: set[str]) -> "Api":
        """`untouched` has the URLs of the symbols whose code is known to be the other version's too."""
        api = copy(self)
        api.headers, api._untouched, api.sources = headers, untouched, {}
        return api

    # What counts

    def is_public(self, symbol: Symbol) -> bool:
        """Whether code outside the project can use it."""
        owner = self.owner(symbol)
        if symbol.access == "package" or "anonymous_namespace{" in symbol.qualified or _is_guard(symbol):
            return False
        if symbol.access == "private" and not self.can_be_overridden(symbol):
            return False
        has_no_type = symbol.kind == "function" and symbol.signature.startswith(f"{symbol.name}(")
        if (
            has_no_type
            and symbol.name.isupper()
            and symbol.name.strip("~") not in symbol.qualified.split("::")[:-1]
        ):
            return False  # It is the call of a macro, which Doxygen took for a function.
        if symbol.kind == "friend" and f"{symbol.name}(" not in symbol.signature:
            return False
        if owner:
            return self.is_public(owner) and not (symbol.access == "protected" and self.is_final(owner))
        return not self._is_local(symbol) and self.headers.has_public(symbol)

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
        return self.has_indexes or (home is not None and home is not symbol and home.name in self._read)

    def is_cut_off(self, symbol: Symbol) -> bool:
        """Whether its page is, or for a class that of an ancestor."""
        if not self._unread:
            return False
        symbols = [symbol, *self.ancestors(symbol)] if symbol.kind in CLASS_KINDS else [symbol]
        return any(self.pages[page_of(each.url)].cut_off for each in symbols)

    def has_scope(self, namespace: Symbol) -> bool:
        """Whether it documents anything in another version's namespace."""
        return spelling(namespace.qualified) in self._scopes

    def is_untouched(self, symbol: Symbol) -> bool:
        return symbol.url in self._untouched

    def own_wording(self, symbol: Symbol) -> str:
        """Returns "" for a method that only repeats the description of the method that it overrides."""
        is_repeated = (symbol.name, symbol.wording) in self._inherited(symbol).wordings
        return "" if is_repeated else symbol.wording

    # Names

    def named(self, qualified: str) -> list[Symbol]:
        return self._named.get(spelling(qualified), [])

    def class_named(self, qualified: str, depth: int = 0) -> Symbol | None:
        """Through any aliases."""
        found = self.named(qualified)
        class_ = next((symbol for symbol in found if symbol.kind in CLASS_KINDS), None)
        alias = next((symbol for symbol in found if symbol.kind == "typedef"), None)
        if class_ or not alias or depth > DEEPEST_ALIAS:
            return class_
        type_ = parse_type(declared_type(alias))
        target = None if type_.pointers else self.find_type(type_.scope + type_.name, alias)
        return self.class_named(target.qualified, depth + 1) if target else None

    def owner(self, symbol: Symbol) -> Symbol | None:
        """The class that it is a member of."""
        scope = next(scopes_of(symbol), "") if symbol.kind != "macro" else ""
        return next((each for each in self._named.get(scope, ()) if each.kind in CLASS_KINDS), None)

    def enum_of(self, value: Symbol) -> Symbol | None:
        """An enumerator's anchor starts with its enum's, after a letter that marks a group."""
        enums = (each for each in self.pages[page_of(value.url)].members if each.kind == "enum")
        anchor = anchor_of(value.url).lstrip("g")
        return next(
            (
                e
                for e in enums
                if len(start := anchor_of(e.url).lstrip("g")) > 30 and anchor.startswith(start)
            ),
            None,
        )

    def find_type(self, name: str, user: Symbol) -> Symbol | None:
        """What a type's name means in the declaration of `user`."""
        owner = self.owner(user)
        inherited = (spelling(base.qualified) for base in self.ancestors(owner)) if owner else ()
        for scope in (*scopes_of(user), *inherited, ""):
            found = [s for s in self.named(f"{scope}::{name}".lstrip(":")) if s.kind in _TYPES]
            if found:  # In `typedef struct A A`, the structure is meant.
                return min(found, key=lambda symbol: symbol.kind == "typedef")
        return None

    def look_up(self, symbol: Symbol) -> list[Symbol]:
        """What the qualified name of a symbol, which may be another version's, finds here."""
        scope = next(scopes_of(symbol), "")
        owner = self.class_named(scope) if scope else None
        outer = split_scope(scope)[0]
        if not owner:
            is_value = any(each.kind == "enum" and not is_scoped(each) for each in self.named(scope))
            macros = [each for each in self.named(symbol.name) if each.kind == "macro"]
            return self.named(outer + symbol.name if is_value else symbol.qualified) or macros
        if symbol.name.lstrip("~") == template_name(split_scope(scope)[1]):
            destructors = self.named(f"{owner.qualified}::~{template_name(owner.name)}")
            return destructors if symbol.name[0] == "~" else self.constructors(owner)
        # A name in a class hides the same name in its bases.
        found = (self.named(f"{each.qualified}::{symbol.name}") for each in (owner, *self.ancestors(owner)))
        return next(filter(None, found), self.named(outer + symbol.name) if symbol.kind == "friend" else [])

    def template_names(self, symbol: Symbol) -> list[str]:
        """The parameters of its class's template, and then those of its own."""
        owner = self.owner(symbol)
        parameters = (*(owner.template_parameters if owner else ()), *symbol.template_parameters)
        return [re.split(r"[ .]", each.partition("=")[0].strip())[-1] for each in parameters]

    # Classes

    def documented(self, class_: Symbol) -> list[Symbol]:
        return self._members.get(spelling(class_.qualified), [])

    def members(self, class_: Symbol) -> list[Symbol]:
        """All of them, where its listing was read. Otherwise those that any options of Doxygen would show."""
        if source := self.sources.get(class_.qualified):
            return source.members
        if class_.qualified not in self._shown:
            shown = (each for each in self.documented(class_) if not self._is_borrowed(each))
            self._shown[class_.qualified] = [each for each in shown if each.access != "private"]
        return self._shown[class_.qualified]

    def fields(self, class_: Symbol, *, inherited: bool = False) -> list[Symbol]:
        owners = [*reversed(self.ancestors(class_)), class_] if inherited else [class_]
        return fields_among(member for owner in owners for member in self.members(owner))

    def constructors(self, class_: Symbol) -> list[Symbol]:
        """With those that it takes from a base by `using`."""
        names = {template_name(each.name) for each in (class_, *self.bases(class_))}
        return [each for each in self.documented(class_) if each.kind == "function" and each.name in names]

    def base_list(self, class_: Symbol) -> list[Base]:
        """Without a listing, each base is taken to be public."""
        source = self.sources.get(class_.qualified)
        return source.bases if source else [Base(link.label) for link in self._bases.get(class_.url, ())]

    def bases(self, class_: Symbol) -> list[Symbol]:
        """The public bases that the tree documents."""
        hidden = {bare_name(base.name) for base in self.base_list(class_) if base.access != "public"}
        pages = (self.pages.get(link.url or "") for link in self._bases.get(class_.url, ()))
        return [p.symbol for p in pages if p and p.symbol and bare_name(p.symbol.name) not in hidden]

    def is_public_base(self, class_: Symbol, base: Base) -> bool:
        """Without a listing, a base is not public if the page shows none of its members as inherited."""
        found = next(
            (each for each in self.bases(class_) if bare_name(each.name) == bare_name(base.name)), None
        )
        if self.has_source(class_) or not found or not any(page.public_bases for page in self.pages.values()):
            return base.access == "public"
        hidden = {member.name for member in self.documented(class_)} | {
            template_name(found.name),
            "operator=",
        }
        offered = (
            m for m in self.documented(found) if m.access == "public" and m.kind in ("function", "variable")
        )
        has_more = any(member.name.lstrip("~") not in hidden for member in offered)
        return not has_more or found.url in self.pages[class_.url].public_bases

    def ancestors(self, class_: Symbol) -> list[Symbol]:
        """The nearest come first."""
        found = [class_]
        for derived in found:
            found += (base for base in self.bases(derived) if all(base is not each for each in found))
        return found[1:]

    def convertible_to(self, class_: Symbol) -> set[str]:
        """The bare names of its public bases, direct or not, documented or not."""
        owners = (class_, *self.ancestors(class_))
        written = (base.name for owner in owners for base in self.base_list(owner) if base.access == "public")
        return {bare_name(name) for name in chain(written, (owner.name for owner in owners))}

    def has_source(self, class_: Symbol) -> bool:
        return class_.qualified in self.sources

    def is_final(self, class_: Symbol) -> bool:
        return "final" in self._as_written(class_).qualifiers

    def template_of(self, class_: Symbol) -> tuple[str, ...]:
        return self._as_written(class_).template_parameters

    def _as_written(self, class_: Symbol) -> Symbol:
        return source.symbol if (source := self.sources.get(class_.qualified)) else class_

    def is_aggregate(self, class_: Symbol) -> bool:
        """Without a listing, a `class` is assumed to have private fields."""
        members = [member for owner in (class_, *self.ancestors(class_)) for member in self.members(owner)]
        return (
            (class_.kind != "class" or self.has_source(class_))
            and all(base.access == "public" and not base.is_virtual for base in self.base_list(class_))
            and all(field.access == "public" for field in self.fields(class_))
            and not any(member.name == template_name(class_.name) for member in self.members(class_))
            and not any("virtual" in specifiers_of(member) for member in members)
        )

    def is_in_aggregate(self, field: Symbol) -> bool:
        owner = self.owner(field)
        return bool(owner and "static" not in specifiers_of(field) and self.is_aggregate(owner))

    def specifiers(self, symbol: Symbol) -> set[str]:
        return specifiers_of(symbol) | ({"virtual"} if self.overrides(symbol) else set())

    def can_be_overridden(self, function: Symbol) -> bool:
        owner = self.owner(function) if function.kind == "function" else None
        found = self.specifiers(function) if owner and not self.is_final(owner) else ()
        return "virtual" in found and "final" not in found

    def overrides(self, symbol: Symbol) -> bool:
        """Whether a method is virtual without having to say so."""
        return any(
            (other.name == symbol.name and len(parameter_types(other)) == len(parameter_types(symbol)))
            or other.name[0] == symbol.name[:1] == "~"
            for other in self._inherited(symbol).virtuals
        )

    @cached_property
    def _members(self) -> dict[str, list[Symbol]]:
        members = defaultdict(list)
        for symbol in self.symbols:
            members[next(scopes_of(symbol), "")].append(symbol)
        return members

    @cached_property
    def _scopes(self) -> set[str]:
        return {scope for first, *_ in self._members.values() for scope in scopes_of(first)}

    def _is_borrowed(self, symbol: Symbol) -> bool:
        """Some Doxygens repeat a member of a base, or of a specialised template, under its own anchor."""
        home, anchor = self.pages[page_of(symbol.url)].symbol, anchor_of(symbol.url)
        primary = self._classes.get(template_name(home.qualified)) if home and "<" in home.name else None
        # The oldest anchors are mere numbers.
        is_repeated = len(anchor) > 30 and (
            anchor in self._inherited(symbol).anchors
            or any(other.url.endswith(f"#{anchor}") for other in (primary.members if primary else ()))
        )
        return "inherited" in symbol.qualifiers or is_repeated

    def _inherited(self, symbol: Symbol) -> "_InheritedMembers":
        """The members of the bases of its class."""
        scope = split_scope(symbol.qualified)[0].rstrip(":.")
        if scope not in self._inherited_by:
            self._inherited_by[scope] = _InheritedMembers(list(self._members_of_bases(scope)))
        return self._inherited_by[scope]

    def _members_of_bases(self, class_: str) -> Iterator[Symbol]:
        owner = self._classes.get(class_)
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
    def has_indexes(self) -> bool:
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


@dataclass
class _InheritedMembers:
    """Each member of a class asks the same questions about them."""

    members: list[Symbol]

    @cached_property
    def anchors(self) -> set[str]:
        return {anchor_of(member.url) for member in self.members}

    @cached_property
    def wordings(self) -> set[tuple[str, str]]:
        return {(member.name, member.wording) for member in self.members}

    @cached_property
    def virtuals(self) -> list[Symbol]:
        marks = {"virtual", "pure virtual", "override"}
        return [member for member in self.members if not marks.isdisjoint(member.qualifiers)]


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
        and (
            symbol.signature == other.signature
            or declaration_of(symbol).overload == declaration_of(other).overload
        )
    )


def _is_guard(symbol: Symbol) -> bool:
    return symbol.kind == "macro" and bool(_GUARD.fullmatch(symbol.signature))
