"""Work described as data, so that any process can do it and the cache can know it."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, ParamSpec, Self, TypeVar, cast

import msgspec
from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.sources.files import InputFile

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

#: In seconds, for the work on one file.
TIME_LIMIT = 60.0


class Call(Generic[T_co]):
    """A pure, module-level function with its arguments, which must be positional.

    An argument, or an item of a list argument, may be `result_of` another call or the `text_of` a file.
    The worker fills those in, so large values never pass through the parent process.
    The result is cached, and decoded as the function's return annotation.
    """

    is_cached = True
    time_limit: float | None = TIME_LIMIT

    def __init__(self, function: Callable[P, T_co], *arguments: P.args, **_: P.kwargs) -> None:
        self.function: Callable[..., T_co] = function
        self.arguments = arguments

    def uncached(self) -> Self:
        """For a result that is quicker to make than to store, or a call that has an effect."""
        self.is_cached = False
        return self

    def with_time_limit(self, seconds: float | None) -> Self:
        """Work on a whole tree or report grows with its size, and gets None."""
        self.time_limit = seconds
        return self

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


def result_of(call: Call[T]) -> T:
    """Only for use as another call's argument."""
    return cast(T, call)


def text_of(file: InputFile) -> str:
    """Only for use as a call's argument."""
    return cast(str, file)


def _identity(argument: Call[object] | InputFile) -> str:
    return argument.key if isinstance(argument, Call) else argument.digest


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_identity, order="deterministic")
