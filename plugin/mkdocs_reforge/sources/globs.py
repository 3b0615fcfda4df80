"""The paths that a source stands for. One of them may be a glob, and several may be releases."""

import os
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.git import git_text
from mkdocs_reforge.sources.release_names import is_release_name
from mkdocs_reforge.sources.revisions import git_name, git_path, is_in_repository, ref_parts, require_commit

_WILDCARD = re.compile(r"[*?[]")
_ARCHIVE_SUFFIX = re.compile(r"\.(?:zip|tgz|tar(?:\.\w+)?)$", re.IGNORECASE)


def paths_of(source: Source) -> dict[Path, str]:
    """Each path, with the folder of the source that its files go in. A glob that matches nothing stays."""
    names = [_name(path) for path in source.paths]
    listed = (*source.versions.order, *source.versions.development) if source.versions else ()
    are_releases = len(names) > 1 and all(name in listed or is_release_name(name) for name in names)
    found: dict[Path, str] = {}
    for path, name in zip(source.paths, names, strict=True):
        found |= dict(_matches(path)) or {path: name if are_releases else ""}
    return found


def is_glob(path: Path) -> bool:
    return bool(_WILDCARD.search(git_name(path) or str(path.relative_to(_existing_part(path)))))


def _existing_part(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.lexists(each))


def _name(path: Path) -> str:
    """The innermost part that is named like a release, or else the last."""
    if git_name(path):
        _, ref, inner = ref_parts(path)
        parts = [posixpath.basename(ref), *filter(None, inner.split("/"))]
    else:
        parts = [*path.parts[-3:-1], _ARCHIVE_SUFFIX.sub("", path.name)]
    return next(filter(is_release_name, reversed(parts)), parts[-1])


def _matches(path: Path) -> Iterator[tuple[Path, str]]:
    if not is_glob(path):
        return
    if git_name(path):
        try:
            yield from _matches_in_git(path)
        except InputError:
            return  # Reading the path itself gives the error.
        return
    base = _existing_part(path)
    for match in sorted(base.glob(path.relative_to(base).as_posix())):
        name = match.relative_to(base).as_posix()
        if "/." not in f"/{name}":
            is_folder = match.is_dir() or _ARCHIVE_SUFFIX.search(name)
            yield match, _ARCHIVE_SUFFIX.sub("", name) if is_folder else posixpath.dirname(name)


def _matches_in_git(path: Path) -> Iterator[tuple[Path, str]]:
    repository, ref, inner = ref_parts(path)
    if _WILDCARD.search(ref):
        listed = git_text(repository, "for-each-ref", "--format=%(refname:short)").splitlines()
        for name in sorted({name.removeprefix("origin/") for name in listed}):
            # Early tags often have no documentation.
            if fnmatchcase(name, ref) and is_in_repository(match := git_path(repository, name, inner)):
                yield match, posixpath.basename(name)
        return
    pattern = PurePosixPath("/", inner)
    fixed = next(n for n, part in enumerate(pattern.parts) if _WILDCARD.search(part))
    commit = require_commit(repository, ref)
    for name in git_text(repository, "ls-tree", "-r", "-d", "-z", "--name-only", "--full-tree", commit).split(
        "\0"
    ):
        if (folder := PurePosixPath("/", name)).match(str(pattern)):
            yield git_path(repository, ref, name), "/".join(folder.parts[fixed:])
