"""One file of a source, known by its content."""

import codecs
import gzip
import os
import zlib
from io import BytesIO, FileIO
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.model.problems import InputError

MAX_FILE_BYTES = 512 << 20
_GZIP_MAGIC = b"\x1f\x8b"
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def decode(data: bytes) -> str:
    """UTF-8 goes before the declared encoding because pages declare theirs falsely."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4.dammit import EncodingDetector, UnicodeDammit  # It is slow to import, and seldom needed.

    # The list leaves nothing to guesswork, whose result would depend on what else is installed.
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    encodings = ["utf-8", declared or "utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def decode_start(data: bytes) -> str:
    """For detecting a format, whose marks are ASCII. The data may be binary, or end inside a character."""
    return decode(data) if data.startswith(_WIDE_MARKS) else data.decode("utf-8-sig", "replace")


class InputFile:
    """A cache key contains only its digest, so the key is the same in any checkout."""

    __slots__ = ("digest", "kind", "location", "name", "size")

    def __init__(
        self, location: str | Path, name: str, digest: str, kind: str = "other", size: int = 0
    ) -> None:
        #: Text, since a `Path` costs more to make and to send than a small file does to read.
        self.location = str(location)
        #: From the root of its tree or report, with `/`, and without the `.gz` of a packed page.
        self.name = name
        self.digest = digest
        #: One that a format declares, or `page` for other HTML, `template` or `other`.
        self.kind = kind
        #: In bytes, or 0 if it is not known. It only helps to share out the work.
        self.size = size

    def __reduce__(self) -> tuple[object, ...]:
        return InputFile, (self.location, self.name, self.digest, self.kind)

    @classmethod
    def at(cls, path: str | Path, name: str) -> "InputFile":
        return cls(path, name, xxh3_128_hexdigest(read_unpacked(path)))

    @property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def is_page(self) -> bool:
        return self.kind.endswith("page")

    def flaw(self) -> str | None:
        """What is wrong with a file that should be text but not HTML, if that is plain to see."""
        if self.kind == "page":
            return "is a web page, perhaps an error page that was saved in its place"
        try:
            text = self.text()
        except InputError as error:
            return str(error)
        return "is binary" if "\0" in text[:1000] else None if text.strip() else "is empty"

    def renamed(self, name: str) -> "InputFile":
        return InputFile(self.location, name, self.digest, self.kind, self.size)

    def text(self) -> str:
        return self.read()[0]

    def head(self, size: int) -> str:
        return decode_start(read_unpacked(self.location, size))

    def read(self) -> tuple[str, bool]:
        """Its text, and whether the file still has the content that its digest stands for."""
        data = read_unpacked(self.location)
        return decode(data), xxh3_128_hexdigest(data) == self.digest


def read_unpacked(path: str | Path, size: int | None = None) -> bytes:
    """With a `size`, gives only the first so many bytes."""
    try:
        with FileIO(path) as file:
            _check_size(os.fstat(file.fileno()).st_size)
            return unpacked(file.readall(), size)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from error


def unpacked(data: bytes, size: int | None = None) -> bytes:
    """A file's bytes, unpacked if they are gzip, as packagers and `genhtml --html-gzip` leave them."""
    try:
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(size or MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot be read: {error}") from error
    _check_size(len(data))
    return data[:size]


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
