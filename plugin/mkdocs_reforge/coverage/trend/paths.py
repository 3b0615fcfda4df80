"""Joins the paths of an older report to those of a newer one, whose root may be another folder."""

from collections import Counter
from collections.abc import Collection, Mapping
from posixpath import commonprefix

from mkdocs_reforge.coverage.paths import EXTERNAL
from mkdocs_reforge.model.paths import match_tails

#: Precedes the path of a file that lies outside the newer report's root.
OUTSIDE = "../"


def joined_paths(origins: Mapping[str, str], newer: Collection[str]) -> dict[str, str]:
    """The path that each file would have in the newer report. `origins` has where each was measured.

    All files move together. A report does not show that a single file was renamed, so none is followed.
    """
    own = [path for path, origin in origins.items() if not _is_external(path, origin)]
    old, new = _moved_root(own, {path for path in newer if not path.startswith(OUTSIDE)})
    moved = {path: new + path.removeprefix(old) if path.startswith(old) else OUTSIDE + path for path in own}
    return {path: moved.get(path, path) for path in origins}


def _is_external(path: str, origin: str) -> bool:
    return path.startswith(f"{EXTERNAL}/") and not f"/{origin}".endswith(f"/{path}")


def _moved_root(older: list[str], newer: set[str]) -> tuple[str, str]:
    """The prefix to remove from the older paths, and the one to add. Both are empty if in doubt."""
    in_place, most = len(newer.intersection(older)), min(len(older), len(newer))
    if in_place == most:
        return "", ""
    pairs = match_tails({path: path for path in older}, {path: path for path in newer}).pairs
    votes = Counter(_prefixes(*pair) for pair in pairs.items()).most_common(2)
    ((old, new), count), (_, runner_up) = [*votes, *[(("", ""), 0)] * 2][:2]
    is_root = all(path.startswith(old) for path in older) or all(
        path.startswith((new, f"{EXTERNAL}/")) for path in newer
    )
    return (old, new) if is_root and count > max(in_place, runner_up, most / 2) else ("", "")


def _prefixes(first: str, second: str) -> tuple[str, str]:
    """What precedes the ending that two paths share."""
    tail = "/".join(commonprefix([first.split("/")[::-1], second.split("/")[::-1]])[::-1])
    return first.removesuffix(tail), second.removesuffix(tail)
