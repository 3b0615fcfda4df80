"""One file of an input, known by its content."""

import gzip
import zlib
from pathlib import Path
from typing import Literal

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.text import decode

MAX_FILE_BYTES = 1 << 30
_GZIP_MAGIC = b"\x1f\x8b"

FileKind = Literal[
    "doxygen-page",
    "genhtml-page",
    "page",
    "search-page",
    "navtree",
    "map",
    "svg",
    "dot",
    "diff",
    "tracefile",
    "function-table",
    "other",
]


class InputFile:
    """Not a record: a cache key holds its digest alone, and so stays the same in any checkout."""

    __slots__ = ("digest", "kind", "name", "path")

    def __init__(self, path: Path, name: str, digest: str, kind: FileKind = "other") -> None:
        self.path = path
        #: From the root of its tree or report, with `/`, and without the `.gz` of a packed page.
        self.name = name
        self.digest = digest
        self.kind = kind

    @classmethod
    def at(cls, path: Path, name: str) -> "InputFile":
        return cls(path, name, xxh3_128_hexdigest(read_unpacked(path)))

    def text(self) -> str:
        return decode(read_unpacked(self.path))


def read_unpacked(path: Path) -> bytes:
    """A file's bytes, unpacked if they are gzip, as packagers and `genhtml --html-gzip` leave them."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP_MAGIC)
            if packed:
                data = gzip.GzipFile(fileobj=file).read(MAX_FILE_BYTES + 1)
            elif path.stat().st_size <= MAX_FILE_BYTES:
                return file.read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from error
    if not packed or len(data) > MAX_FILE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data
