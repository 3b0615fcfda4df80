"""The one place where a source's `include` and `exclude` patterns are matched."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from mkdocs_reforge.names.parser import enclosing_scopes


def with_scopes(qualified: str) -> Iterator[str]:
    """`a::B::c`, `a::B` and `a`."""
    if qualified:
        yield qualified
        yield from enclosing_scopes(qualified)


def with_folders(path: str) -> Iterator[str]:
    """`a/b/c.h`, `a/b` and `a`."""
    while path:
        yield path
        path = path.rpartition("/")[0]


class Filter:
    """Each question takes all the names of one thing. The filter remembers which patterns have matched."""

    def __init__(self, include: Iterable[str] = (), exclude: Iterable[str] = ()) -> None:
        self._include = tuple(include)
        self._exclude = tuple(exclude)
        self._matched: set[str] = set()

    @property
    def has_patterns(self) -> bool:
        return bool(self._include or self._exclude)

    def keeps(self, *names: str) -> bool:
        # Both are asked, so that a pattern counts as matched even where the other kind decides.
        included, excluded = self.includes(*names), self.excludes(*names)
        return included and not excluded

    def includes(self, *names: str) -> bool:
        """With no `include` patterns, everything is included."""
        return not self._include or self._matches(self._include, names)

    def excludes(self, *names: str) -> bool:
        return self._matches(self._exclude, names)

    def keeps_file(self, *paths: str) -> bool:
        """A pattern that matches a folder applies to all that is in it."""
        return self.keeps(*(name for path in paths for name in with_folders(path)))

    def excludes_file(self, *paths: str) -> bool:
        return self.excludes(*(name for path in paths for name in with_folders(path)))

    def unmatched(self) -> list[str]:
        """The patterns that have matched no name so far."""
        patterns = dict.fromkeys(self._include + self._exclude)
        return [pattern for pattern in patterns if pattern not in self._matched]

    def add_matches(self, other: "Filter") -> None:
        """A pattern that matches only in the baseline still has an effect."""
        self._matched |= other._matched

    def _matches(self, patterns: tuple[str, ...], names: tuple[str, ...]) -> bool:
        found = {pattern for pattern in patterns for name in names if fnmatchcase(name, pattern)}
        self._matched |= found
        return bool(found)
