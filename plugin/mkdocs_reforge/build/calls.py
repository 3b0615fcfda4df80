"""Work described as data, so that any process can do it and the cache can know it."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

import msgspec
from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.sources.files import InputFile

T_co = TypeVar("T_co", covariant=True)


class Call(Generic[T_co]):
    """A pure, module-level function with its arguments.

    An argument, or an item of a list argument, may be another `Call`, which stands for its result,
    or an `InputFile`, which stands for its text. So large values never pass through the parent process.
    The result is cached as the function's return annotation, unless `keep` is false.
    """

    def __init__(self, function: Callable[..., T_co], *arguments: object, keep: bool = True) -> None:
        self.function = function
        self.arguments = arguments
        self.keep = keep

    @cached_property
    def key(self) -> str:
        name = f"{self.function.__module__}.{self.function.__qualname__}"
        return xxh3_128_hexdigest(_ENCODER.encode((name, self.arguments)))

    def file(self) -> InputFile | None:
        """The first input that it reads, to name in a message."""
        for argument in self.arguments:
            found = argument.file() if isinstance(argument, Call) else argument
            if isinstance(found, InputFile):
                return found
        return None


def _identity(argument: Call[object] | InputFile) -> str:
    return argument.key if isinstance(argument, Call) else argument.digest


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_identity, order="deterministic")
