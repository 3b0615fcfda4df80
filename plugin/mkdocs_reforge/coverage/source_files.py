"""Finds and reads the source files of coverage data that has no code of its own."""

import posixpath
from pathlib import Path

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
    pairs = match_tails({origin: origin for origin in origins}, {name: name for name in names}).pairs
    return {origin: name for origin, name in pairs.items() if not share_only_a_name(origin, name)}


def read_sources(
    build: Build, input: Input, root: Path, names: dict[str, str | None]
) -> dict[str, InputFile]:
    sources = {}
    for origin, name in names.items():
        try:
            if name and not _is_excluded(input, root, name):
                sources[origin] = InputFile.at(root / name, name)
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
