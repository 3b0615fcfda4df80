"""Finds the paths in coverage data that are different spellings of one file."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from mkdocs_reforge.coverage.paths import is_absolute, is_system_path

_UPWARDS = re.compile(r"^(?:\.\./)+(?=[^/]+/)")


def without_parents(origin: str) -> str:
    """`../src/a.c`, as a build folder names it, is `src/a.c`. `../a.c` says too little."""
    return _UPWARDS.sub("", origin)


def group_spellings(origins: Collection[str], sources: Mapping[str, str]) -> dict[str, list[str]]:
    """The spellings of each file, by the one that stands for it. `sources` has the files that were found."""
    own = [origin for origin in origins if is_absolute(origin) and not is_system_path(origin)]
    longer = _absolute_spellings([origin for origin in origins if not is_absolute(origin)], own)
    groups = defaultdict(list)
    for origin in origins:
        same = origin if origin in sources else longer.get(origin, origin)
        is_windows = same[1:3] == ":/"
        groups[sources.get(same) or f"/{same.lower() if is_windows else same}"].append(origin)

    def checkout(origin: str) -> str:
        return origin.removesuffix(sources.get(origin, origin))

    # Paths are published from one checkout, so the files of the most common one stand for the others.
    checkouts = Counter(map(checkout, origins))
    return {
        min(group, key=lambda origin: (not is_absolute(origin), -checkouts[checkout(origin)], origin)): group
        for group in groups.values()
    }


def _absolute_spellings(relative: list[str], absolute: list[str]) -> dict[str, str]:
    """A relative path starts in a folder that all of the project's absolute paths are in."""
    if not relative or not absolute:
        return {}
    known, first, last = set(absolute), min(absolute), max(absolute)
    folders = [first[: slash.end()] for slash in re.finditer("/", first)]
    shared = [folder for folder in folders if last.startswith(folder)]
    found = {
        origin: [path for folder in shared if (path := folder + without_parents(origin)) in known]
        for origin in relative
    }
    return {origin: paths[0] for origin, paths in found.items() if len(paths) == 1}
