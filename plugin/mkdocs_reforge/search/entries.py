"""Symbols, folded into the results that a reader wants to see."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.names.parser import without_arguments

_OPERATOR = re.compile(r"\boperator\b")
_CONVERSION = re.compile(r"operator \w")
_SPACE_BESIDE_SIGN = re.compile(r"\s+(?!\w)|(?<!\w)\s+")
_SEPARATOR_AT_END = re.compile(r"[:./\\]+$")
_TITLED_KINDS = frozenset({"file", "directory", "group"})


class Searchable(Struct):
    """The symbols of one source, with URLs from its mount."""

    mount: str
    title: str
    symbols: list[Symbol]
    #: Other exact spellings, such as mangled names, with the URLs of their symbols.
    aliases: dict[str, str] = {}
    #: Its pages that are source code, by URL. They rank below documentation. None means all of them.
    listings: dict[str, str] | None = None


class SearchEntry(Struct):
    """One result: a symbol with its overloads and instantiations."""

    name: str
    scope: str
    source: int
    #: The one that the result opens comes first.
    symbols: list[Symbol]
    #: Distinguishes results that are otherwise the same.
    file: str = ""


def fold(sources: list[Searchable]) -> list[SearchEntry]:
    """Entries in the order of their names, so that those of one prefix lie together."""
    groups: dict[tuple[str, str, int, str], list[Symbol]] = defaultdict(list)
    for number, source in enumerate(sources):
        for symbol in source.symbols:
            name, scope = _name_and_scope(symbol)
            if name:
                groups[name, scope, number, "class" if symbol.kind in CLASS_KINDS else symbol.kind].append(
                    symbol
                )
    ordered = sorted(groups.items(), key=lambda group: (group[0][0].lower(), group[0]))
    return [entry for key, symbols in ordered for entry in _entries(*key[:3], symbols)]


def _entries(name: str, scope: str, source: int, symbols: list[Symbol]) -> Iterator[SearchEntry]:
    if len(symbols) > 1:
        symbols = sorted({symbol.url: symbol for symbol in symbols}.values(), key=_preference)
    # Global names of one signature in several files are no overloads: think of each program's `main`.
    twins = {s.defined.file: s for s in symbols if s.defined and s.signature == symbols[0].signature}
    if scope or len(twins) < 2:
        yield SearchEntry(name, scope, source, symbols)
    else:
        yield from (SearchEntry(name, scope, source, [symbol], file) for file, symbol in twins.items())


def _preference(symbol: Symbol) -> tuple[bool, ...]:
    specialised = without_arguments(symbol.qualified) != symbol.qualified
    return symbol.access != "public", symbol.deprecated, specialised, not symbol.brief


def _name_and_scope(symbol: Symbol) -> tuple[str, str]:
    name = symbol.name
    scope = _SEPARATOR_AT_END.sub("", symbol.qualified.rpartition(name)[0]) if name else ""
    if symbol.kind in _TITLED_KINDS:
        folder, _, name = name.rpartition("/") if symbol.kind != "group" else ("", "", name)
        return " ".join(name.split()), "/".join(filter(None, (scope, folder)))
    name = name if _CONVERSION.match(name) else without_arguments(name) or name
    name = _SPACE_BESIDE_SIGN.sub("", name) if _OPERATOR.match(name) else name
    return " ".join(name.split()), without_arguments(scope)
