"""Finds the symbol or file that an author means by a name."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, get_args

from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import CompoundKind, Symbol
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.names.parser import split_call, split_scope

_COMPOUNDS = get_args(CompoundKind)
_SUGGESTIONS = 5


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


def linkable(reference: Reference) -> list[Symbol]:
    """Its symbols, and the files that have nothing but a listing."""
    documented = {symbol.qualified for symbol in reference.symbols if symbol.kind == "file"}
    listed = ((url, path) for url, path in reference.listings.items() if path not in documented)
    return reference.symbols + [Symbol(posixpath.basename(path), path, "file", url) for url, path in listed]


def split_mount(name: str, mounts: list[str]) -> tuple[str | None, str]:
    """`v2:ns::Task` is `ns::Task` in the source at `v2`."""
    mount, colon, rest = name.partition(":")
    return (mount, rest) if colon and mount in mounts and not rest.startswith(":") else (None, name)


@dataclass
class Names:
    #: In the order of their sources.
    mounts: list[str]
    #: Read only when the first name is looked up.
    groups: Iterable[SymbolGroup]

    def find(self, name: str) -> list[Found]:
        """A symbol with its overloads, or nothing if the name fits no symbol or several."""
        found = self._fitting(name)
        return found if len({each.symbol.qualified for each in found}) == 1 else []

    def advice(self, name: str) -> str:
        """A question that names what might have been meant, if anything might."""
        text, types, _ = split_call(_squeezed(split_mount(name, self.mounts)[1]))
        if types is not None and (overloads := self.find(text)):
            near = [f"{symbol.qualified}({_types(symbol, ', ')})" for *_, symbol in overloads]
        elif ambiguous := self._fitting(name):
            near = [symbol.qualified for *_, symbol in ambiguous]
        else:
            keys = [
                close for key in _keys(text) for close in get_close_matches(key, self._by_name, cutoff=0.75)
            ]
            names = {symbol.qualified for key in keys for *_, symbol in self._by_name[key]}
            near = get_close_matches(text, names, _SUGGESTIONS, cutoff=0)
        listed = " or ".join(map(repr, list(dict.fromkeys(near))[:_SUGGESTIONS]))
        return listed and f"Did you mean {listed}?"

    def _fitting(self, name: str) -> list[Found]:
        """The best matches: a whole name wins over the end of one, and then the earliest source wins."""
        mount, text = split_mount(name, self.mounts)
        text = _squeezed(text).removeprefix("::")
        function, types, tail = split_call(text)
        call = bool(function) and types is not None and tail in ("", "const")
        text = function if call else text
        ranked = defaultdict(list)
        for found in (found for key in _keys(text) for found in self._by_name.get(key, ())):
            symbol = found.symbol
            qualified = _squeezed(symbol.qualified)
            is_compound = symbol.kind in _COMPOUNDS
            if (
                mount in (None, found.mount)
                and f"/{qualified}".endswith((f"/{text}", f"::{text}", f".{text}"))
                and not (call and is_compound)
            ):
                ranked[
                    found.is_coverage, qualified != text, self.mounts.index(found.mount), not is_compound
                ].append(found)
        best = ranked[min(ranked)] if ranked else []
        return _overloads(best, ",".join(types or ()), bool(tail)) if call else best

    @cached_property
    def _by_name(self) -> dict[str, list[Found]]:
        by_name = defaultdict(list)
        for mount, symbols, is_coverage in self.groups:
            for symbol in symbols:
                by_name[_squeezed(symbol.name)].append(Found(mount, is_coverage, symbol))
        return dict(by_name)


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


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
