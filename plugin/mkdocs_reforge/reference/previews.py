"""What a link to a symbol shows on hover or focus."""

from collections.abc import Mapping
from zlib import crc32

import msgspec

from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.rendering.assets import data_script

#: From a tree's mount.
PREVIEWS = "reforge/previews"
#: About 15 KB on the wire.
_SHARD_SYMBOLS = 400

Preview = tuple[str, str, str, str]


def preview_of(symbol: Symbol) -> Preview:
    return symbol.kind, symbol.qualified, symbol.signature, symbol.brief


def render_previews(symbols: bytes) -> dict[str, bytes]:
    found = msgspec.msgpack.decode(symbols, type=list[Symbol])
    return in_shards({symbol.url: preview_of(symbol) for symbol in found})


def in_shards(by_url: Mapping[str, object]) -> dict[str, bytes]:
    """The browser reads `count.js`, and finds a URL's shard by the same checksum."""
    shards: list[dict[str, object]] = [{} for _ in range(len(by_url) // _SHARD_SYMBOLS + 1)]
    for url, value in by_url.items():
        shards[crc32(url.encode()) % len(shards)][url] = value
    return {"count.js": data_script(len(shards))} | {f"{n}.js": data_script(s) for n, s in enumerate(shards)}
