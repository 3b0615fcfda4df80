"""Bytes by key, on disk, shared between processes without locks.

Each process appends to a file of its own, since making a file for each entry would take a tenth of a build.
Every block has a checksum, so one that is half written or damaged is simply not there.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from uuid import uuid4

import msgspec
from xxhash import xxh3_64_digest

DAY = 24 * 3600
#: A pack is dropped whole after this long. Halfway there, the entries in use move on to a new one.
KEPT_DAYS = 14
_CHECKSUM_BYTES = _SIZE_BYTES = 8
_CONTENTS = msgspec.msgpack.Decoder(dict[str, int])


class Packs:
    """A pack is a run of batches: the size of a table of keys and lengths, that table, and the entries."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own = folder / f"{uuid4().hex}.pack"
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
