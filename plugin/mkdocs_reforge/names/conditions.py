"""Follows the `#if` blocks of C-family code, without knowing any macro's value."""

import re

from mkdocs_reforge.names.parser import without_comments

#: Its name and its argument.
DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
#: Also `0 && X` and `1 || X`, which no macro can change.
_CONSTANT = re.compile(r"[\s(]*(?:(0)[\s)]*(?:&&[^|?]*)?|1[\s)]*(?:\|\|[^?]*)?)")


class Conditions:
    def __init__(self) -> None:
        #: For each open `#if`, the value of each of its branches so far. None depends on macros.
        self._blocks: list[list[bool | None]] = []

    def follow(self, name: str, argument: str, *, holds: bool = False) -> None:
        """Takes each directive in turn. `holds` says that its condition is known to be true."""
        if name in ("if", "ifdef", "ifndef"):
            self._blocks.append([holds or _value(argument)])
        elif name in ("else", "elif", "elifdef", "elifndef") and self._blocks:
            self._blocks[-1].append(name == "else" or _value(argument))
        elif name == "endif":
            del self._blocks[-1:]

    @property
    def depth(self) -> int:
        return len(self._blocks)

    @property
    def is_skipped(self) -> bool:
        return any(values[-1] is False for values in self._blocks)

    @property
    def is_certain(self) -> bool:
        return all(last is True and all(each is False for each in before) for *before, last in self._blocks)


def _value(argument: str) -> bool | None:
    constant = _CONSTANT.fullmatch(without_comments(argument))
    return not constant[1] if constant else None
