"""Results of calls, kept on disk by the content that they came from."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib.metadata import requires, version
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from xxhash import xxh3_64

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.packs import DAY, KEPT_DAYS, Packs
from mkdocs_reforge.sources.files import InputFile

T = TypeVar("T")

#: `cache_dir` may have a user's files in it. MkDocs never publishes a hidden folder.
CACHE_FOLDER = ".reforge-cache"


class Cache:
    def __init__(self, cache_dir: Path) -> None:
        self._folder = cache_dir / CACHE_FOLDER
        self._entries = self._folder / f"results-{_code_digest()}"
        self.archives = self._folder / f"archives-{_code_digest()}"
        #: How often a file was found to have changed since its digest was taken.
        self._changed_reads = 0

    def evaluate(self, call: Call[T]) -> T:
        """A call's result, from the disk if it is there and whole."""
        if not call.is_cached:
            return self._run(call)
        stored = self._packs.get(call.key)
        return decoded(call, stored) if stored else self._run_and_store(call)[0]

    def encoded(self, call: Call[T]) -> bytes:
        """The same as it is stored, which is also the quickest way from one process to another."""
        return self._packs.get(call.key) or self._run_and_store(call)[1]

    def open(self) -> None:
        with suppress(OSError):
            self._entries.mkdir(parents=True, exist_ok=True)
            (self._folder / ".gitignore").write_text("*\n")

    def sweep(self) -> None:
        """Drops what no build has used for some time, other versions' results too."""
        expired = time.time() - KEPT_DAYS * DAY
        # A version's folder goes only once it is empty.
        drops: dict[str, Callable[[Path], None]] = {
            "results-*/*.pack": os.unlink,
            "archives-*/*": shutil.rmtree,
            "*-*": os.rmdir,
        }
        for pattern, drop in drops.items():
            for path in self._folder.glob(pattern):
                with suppress(OSError):
                    if path.stat().st_mtime < expired:
                        drop(path)

    def batch(self) -> AbstractContextManager[None]:
        """Calls are evaluated inside one. Other processes get its results when it ends."""
        self._packs = _packs(self._entries, os.getpid())
        return self._packs.batch()

    def _run_and_store(self, call: Call[T]) -> tuple[T, bytes]:
        """A result that came from a changed file is not stored, since its key stands for the old content."""
        changed_before = self._changed_reads
        result = self._run(call)
        data = msgspec.msgpack.encode(result)
        if self._changed_reads == changed_before:
            self._packs.put(call.key, data)
        return result, data

    def _run(self, call: Call[T]) -> T:
        return call.function(*map(self._value, call.arguments))

    def _value(self, argument: object) -> object:
        if isinstance(argument, Call):
            return self.evaluate(argument)
        if isinstance(argument, InputFile):
            text, is_unchanged = argument.read()
            self._changed_reads += not is_unchanged
            return text
        if isinstance(argument, list) and argument and isinstance(argument[0], Call | InputFile):
            return [self._value(item) for item in argument]
        return argument


def decoded(call: Call[T], data: bytes) -> T:
    result: T = _decoder(call.function).decode(data)
    return result


@cache
def _packs(folder: Path, _process: int) -> Packs:
    return Packs(folder)


@cache
def _decoder(function: Callable[..., object]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


@cache
def _code_digest() -> str:
    """A digest of the versions of Python and the libraries, and of our own code."""
    libraries = (
        re.split(r"[^\w.-]", line)[0] for line in requires("mkdocs-reforge") or () if ";" not in line
    )
    digest = xxh3_64(f"{sys.version_info[:3]} {[*map(version, libraries)]}".encode())
    for package, suffix in (("mkdocs_reforge", ".py"), ("mkdocs_reforge.site_templates", (".html", ".svg"))):
        for folder, _, names in sorted(os.walk(str(files(package)))):
            for name in sorted(name for name in names if name.endswith(suffix)):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
