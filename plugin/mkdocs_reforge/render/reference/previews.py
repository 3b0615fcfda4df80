"""The signatures and briefs that a link shows on hover, shared by all pages."""

from zlib import crc32

from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.render.data import data_script

#: About 15 KB on the wire.
_SHARD_SYMBOLS = 400


def render_previews(symbols: list[Symbol]) -> dict[str, bytes]:
    """The browser reads `count.js`, and finds a URL's shard by the same checksum."""
    shards: list[dict[str, tuple[str, str, str, str]]] = [
        {} for _ in range(len(symbols) // _SHARD_SYMBOLS + 1)
    ]
    for symbol in symbols:
        shard = shards[crc32(symbol.url.encode()) % len(shards)]
        shard[symbol.url] = (symbol.kind, symbol.qualified, symbol.signature, symbol.brief)
    return {"count.js": data_script(len(shards))} | {f"{n}.js": data_script(s) for n, s in enumerate(shards)}
