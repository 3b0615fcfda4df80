"""The index of what authors wrote: where each word stands, and the passages themselves.

Words are numbered through all passages, so the browser can recognise a phrase before it loads any text.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import sub
from typing import NamedTuple, TypeVar

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.urls import join, relative
from mkdocs_reforge.rendering.assets import data_script

T = TypeVar("T")

#: About the size of each file that a query loads.
FILE_CHARACTERS = 5000
#: The same as in site_templates/search/engine/words.js. Chinese and Japanese have no spaces to split at.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|(?:[^\W_\u3040-\u30ff\u3400-\u9fff]|[\u0300-\u036f])+")
#: Lowers letters, and makes a space of all but letters and digits.
_ASCII_WORDS = bytes(ord(chr(code).lower()) if bytes([code]).isalnum() else 32 for code in range(256))
_ACCENT = re.compile("[\u0300-\u036f]")
#: A long passage is split, after a sentence if it has any.
_PIECE = re.compile(r".{1,3000}$|.{1000,3000}[.。] |.{1000,3000} |.{1,3000}", re.DOTALL)
#: Doxygen's lists repeat what stands on the members' own pages.
_LISTS = ("todo.html", "deprecated.html", "bug.html", "test.html")


class ProsePage(Struct, array_like=True):
    mount: str
    url: str
    title: str


class IndexedPassage(NamedTuple):
    href: str
    page: str
    heading: str
    text: str


def words_of(text: str) -> list[str]:
    """In lower case and without accents."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    words = map(str.lower, _WORD.findall(text))
    return [word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word)) for word in words]


def index_prose(pages: list[ProsePage], passages: list[list[Passage]]) -> dict[str, bytes]:
    """The index's files, by name. site_templates/search/engine/types.d.ts describes them."""
    indexed: list[IndexedPassage] = []
    parts, seen = [], set[tuple[str, str]]()
    ordered = sorted(zip(pages, passages, strict=True), key=lambda pair: pair[0].url in _LISTS)
    for (mount, is_list), part in groupby(ordered, lambda pair: (pair[0].mount, pair[0].url in _LISTS)):
        indexed += _distinct(part, seen)
        parts.append({"mount": mount, "isList": is_list, "end": len(indexed)})

    positions: dict[str, list[int]] = defaultdict(list)
    lengths, heading_lengths, total = [], [], 0
    for passage in indexed:
        heading = words_of(passage.heading)
        words = heading + words_of(passage.text)
        for position, word in enumerate(words, total):
            positions[word].append(position)
        total += len(words)
        lengths.append(len(words))
        heading_lengths.append(len(heading))

    gaps = ((word, list(map(sub, found, [0, *found]))) for word, found in sorted(positions.items()))
    shards = _in_files((row, len(row[0]) + 8 + 4 * len(row[1])) for row in gaps)
    chunks = _in_files((passage, sum(map(len, passage))) for passage in indexed)
    files = {f"words/{number}.js": data_script(shard) for number, shard in enumerate(shards)}
    files |= {f"passages/{number}.js": data_script(chunk) for number, chunk in enumerate(chunks)}
    index = {
        "parts": parts,
        "lengths": lengths,
        "headingLengths": heading_lengths,
        "firstWords": [shard[0][0] for shard in shards],
        "chunkLengths": list(map(len, chunks)),
        "version": xxh3_64_hexdigest(b"".join(files.values()))[:8],
    }
    return {"index.js": data_script(index)} | files


def _distinct(
    pages: Iterable[tuple[ProsePage, list[Passage]]], seen: set[tuple[str, str]]
) -> Iterator[IndexedPassage]:
    """Doxygen repeats a member's words under each override, which would crowd out all else."""
    for page, passages in pages:
        href = relative("", join(page.mount, page.url))
        for passage in passages:
            if (identity := (page.mount, passage.text)) not in seen:
                seen.add(identity)
                url = f"{href}#{passage.anchor}" if passage.anchor else href
                for piece in _PIECE.findall(passage.text):
                    yield IndexedPassage(url, page.title, passage.heading or page.title, piece)


def _in_files(sized: Iterable[tuple[T, int]]) -> list[list[T]]:
    files: list[list[T]] = []
    room = 0
    for item, size in sized:
        if size > room:
            files.append([])
            room = FILE_CHARACTERS
        files[-1].append(item)
        room -= size
    return files
