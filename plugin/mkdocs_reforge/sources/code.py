"""The source files that a tracefile may show. It can name any path, so most files may not be shown."""

import os
import re
from collections import deque
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.git import GitError, git_text

#: Outside a checkout, the search under `source_root` ends after this many folders.
MAX_FOLDERS = 5000

_SUFFIXES = """
    c h cc cp cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc txx inc ixx cppm ino cu cuh cl m mm s asm l ll y yy
    f for f77 f90 f95 f03 f08 ada adb ads pas d go rs zig nim swift vala cs fs vb java kt kts scala groovy
    dart js jsx mjs cjs ts tsx mts cts vue svelte coffee py pyx pxd rb pl pm php lua r jl ex exs erl hrl hs ml
    cpph impl clj cljs cljc el lisp sh bash sol vy move cairo v sv svh vh vhd vhdl
"""
_HIDDEN_OR_OUTSIDE = re.compile(r"(?:^|/)[./]|:")
SOURCE_SUFFIXES = tuple(f".{suffix}" for suffix in _SUFFIXES.split())


def find_code(root: Path, wanted: Collection[str], *, tracked_only: bool) -> list[str]:
    """The paths, from `root`, of the source files that may be shown and have the name of a wanted path."""
    names = {path.rpartition("/")[2] for path in wanted}
    root = root.resolve()
    if tracked_only and any((folder / ".git").exists() for folder in (root, *root.parents)):
        found = tracked = set(_tracked(root))
    else:
        tails = ("/".join(path.split("/")[start:]) for path in wanted for start in range(path.count("/") + 1))
        found, tracked = {*_walk(root), *filter(lambda tail: os.path.isfile(f"{root}/{tail}"), tails)}, None  # noqa: PTH113

    real_folder = cache(os.path.realpath)

    def may_be_shown(name: str) -> bool:
        # Strings, since a `Path` for each of thousands of files takes longer than reading them.
        if not _is_code(name) or not os.path.isfile(f"{root}/{name}"):  # noqa: PTH113
            return False
        folder, _, file = name.rpartition("/")
        real = f"{real_folder(f'{root}/{folder}')}{os.sep}{file}"
        real = os.path.realpath(real) if os.path.islink(real) else real  # noqa: PTH114
        inside = real.removeprefix(f"{root}{os.sep}").replace(os.sep, "/")
        return _is_code(inside) and (tracked is None or inside in tracked)

    return sorted(name for name in found if name.rpartition("/")[2] in names and may_be_shown(name))


def _is_code(name: str) -> bool:
    """Also false for a path that is hidden, or does not start inside the root."""
    return not _HIDDEN_OR_OUTSIDE.search(name) and name.lower().endswith(SOURCE_SUFFIXES)


def _tracked(root: Path) -> list[str]:
    try:
        return git_text(root, "ls-files", "-z", "--recurse-submodules").split("\0")
    except GitError as error:
        raise InputError(
            "git cannot list the tracked files, so no source is shown; set source_root"
        ) from error


def _walk(root: Path) -> Iterator[str]:
    """Nearest first, so that a vast folder cannot hide the rest."""
    waiting = deque([""])
    for _ in range(MAX_FOLDERS):
        if not waiting:
            return
        folder = waiting.popleft()
        _, folders, files = next(os.walk(root / folder), ("", [], []))
        yield from (folder + file for file in files)
        waiting += (
            f"{folder}{name}/"
            for name in sorted(folders)
            if not name.startswith(".") and not (root / folder / name).is_symlink()
        )
