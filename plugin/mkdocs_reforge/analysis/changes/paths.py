"""Pairs the files of two versions, whose paths may start in different folders."""

from collections import Counter
from collections.abc import Mapping
from posixpath import basename, commonprefix

from mkdocs_reforge.analysis.coverage.paths import match_tails


class Paths:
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
        #: The names that several files have, where their paths do not tell which is which.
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
