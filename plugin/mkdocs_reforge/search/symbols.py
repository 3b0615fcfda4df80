"""The symbol index: one file that is enough to rank, and small chunks with what a result shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix
from typing import TypeVar

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.symbols import CLASS_KINDS, TITLE_KINDS, Symbol
from mkdocs_reforge.model.urls import join, relative
from mkdocs_reforge.names.hierarchy import ClassName
from mkdocs_reforge.names.parser import split_scope, without_arguments
from mkdocs_reforge.rendering.assets import data_script

T = TypeVar("T")

_OPERATOR = re.compile(r"\boperator\b")
_CONVERSION = re.compile(r"operator \w")
_SPACE_BESIDE_SIGN = re.compile(r"\s+(?!\w)|(?<!\w)\s+")
_SEPARATOR_AT_END = re.compile(r"[:./\\]+$")

CHUNK_ENTRIES = 32
BUCKET_ALIASES = 512
_SHOWN_CHARACTERS = 160

#: Each class that has bases, with them.
ClassBases = list[tuple[ClassName, list[ClassName]]]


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
            name, scope = name_and_scope(symbol)
            if name:
                groups[name, scope, number, "class" if symbol.kind in CLASS_KINDS else symbol.kind].append(
                    symbol
                )
    ordered = sorted(groups.items(), key=lambda group: (group[0][0].lower(), group[0]))
    return [entry for key, symbols in ordered for entry in _entries(*key[:3], symbols)]


def _entries(name: str, scope: str, source: int, symbols: list[Symbol]) -> Iterator[SearchEntry]:
    if len(symbols) > 1:
        symbols = sorted({symbol.url: symbol for symbol in symbols}.values(), key=_preference)
    if symbols[0].kind == "page":
        yield from (SearchEntry(name, scope, source, [page]) for page in symbols)
        return
    files = defaultdict(list)
    for symbol in symbols:
        files[symbol.defined.file if symbol.defined else ""].append(symbol)
    if not scope and len(files) > 1 and not _are_overloads(symbols):
        yield from (SearchEntry(name, scope, source, own, file) for file, own in files.items())
    else:
        yield SearchEntry(name, scope, source, symbols)


def _are_overloads(symbols: list[Symbol]) -> bool:
    """Each program has its own `main`, and each C file its own static functions."""
    places = [symbol for symbol in symbols if symbol.defined]
    in_c = any(symbol.defined and symbol.defined.file.endswith(".c") for symbol in places)
    return not in_c and len({symbol.signature for symbol in places}) == len(places)


def _preference(symbol: Symbol) -> tuple[bool, ...]:
    specialised = without_arguments(symbol.qualified) != symbol.qualified
    return symbol.access != "public", symbol.deprecated, specialised, not symbol.brief


def name_and_scope(symbol: Symbol) -> tuple[str, str]:
    name = symbol.name
    scope = _SEPARATOR_AT_END.sub("", symbol.qualified.rpartition(name)[0]) if name else ""
    if symbol.kind == "group" or symbol.kind in TITLE_KINDS:
        return " ".join(name.split()), scope
    if symbol.kind in ("file", "directory"):
        folder, _, name = name.rpartition("/")
        return " ".join(name.split()), "/".join(filter(None, (scope, folder)))
    name = name if _CONVERSION.match(name) else without_arguments(name) or name
    name = _SPACE_BESIDE_SIGN.sub("", name) if _OPERATOR.match(name) else name
    return " ".join(name.split()), without_arguments(scope)


def symbol_index(
    sources: list[Searchable], bases: ClassBases, has_prose: bool, has_releases: bool = False
) -> dict[str, bytes]:
    """The index's files, by name. site_templates/search/engine/types.d.ts describes them."""
    entries = fold(sources)
    details = [_detail(entry, sources[entry.source]) for entry in entries]
    buckets = _alias_buckets(sources, entries)
    chunks = {
        f"details/{start // CHUNK_ENTRIES}.js": data_script(details[start : start + CHUNK_ENTRIES])
        for start in range(0, len(details), CHUNK_ENTRIES)
    } | {f"aliases/{number}.js": data_script(bucket) for number, bucket in enumerate(buckets)}

    names = Counter(entry.name for entry in entries)
    classes = _numbered(sorted({name for derived, its in bases for name in (derived, *its)}))
    scopes = _numbered(sorted({entry.scope for entry in entries} | {name for _, name in classes}))
    mounts = {source.mount: number for number, source in reversed(list(enumerate(sources)))}
    bases_of = {derived: [classes[base] for base in its] for derived, its in bases}
    typedefs = {
        ClassName(source.mount, symbol.qualified)
        for source in sources
        for symbol in source.symbols
        if symbol.kind == "typedef"
    }
    traits: dict[tuple[object, ...], int] = {}
    index = {
        "sources": [{"mount": source.mount, "title": source.title} for source in sources],
        "names": _shortened(names),
        "counts": list(names.values()),
        "scopes": _shortened(scopes),
        "scopeOf": [scopes[entry.scope] for entry in entries],
        "traitsOf": [traits.setdefault(_traits(e, sources[e.source], names), len(traits)) for e in entries],
        "traits": list(traits),
        "classes": [(mounts[each.mount], scopes[each.name], bases_of.get(each, [])) for each in classes],
        "typedefs": [number for each, number in classes.items() if each in typedefs],
        "chunkEntries": CHUNK_ENTRIES,
        "aliasBuckets": len(buckets),
        "hasProse": has_prose,
        "hasReleases": has_releases,
        "version": xxh3_64_hexdigest(b"".join(chunks.values()))[:8],
    }
    return {"index.js": data_script(index)} | chunks


