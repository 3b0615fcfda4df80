"""Results of calls, kept on disk by the content that they came from."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from xxhash import xxh3_64

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.packs import DAY, KEPT_DAYS, Packs
from mkdocs_reforge.sources.files import InputFile

T = TypeVar("T")

#: Their versions shape our results.
_LIBRARIES = ("selectolax", "nh3", "math-core", "pygments", "pygraphviz", "multi-demangle", "pycxxfilt")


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
        """Drops what no build has used for some time, other versions' results too."""
        expired = time.time() - KEPT_DAYS * DAY
        # A folder of results goes only once it is empty.
        drops: dict[str, Callable[[Path], None]] = {
            "results-*/*": os.unlink,
            "results-*": os.rmdir,
            "archives/*": shutil.rmtree,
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

    def _load(self, call: Call[T]) -> bytes | None:
        return self._packs.get(call.key)

    def _store(self, call: Call[T], result: T) -> bytes:
        self._packs.put(call.key, data := msgspec.msgpack.encode(result))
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
def _packs(folder: Path, _process: int) -> Packs:
    return Packs(folder)


@cache
def _decoder(function: Callable[..., object]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


@cache
def _code_digest() -> str:
    """Stands for our version, and also changes with each edit of a checkout."""
    digest = xxh3_64(" ".join(map(version, _LIBRARIES)).encode())
    for package, suffix in (("mkdocs_reforge", ".py"), ("mkdocs_reforge.site_templates", ".html")):
        for folder, _, names in sorted(os.walk(str(files(package)))):
            for name in sorted(name for name in names if name.endswith(suffix)):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
