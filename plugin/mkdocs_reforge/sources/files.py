"""One file of an input, known by its content."""

import gzip
import os
import zlib
from io import BytesIO, FileIO
from pathlib import Path
from typing import Literal

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.text import decode

MAX_FILE_BYTES = 512 << 20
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
    "tag-file",
    "template",
    "other",
]


class InputFile:
    """Not a record: a cache key holds its digest alone, and so stays the same in any checkout."""

    __slots__ = ("digest", "kind", "location", "name")

    def __init__(self, location: str | Path, name: str, digest: str, kind: FileKind = "other") -> None:
        #: Text, since a `Path` costs more to make and to send than a small file does to read.
        self.location = str(location)
        #: From the root of its tree or report, with `/`, and without the `.gz` of a packed page.
        self.name = name
        self.digest = digest
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return InputFile, (self.location, self.name, self.digest, self.kind)

    @classmethod
    def at(cls, path: Path, name: str) -> "InputFile":
        return cls(path, name, xxh3_128_hexdigest(read_unpacked(path)))

    @property
    def path(self) -> Path:
        return Path(self.location)

    def renamed(self, name: str) -> "InputFile":
        return InputFile(self.location, name, self.digest, self.kind)

    def text(self) -> str:
        return self.read()[0]

    def read(self) -> tuple[str, bool]:
        """Its text, and whether the file still has the content that its digest stands for."""
        data = read_unpacked(self.location)
        return decode(data), xxh3_128_hexdigest(data) == self.digest


def read_unpacked(path: str | Path) -> bytes:
    """A file's bytes, unpacked if they are gzip, as packagers and `genhtml --html-gzip` leave them."""
    try:
        with FileIO(path) as file:
            fits = os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES
            data = file.readall() if fits else b""
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from error
    if not fits or len(data) > MAX_FILE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data
