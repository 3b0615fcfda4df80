"""The symbol index: one file that is enough to rank, and small chunks with what a row shows."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache

from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.urls import join, relative
from mkdocs_reforge.names.parser import split_scope
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.search.entries import Searchable, SearchEntry, fold

CHUNK_ENTRIES = 96
BUCKET_ALIASES = 512
_SHOWN_CHARACTERS = 160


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
