"""What can go wrong with an input, and the helpers that put it into words."""

from collections.abc import Iterable

from msgspec import Struct

UNREADABLE = "contains no Doxygen HTML or coverage data"


class InputError(Exception):
    """An input cannot be used. The message gives the cause; the pipeline adds the file's name."""


class BuildError(Exception):
    """Nothing useful can be built. The message is whole: it names the place, the cause and what to do."""


class Problem(Struct, frozen=True):
    file: str
    cause: str
    line: int | None = None
    #: True if we could not carry something over, which fails `--strict`.
    #: False for a flaw that was already in the input and that a user cannot fix.
    lost: bool = True
    #: True if the input lacks something that it should have. The site is built without a warning.
    missing: bool = False

    @property
    def fails_gates(self) -> bool:
        return self.lost or self.missing

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        # On a line of its own, an input's text could pass for a message, or for a command to a CI runner.
        return f"{place}: {self.cause}".replace("\n", "\\n")


def printable(message: str) -> str:
    """A message that quotes an input, without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in message)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def require_whole(problems: Iterable[Problem]) -> None:
    if failures := [problem for problem in problems if problem.fails_gates]:
        others = f" (and {counted(len(failures) - 1, 'other problem')})" * (len(failures) > 1)
        raise BuildError(f"The check cannot pass: {failures[0]}{others}")


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")
