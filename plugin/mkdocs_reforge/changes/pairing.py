"""Pairs the symbols and files of two versions, by ever looser keys."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from posixpath import basename, commonprefix
from typing import Generic, TypeVar

from mkdocs_reforge.model.paths import match_tails

T = TypeVar("T")


@dataclass
class Pairing(Generic[T]):
    #: What has no pair yet.
    old: list[T]
    new: list[T]
    pairs: list[tuple[T, T]] = field(default_factory=list)

    def groups(self, key: Callable[[T], Hashable]) -> Iterable["Pairing[T]"]:
        groups: defaultdict[Hashable, Pairing[T]] = defaultdict(lambda: Pairing([], []))
        for thing in self.old:
            groups[key(thing)].old.append(thing)
        for thing in self.new:
            groups[key(thing)].new.append(thing)
        return groups.values()

    def take(self, key: Callable[[T], Hashable], only: Callable[["Pairing[T]"], bool] = bool) -> None:
        """Pairs items with equal keys, in order, in each group that `only` accepts."""
        if self.old and self.new:
            groups, self.old, self.new = self.groups(key), [], []
            for group in groups:
                count = min(len(group.old), len(group.new)) if only(group) else 0
                self.pairs += zip(group.old[:count], group.new[:count], strict=True)
                self.old += group.old[count:]
                self.new += group.new[count:]


class PathPairs:
    def __init__(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        """Each side has its paths under keys of any kind."""
        self._old, self._new = old, new
        matches = match_tails(old, new)
        #: The new key of each old one.
        self.pairs = matches.pairs
        shifts = Counter(_roots(old[before], new[after]) for before, after in self.pairs.items())
        self._shift = max(shifts, key=lambda shift: (shifts[shift], shift == ("", "")), default=("", ""))
        keys = {new[key]: key for key in sorted(new.keys() - self.pairs.values())}
        for key in matches.ambiguous:
            if (found := keys.pop(self.translated(key), None)) is not None:
                self.pairs[key] = found
        #: File names that several files share, and whose paths cannot be paired.
        self.unclear = {basename(old[key]) for key in matches.ambiguous if key not in self.pairs}

    def translated(self, key: str) -> str:
        """An old file's path as the new version would spell it."""
        before, after = self._shift
        path = self._old[key]
        return after + path.removeprefix(before) if path.startswith(before) else path

    def has_moved(self, key: str) -> bool:
        """A path that only lacks its first folders may have been cut short by an option."""
        roots = _roots(self._old[key], self._new[self.pairs[key]])
        return all(roots) and roots != self._shift


def _roots(old: str, new: str) -> tuple[str, str]:
    """What is left of each without the folders and the name that both end in."""
    sides = [path.split("/") for path in (old, new)]
    shared = len(commonprefix([names[::-1] for names in sides]))
    before, after = ("".join(f"{name}/" for name in names[: len(names) - shared]) for names in sides)
    return before, after
