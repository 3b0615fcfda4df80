"""Results of calls, kept on disk by the content that they came from."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from xxhash import xxh3_64, xxh3_64_digest

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.sources.files import InputFile

T = TypeVar("T")

_CHECKSUM_BYTES = 8


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries = folder / f"results-{_code_digest()}"

    def evaluate(self, call: Call[T]) -> T:
        """A call's result, from the disk if it is there and whole."""
        if not call.keep:
            return self._run(call)
        path = self._entries / call.key
        with suppress(OSError):
            entry = memoryview(path.read_bytes())
            # The checksum stands in for locks: an entry that is half written is simply made again.
            if entry[:_CHECKSUM_BYTES] == xxh3_64_digest(entry[_CHECKSUM_BYTES:]):
                stored: T = _decoder(call.function).decode(entry[_CHECKSUM_BYTES:])
                return stored
        result = self._run(call)
        data = msgspec.msgpack.encode(result)
        with suppress(OSError):  # A cache that cannot be written only makes the next build slower.
            path.write_bytes(xxh3_64_digest(data) + data)
        return result

    def open(self) -> None:
        with suppress(OSError):
            self._entries.mkdir(parents=True, exist_ok=True)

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


@cache
def _decoder(function: Callable[..., object]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


@cache
def _code_digest() -> str:
    """Stands for our version, and also changes with each edit of a checkout."""
    digest = xxh3_64()
    for package, pattern in (("mkdocs_reforge", "*.py"), ("mkdocs_reforge.site_templates", "*.html")):
        for path in sorted(Path(str(files(package))).rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()
