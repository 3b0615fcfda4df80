"""Finds the symbol, file, page or section that an author means by a name."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, get_args

from mkdocs_reforge.model.symbols import CLASS_KINDS, TITLE_KINDS, CompoundKind, Symbol
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.names.hierarchy import ClassName, Hierarchy
from mkdocs_reforge.names.parser import split_call, split_scope, without_arguments

_COMPOUNDS = get_args(CompoundKind)
_SUGGESTIONS = 5
_LATER_WORD = re.compile(r"(?<=_)[^\W_]|(?<=[a-z])[A-Z]")


class SymbolGroup(NamedTuple):
    mount: str
    symbols: list[Symbol]
    is_coverage: bool = False


class Found(NamedTuple):
    mount: str
    is_coverage: bool
    symbol: Symbol

    @property
    def url(self) -> str:
        """From the site's root."""
        return join(self.mount, self.symbol.url)

    @property
    def owner(self) -> ClassName:
        scope = self.symbol.qualified.removesuffix(self.symbol.name)
        return ClassName(self.mount, without_arguments(scope.rstrip(":.")))


@dataclass
class Names:
    #: In the order of their sources.
    mounts: list[str]
    #: Read only when the first name is looked up.
    groups: Iterable[SymbolGroup]
    hierarchy: Hierarchy
    #: The mounts that each release's name stands for, as in `v1.2:ns::Task`.
    releases: Mapping[str, set[str]] = field(default_factory=dict)
    #: The mounts that count only if a name asks for them: those of all releases but the default.
    only_if_named: Container[str] = ()

    def find(self, name: str) -> list[Found]:
        """A symbol with its overloads, or nothing if the name fits no symbol or several."""
        found = self._fitting(name)
        return found if len({each.symbol.qualified for each in found}) == 1 else []

    def advice(self, name: str) -> str:
        """A question that names what might have been meant, if anything might."""
        text, types, _ = split_call(_squeezed(self.split(name)[1]))
        if types is not None and (overloads := self.find(text)):
            near = [f"{symbol.qualified}({_types(symbol, ', ')})" for *_, symbol in overloads]
        elif ambiguous := self._fitting(name):
            near = [symbol.qualified for *_, symbol in ambiguous]
        elif elsewhere := [each for each in self.releases if "/" not in each and self.find(f"{each}:{name}")]:
            near = [f"{release}:{name}" for release in reversed(elsewhere)]
        else:
            names = self._similar(text, self._by_name) or self._similar(text, self._by_ending)
            near = get_close_matches(text, names, _SUGGESTIONS, cutoff=0)
        listed = " or ".join(map(repr, list(dict.fromkeys(near))[:_SUGGESTIONS]))
        return listed and f"Did you mean {listed}?"

    def split(self, name: str) -> tuple[str | None, str]:
        """`v2:ns::Task` is `ns::Task` in the source at `v2`, or in the release of that name."""
        prefix, colon, rest = name.partition(":")
        is_known = prefix in self.mounts or prefix in self.releases
        return (prefix, rest) if colon and is_known and not rest.startswith(":") else (None, name)

    def is_meant(self, mount: str, prefix: str | None) -> bool:
        if prefix is None:
            return mount not in self.only_if_named
        return mount == prefix or mount in self.releases.get(prefix, ())

    def _fitting(self, name: str) -> list[Found]:
        mount, written = self.split(name)
        text = _squeezed(written).removeprefix("::")
        function, types, tail = split_call(text)
        if function and types is not None and tail in ("", "const"):
            found = _overloads(self._symbols(mount, function, call=True), ",".join(types), bool(tail))
        else:
            found = self._symbols(mount, text, call=False)
        return found or self._titled(mount, written)

    def _symbols(self, mount: str | None, text: str, *, call: bool) -> list[Found]:
        """The best matches: a whole name wins over the end of one, and then the earliest source wins."""
        plain = without_arguments(text)
        ranked = defaultdict(list)
        for found in self._namesakes(plain):
            qualified = _squeezed(found.symbol.qualified)
            is_compound = found.symbol.kind in _COMPOUNDS
            template = without_arguments(qualified)
            if (
                self.is_meant(found.mount, mount)
                and _ends_with(template, plain)
                and not (call and is_compound)
            ):
                # Template arguments choose a specialisation if one has them, and else the template.
                spelling = 0 if _ends_with(qualified, text) else 1 if qualified == template else 2
                order = self.mounts.index(found.mount)
                ranked[found.is_coverage, spelling, template != plain, order, not is_compound].append(found)
        best = ranked[min(ranked)] if ranked else []
        return best if best and not best[0].is_coverage else self._inherited(mount, text) or best

    def _inherited(self, mount: str | None, text: str) -> list[Found]:
        scope, name = split_scope(text)
        if not (scope := scope.rstrip(":.")):
            return []
        members = defaultdict(list)
        for found in self._by_name.get(without_arguments(name), ()):
            # Constructors and destructors are not inherited.
            if found.symbol.name.removeprefix("~") != split_scope(found.owner.name)[1]:
                members[found.owner].append(found)
        classes = self._symbols(mount, scope, call=False) if members else []
        heirs = [ClassName(c.mount, without_arguments(c.symbol.qualified)) for c in classes if _is_type(c)]
        owners = (owner for heir in heirs for owner in self.hierarchy.providers(heir, members.__contains__))
        return [found for owner in dict.fromkeys(owners) for found in members[owner]]

    def _titled(self, mount: str | None, title: str) -> list[Found]:
        """A page wins over a section."""
        ranked = defaultdict(list)
        for found in self._by_title.get(_title_key(title), ()):
            if self.is_meant(found.mount, mount):
                ranked[found.symbol.kind == "section", self.mounts.index(found.mount)].append(found)
        return ranked[min(ranked)] if ranked else []

    def _namesakes(self, text: str) -> Iterator[Found]:
        return (found for key in _keys(text) for found in self._by_name.get(key, ()))

    def _similar(self, text: str, index: dict[str, list[Found]]) -> set[str]:
        keys = (close for key in _keys(text) for close in get_close_matches(key, index, cutoff=0.75))
        return {symbol.qualified for key in keys for *_, symbol in index[key]}

    @cached_property
    def _all(self) -> list[Found]:
        return [
            Found(mount, covered, symbol) for mount, symbols, covered in self.groups for symbol in symbols
        ]

    @cached_property
    def _by_name(self) -> dict[str, list[Found]]:
        by_name = defaultdict(list)
        for found in (found for found in self._all if found.symbol.kind not in TITLE_KINDS):
            by_name[without_arguments(_squeezed(found.symbol.name))].append(found)
        return dict(by_name)

    @cached_property
    def _by_title(self) -> dict[str, list[Found]]:
        by_title = defaultdict(list)
        for found in (found for found in self._all if found.symbol.kind in TITLE_KINDS):
            for key in {_title_key(found.symbol.name), _title_key(found.symbol.qualified)}:
                by_title[key].append(found)
        return dict(by_title)

    @cached_property
    def _by_ending(self) -> dict[str, list[Found]]:
        """The titles, and the names without their first word or two, which in C are the library's prefix."""
        by_ending = defaultdict(list, {title: list(found) for title, found in self._by_title.items()})
        for name, found in self._by_name.items():
            for word in list(_LATER_WORD.finditer(name))[:2]:
                by_ending[name[word.start() :]] += found
        return dict(by_ending)


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


def _title_key(title: str) -> str:
    return "".join(title.casefold().split())


def _is_type(found: Found) -> bool:
    return found.symbol.kind in CLASS_KINDS or found.symbol.kind == "typedef"


def _ends_with(qualified: str, text: str) -> bool:
    return f"/{qualified}".endswith((f"/{text}", f"::{text}", f".{text}"))


def _keys(text: str) -> list[str]:
    """Its last part, read as a path and as a qualified name."""
    return list(dict.fromkeys([text, posixpath.basename(text), split_scope(text)[1]]))


def _types(symbol: Symbol, comma: str) -> str:
    return comma.join(parameter.type or parameter.name for parameter in symbol.parameters)


def _overloads(candidates: list[Found], types: str, const: bool) -> list[Found]:
    """Empty brackets also stand for any function, as they do in prose."""
    fitting = [found for found in candidates if _squeezed(_types(found.symbol, ",")) == types]
    exact = [found for found in fitting if ("const" in found.symbol.qualifiers) == const]
    return exact or fitting or ([] if types else candidates)
