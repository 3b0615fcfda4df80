"""Paths from other machines: where to publish them, and which of ours they mean."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import Struct

from mkdocs_reforge.model.coverage import Totals
from mkdocs_reforge.model.reports import Entry

#: What a URL or some file system cannot hold, and the dot that would hide a file.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f#?:*"<>|\\]|(?<![^/])\.')


class Matches(Struct):
    pairs: dict[str, str]
    #: Keys on the left that match two on the right equally, or share their match with another.
    ambiguous: list[str]


def published_paths(paths: Mapping[str, str]) -> dict[str, str]:
    """The path that each file should have, by its origin, made unique."""
    paths = dict(sorted(paths.items()))
    taken = {folder for path in paths.values() for folder in folders_of(path)}
    for origin, path in paths.items():  # `/a.c` and `../a.c` are two files.
        stem, suffix = posixpath.splitext(path)
        copy = 1
        while path in taken:
            copy += 1
            path = f"{stem}~{copy}{suffix}"
        taken.add(path)
        paths[origin] = path
    return paths


def safe_url(path: str) -> str:
    return _UNSAFE.sub(lambda match: f"_{ord(match[0]):02x}", path)


def folders_of(path: str) -> list[str]:
    """The folders above a path, from the root, which is `""`."""
    names = path.split("/")
    return ["/".join(names[:depth]) for depth in range(len(names))]


def folder_tree(files: list[Entry], url_of: Callable[[str], str]) -> Entry:
    """The root of the files' directories, each with its totals, and its directories before its files."""
    folders = {"": Entry("", "index.html", Totals(), [])}
    for file in files:
        for path in folders_of(file.path):
            if path not in folders:
                folders[path] = Entry(path, f"{url_of(path)}/index.html", Totals(), [])
                _add_child(folders, folders[path])
            folders[path].totals += file.totals
        _add_child(folders, file)
    for folder in folders.values():
        folder.children = sorted(
            folder.children or (), key=lambda e: (e.children is None, e.path.lower(), e.path)
        )
    return folders[""]


def _add_child(folders: dict[str, Entry], entry: Entry) -> None:
    children = folders[posixpath.dirname(entry.path)].children
    assert children is not None
    children.append(entry)


def match_tails(left: Mapping[str, str], right: Mapping[str, str]) -> Matches:
    """Pairs the keys whose paths end alike, longest tails first. A tie pairs nothing."""
    sides = [{key: tuple(path.split("/")) for key, path in side.items()} for side in (left, right)]
    matches = Matches({}, [])
    for length in range(min(max(map(len, side.values()), default=0) for side in sides), 0, -1):
        tails: defaultdict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for index, side in enumerate(sides):
            for key, names in side.items():
                if len(names) >= length:
                    tails[names[-length:]][index].append(key)
        for ours, theirs in tails.values():
            if not ours or not theirs:
                continue
            # A path that is all tail agrees with the other; one with a different folder next does not.
            whole = [
                [key for key in keys if len(side[key]) == length]
                for keys, side in zip((ours, theirs), sides, strict=True)
            ]
            best = (
                (whole[0] if len(theirs) == 1 and not whole[1] else ours) or ours,
                (whole[1] if len(ours) == 1 and not whole[0] else theirs) or theirs,
            )
            if len(best[0]) == len(best[1]) == 1:
                matches.pairs[best[0][0]] = best[1][0]
            else:
                matches.ambiguous.extend(ours)
            for keys, side in zip((ours, theirs), sides, strict=True):
                for key in keys:
                    del side[key]
    return matches


def share_only_a_name(first: str, second: str) -> bool:
    """Whether two paths put a file of one name in folders of different names."""
    ours, theirs = first.split("/")[-2:-1], second.split("/")[-2:-1]
    return bool(ours and theirs and ours != theirs and ".." not in ours + theirs)
