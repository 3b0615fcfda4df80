"""Results of calls, kept on disk under a key made of what they read.

Each process appends to a file of its own, since a file for each entry would take a tenth of a build.
Every block has a checksum, so one that is half written or damaged is simply not there.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, cached_property
from io import FileIO
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from xxhash import xxh3_64, xxh3_64_digest

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.sources.files import InputFile

DAY = 24 * 3600
#: A pack is dropped whole after this long. Halfway there, the entries in use move on to a new one.
KEPT_DAYS = 14
_CHECKSUM_BYTES = _SIZE_BYTES = 8
_CONTENTS = msgspec.msgpack.Decoder(dict[str, int])

T = TypeVar("T")

#: `cache_dir` may have a user's files in it. MkDocs never publishes a hidden folder.
CACHE_FOLDER = ".reforge-cache"


class Packs:
    """A pack is a run of batches: the size of a table of keys and lengths, that table, and the entries."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own = folder / f"{os.urandom(16).hex()}.pack"
        #: Each entry's pack, start and length.
        self._places: dict[str, tuple[str, int, int]] = {}
        self._indexed_bytes: dict[str, int] = {}
        self._ageing: set[str] = set()
        self._unwritten: dict[str, bytes] = {}

    @contextmanager
    def batch(self) -> Iterator[None]:
        """It sees all batches that ended before it began."""
        with suppress(OSError):
            self._catch_up()
        try:
            yield
        finally:
            # A cache that cannot be written only makes the next build slower.
            with suppress(OSError):
                self._write()
            self._unwritten.clear()

    def get(self, key: str) -> bytes | None:
        if key in self._unwritten or key not in self._places:
            return self._unwritten.get(key)
        pack, start, length = self._places[key]
        with suppress(OSError), FileIO(pack) as file:
            file.seek(start)
            data = _read_block(file, length)
            if data and pack in self._ageing:
                self.put(key, data)
            return data
        return None

    def put(self, key: str, data: bytes) -> None:
        self._unwritten[key] = data

    def _write(self) -> None:
        if self._unwritten:
            table = msgspec.msgpack.encode({key: len(data) for key, data in self._unwritten.items()})
            with self._own.open("ab", buffering=1 << 20) as file:
                file.write(len(table).to_bytes(_SIZE_BYTES))
                for block in (table, *self._unwritten.values()):
                    file.writelines((xxh3_64_digest(block), block))

    def _catch_up(self) -> None:
        # `DirEntry.stat` can be out of date on Windows.
        packs = [(os.stat(pack), pack.path) for pack in os.scandir(self._folder)]  # noqa: PTH116
        for stat, pack in sorted(packs, key=lambda found: found[0].st_mtime_ns):  # Newer entries win.
            if stat.st_mtime < time.time() - KEPT_DAYS * DAY / 2:
                self._ageing.add(pack)
            while self._index_next_batch(pack, stat.st_size):
                pass

    def _index_next_batch(self, pack: str, size: int) -> bool:
        if (start := self._indexed_bytes.get(pack, 0)) >= size:
            return False
        with FileIO(pack) as file:
            file.seek(start)
            if not (table := _read_block(file, min(int.from_bytes(file.read(_SIZE_BYTES)), size))):
                return False
            start = file.tell()
        for key, length in _CONTENTS.decode(table).items():
            self._places[key] = pack, start, length
            start += _CHECKSUM_BYTES + length
        self._indexed_bytes[pack] = start
        return True


def _read_block(file: FileIO, length: int) -> bytes | None:
    checksum, data = file.read(_CHECKSUM_BYTES), file.read(length)
    return data if checksum == xxh3_64_digest(data) else None


class Cache:
    def __init__(self, cache_dir: Path) -> None:
        self._folder = cache_dir / CACHE_FOLDER
        #: How often a file was found to have changed since its digest was taken.
        self._changed_reads = 0

    @cached_property
    def archives(self) -> Path:
        return self._folder / f"archives-{_code_digest()}"

    def evaluate(self, call: Call[T]) -> T:
        """A call's result, from the disk if it is there and whole."""
        if not call.is_cached:
            return self._run(call)
        stored = self._packs.get(call.key)
        return decoded(call, stored) if stored else self._run_and_store(call)[0]

    def encoded(self, call: Call[T]) -> bytes:
        """The same as it is stored, which is also the quickest way from one process to another."""
        return self._packs.get(call.key) or self._run_and_store(call)[1]

    def remembered(self, call: Call[T], is_whole: Callable[[], bool]) -> T:
        """Runs a call in the parent process. Its result is stored only if `is_whole` says so afterwards."""
        packs = _packs(self._entries, os.getpid())
        with packs.batch():
            if stored := packs.get(call.key):
                return decoded(call, stored)
        result = call.function(*call.arguments)
        with packs.batch():
            if is_whole():
                packs.put(call.key, msgspec.msgpack.encode(result))
        return result

    def open(self) -> None:
        self._entries = self._folder / f"results-{_code_digest()}"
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


class NoCache(Cache):
    """Stores no results. Archives are still unpacked into its folder."""

    def evaluate(self, call: Call[T]) -> T:
        return self._run(call)

    def encoded(self, call: Call[T]) -> bytes:
        return msgspec.msgpack.encode(self._run(call))

    def remembered(self, call: Call[T], is_whole: Callable[[], bool]) -> T:
        return self._run(call)

    def open(self) -> None:
        pass

    def sweep(self) -> None:
        pass

    def batch(self) -> AbstractContextManager[None]:
        return nullcontext()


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
    from importlib import metadata, resources  # They are slow to import, and `NoCache` does without.

    libraries = (
        re.split(r"[^\w.-]", line)[0] for line in metadata.requires("mkdocs-reforge") or () if ";" not in line
    )
    digest = xxh3_64(f"{sys.version_info[:3]} {[*map(metadata.version, libraries)]}".encode())
    for package, suffix in (("mkdocs_reforge", ".py"), ("mkdocs_reforge.site_templates", (".html", ".svg"))):
        for folder, _, names in sorted(os.walk(str(resources.files(package)))):
            for name in sorted(name for name in names if name.endswith(suffix)):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
