"""Finds and reads the source files of coverage data that has no code of its own."""

import os
import posixpath
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mkdocs_reforge.coverage.paths import is_absolute, is_system_path
from mkdocs_reforge.coverage.spellings import without_parents
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.model.paths import match_tails, share_only_a_name
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.code import find_code
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Input


def find_sources(build: Build, input: Input, root: Path, origins: list[str]) -> dict[str, str]:
    """The path from `root` of each measured file that is there."""
    try:
        if not root.is_dir():
            raise InputError("is given as source_root, but is not a folder")
        names = find_code(root, origins, tracked_only=input.source.source_root is None)
    except InputError as error:
        build.problems.append(Problem(str(root), str(error)))
        return {}
    return match_sources(root, origins, names)


def match_sources(root: Path, origins: list[str], names: list[str]) -> dict[str, str]:
    """The one of `names`, which start at `root`, that each origin stands for."""
    exact = _exact_matches(root, origins, set(names))
    found = dict(exact)
    # Each checkout is matched alone, since the same file may have been measured on several machines.
    for group in _by_checkout([origin for origin in origins if origin not in exact], names, root, exact):
        taken = set() if group.is_checkout else set(found.values())
        free = {name: name for name in names if name not in taken}
        pairs = match_tails({origin: origin for origin in group.origins}, free).pairs
        found |= {origin: name for origin, name in pairs.items() if not share_only_a_name(origin, name)}
    return found


def _exact_matches(root: Path, origins: list[str], names: set[str]) -> dict[str, str]:
    """The paths that lead to a source file as they are written, also through links to folders."""
    real_folder, inside = cache(os.path.realpath), f"{root.resolve().as_posix()}/"
    matches = {}
    for origin in origins:
        folder, _, file = origin.rpartition("/")
        name = without_parents(origin)
        if is_absolute(origin) and "\0" not in origin:
            name = f"{real_folder(folder or '/')}/{file}".replace(os.sep, "/").removeprefix(inside)
        if name in names:
            matches[origin] = name
    return matches


class _Group(NamedTuple):
    origins: list[str]
    is_checkout: bool


def _by_checkout(origins: list[str], names: list[str], root: Path, exact: dict[str, str]) -> list[_Group]:
    """The files of each copy of the project, and then the rest. Copies have the same folder name."""
    known = set(names)
    folders = defaultdict(list)
    for origin in (origin for origin in origins if is_absolute(origin) and not is_system_path(origin)):
        starts = (slash.end() for slash in re.finditer("/", origin))
        if start := next((start for start in starts if origin[start:] in known), 0):
            folders[origin[:start]].append(origin)
    is_here = any(map(is_absolute, exact))
    main = (
        f"{root.resolve().as_posix()}/"
        if is_here
        else max(folders, key=lambda f: (len(folders[f]), -len(f)), default="")
    )
    copies = [
        found
        for folder, found in folders.items()
        if folder == main or (folder.split("/")[-2] == main.split("/")[-2] and not folder.startswith(main))
    ]
    if len(copies) == 1 and not exact:  # Nothing can be spelt twice.
        copies = []
    placed = {origin for found in copies for origin in found}
    rest = [origin for origin in origins if origin not in placed]
    return [*(_Group(found, True) for found in copies), _Group(rest, False)]


def read_sources(
    build: Build, input: Input, root: Path, names: dict[str, str | None]
) -> dict[str, InputFile]:
    sources = {}
    for origin, name in names.items():
        try:
            if name and not _is_excluded(input, root, name):
                sources[origin] = InputFile.at(os.path.join(root, name), name)  # noqa: PTH118 (a `Path` is slow)
        except InputError as error:
            build.problems.append(Problem(f"{root}/{name}", str(error)))
    if missing := [posixpath.basename(origin) for origin in names if origin not in sources]:
        cause = f"has no source for {len(missing):,} of {len(names):,} measured files, such as {missing[0]!r}"
        build.problems.append(Problem(str(root), f"{cause}; set source_root to show it", lost=False))
    return sources


def _is_excluded(input: Input, root: Path, name: str) -> bool:
    """Also where it is a link to an excluded file."""
    if not input.filter.has_patterns:
        return False
    return input.filter.excludes_file(name, (root / name).resolve().relative_to(root.resolve()).as_posix())
