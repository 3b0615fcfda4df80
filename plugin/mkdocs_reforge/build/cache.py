"""Results of calls, kept on disk by the content that they came from."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from io import FileIO
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from xxhash import xxh3_64, xxh3_64_digest

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.sources.files import InputFile

T = TypeVar("T")

KEPT_DAYS = 7
#: Their versions shape our results.
_LIBRARIES = ("selectolax", "nh3", "math-core", "pygments", "pygraphviz", "multi-demangle", "pycxxfilt")
_DAY = 24 * 3600
_CHECKSUM_BYTES = 8


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries = folder / f"results-{_code_digest()}"

    def evaluate(self, call: Call[T]) -> T:
        """A call's result, from the disk if it is there and whole."""
        if not call.keep:
            return self._run(call)
        if stored := self._load(call):
            return decoded(call, stored)
        result = self._run(call)
        self._store(call, result)
        return result

    def encoded(self, call: Call[T]) -> bytes:
        """The same as it is stored, which is also the quickest way from one process to another."""
        return self._load(call) or self._store(call, self._run(call))

    def open(self) -> None:
        with suppress(OSError):
            self._entries.mkdir(parents=True, exist_ok=True)
            (self._folder / ".gitignore").write_text("*\n")

    def sweep(self) -> None:
        """Drops, about once a day, what no build has used for some time."""
        stamp, now = self._entries / "swept", time.time()
        with suppress(OSError):
            swept = stamp.stat().st_mtime if stamp.exists() else None
            if swept and swept > now - _DAY:
                return
            stamp.touch()
            for path in [*self._folder.glob("results-*"), *self._folder.glob("archives/*")]:
                last_used = (path / "swept" if (path / "swept").exists() else path).stat().st_mtime
                if last_used < now - KEPT_DAYS * _DAY:
                    shutil.rmtree(path)
            for entry in os.scandir(self._entries) if swept else ():
                if entry.stat().st_mtime < now - KEPT_DAYS * _DAY:
                    Path(entry).unlink()

    def _load(self, call: Call[T]) -> bytes | None:
        path = f"{self._entries}/{call.key}"  # A `Path` costs as much to make as a small entry to read.
        try:
            with FileIO(path) as file:
                checksum, data = file.read(_CHECKSUM_BYTES), file.readall()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        # The checksum stands in for locks: an entry that is half written is simply made again.
        return data if checksum == xxh3_64_digest(data) else None

    def _store(self, call: Call[T], result: T) -> bytes:
        data = msgspec.msgpack.encode(result)
        # A cache that cannot be written only makes the next build slower.
        with suppress(OSError), open(f"{self._entries}/{call.key}", "wb") as file:  # noqa: PTH123
            file.writelines((xxh3_64_digest(data), data))
        return data

    def _run(self, call: Call[T]) -> T:
        return call.function(*map(self._value, call.arguments))

    def _value(self, argument: object) -> object:
        if isinstance(argument, Call):
            return self.evaluate(argument)
        if isinstance(argument, InputFile):
            return argument.text()
        if isinstance(argument, list) and argument and isinstance(argument[0], Call | InputFile):
            return [self._value(item) for item in argument]
        return argument


def decoded(call: Call[T], data: bytes) -> T:
    result: T = _decoder(call.function).decode(data)
    return result


@cache
def _decoder(function: Callable[..., object]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


@cache
def _code_digest() -> str:
    """Stands for our version, and also changes with each edit of a checkout."""
    digest = xxh3_64(" ".join(map(version, _LIBRARIES)).encode())
    for package, pattern in (("mkdocs_reforge", "*.py"), ("mkdocs_reforge.site_templates", "*.html")):
        for path in sorted(Path(str(files(package))).rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()
