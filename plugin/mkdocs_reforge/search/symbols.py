"""The symbol index: one file that is enough to rank, and small chunks with what a result shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.model.urls import join, relative
from mkdocs_reforge.names.parser import split_scope, without_arguments
from mkdocs_reforge.rendering.assets import data_script

_OPERATOR = re.compile(r"\boperator\b")
_CONVERSION = re.compile(r"operator \w")
_SPACE_BESIDE_SIGN = re.compile(r"\s+(?!\w)|(?<!\w)\s+")
_SEPARATOR_AT_END = re.compile(r"[:./\\]+$")
_TITLED_KINDS = frozenset({"file", "directory", "group"})

CHUNK_ENTRIES = 96
BUCKET_ALIASES = 512
_SHOWN_CHARACTERS = 160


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


def symbol_index(sources: list[Searchable], has_prose: bool) -> dict[str, bytes]:
    """The index's files, by name. site_templates/search/worker/types.d.ts describes them."""
    entries = fold(sources)
    details = [_detail(entry, sources[entry.source]) for entry in entries]
    buckets = _alias_buckets(sources, entries)
    chunks = {
        f"details/{start // CHUNK_ENTRIES}.js": data_script(details[start : start + CHUNK_ENTRIES])
        for start in range(0, len(details), CHUNK_ENTRIES)
    } | {f"aliases/{number}.js": data_script(bucket) for number, bucket in enumerate(buckets)}

    names = Counter(entry.name for entry in entries)
    scopes = {scope: number for number, scope in enumerate(sorted({entry.scope for entry in entries}))}
    traits: dict[tuple[object, ...], int] = {}
    index = {
        "sources": [{"mount": source.mount, "title": source.title} for source in sources],
        "names": list(names),
        "counts": list(names.values()),
        "scopes": list(scopes),
        "scopeOf": [scopes[entry.scope] for entry in entries],
        "traitsOf": [traits.setdefault(_traits(e, sources[e.source], names), len(traits)) for e in entries],
        "traits": list(traits),
        "chunkEntries": CHUNK_ENTRIES,
        "aliasBuckets": len(buckets),
        "hasProse": has_prose,
        "version": xxh3_64_hexdigest(b"".join(chunks.values()))[:8],
    }
    return {"index.js": data_script(index)} | chunks


def _traits(entry: SearchEntry, source: Searchable, names: Container[str]) -> tuple[object, ...]:
    symbol = entry.symbols[0]
    marks = (
        symbol.access != "public" and symbol.access,
        symbol.deprecated and "deprecated",
        _is_namesake(entry, names) and "echo",
        (source.listings is None or symbol.url in source.listings) and "listing",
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


def _alias_buckets(sources: list[Searchable], entries: list[SearchEntry]) -> list[dict[str, tuple[int, str]]]:
    """Mangled names are long and seldom asked for, so the browser loads only the bucket of one."""
    aliases = list(_aliases(sources, entries))
    buckets: list[dict[str, tuple[int, str]]] = [{} for _ in range(0, len(aliases), BUCKET_ALIASES)]
    for alias, number, url in aliases:
        buckets[sum(alias.encode()) % len(buckets)].setdefault(alias, (number, url))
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