def _shortened(texts: Iterable[str]) -> list[str]:
    """One character, counted from `0`, stands for the start that each text shares with the one before."""
    shortened = []
    for before, text in pairwise(["", *texts]):
        # JavaScript counts some other characters as two.
        shared = len(commonprefix([before[:40], text])) if text.isascii() else 0  # noqa: RUF071
        shortened.append(chr(ord("0") + shared) + text[shared:])
    return shortened


def _numbered(items: list[T]) -> dict[T, int]:
    return {item: number for number, item in enumerate(items)}


def _traits(entry: SearchEntry, source: Searchable, names: Container[str]) -> tuple[object, ...]:
    symbol = entry.symbols[0]
    marks = (
        symbol.access != "public" and symbol.access,
        symbol.deprecated and "deprecated",
        _is_namesake(entry, names) and "echo",
        (source.listings is None or symbol.url in source.listings) and "listing",
        source.listings is None and "coverage",
        not symbol.brief and "undocumented",
    )
    return symbol.kind, entry.source, tuple(filter(None, marks))


def _is_namesake(entry: SearchEntry, names: Container[str]) -> bool:
    """Whether it is named after another symbol, as constructors, destructors and many files are."""
    kind = entry.symbols[0].kind
    if kind == "file":
        return entry.name.rpartition(".")[0] in names
    owner = split_scope(entry.scope)[1]
    return kind in ("function", "member") and entry.name.removeprefix("~") == owner


def _detail(entry: SearchEntry, source: Searchable) -> tuple[object, ...]:
    symbol = entry.symbols[0]
    url = _href(source, symbol.url)
    return url, _clipped(symbol.signature), _clipped(symbol.brief), len(entry.symbols), entry.file


def _clipped(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def _href(source: Searchable, url: str) -> str:
    page, mark, anchor = url.partition("#")
    return _page_href(source.mount, page) + mark + anchor


@lru_cache(maxsize=1 << 14)
def _page_href(mount: str, page: str) -> str:
    return relative("", join(mount, page))


def bucket_of(text: str, count: int) -> int:
    """The same as in site_templates/search/engine/engine.js."""
    return sum(text.encode()) % count


def _alias_buckets(sources: list[Searchable], entries: list[SearchEntry]) -> list[dict[str, tuple[int, str]]]:
    """Mangled names are long and seldom asked for, so the browser loads only the bucket of one."""
    aliases = list(_aliases(sources, entries))
    buckets: list[dict[str, tuple[int, str]]] = [{} for _ in range(0, len(aliases), BUCKET_ALIASES)]
    for alias, number, url in aliases:
        buckets[bucket_of(alias, len(buckets))].setdefault(alias, (number, url))
    return buckets


def _aliases(sources: list[Searchable], entries: list[SearchEntry]) -> Iterator[tuple[str, int, str]]:
    numbers = {
        (entry.source, symbol.url): number
        for number, entry in enumerate(entries)
        if sources[entry.source].aliases
        for symbol in entry.symbols
    }
    for position, source in enumerate(sources):
        for alias, url in source.aliases.items():
            if (position, url) in numbers:
                yield alias, numbers[position, url], _href(source, url)
