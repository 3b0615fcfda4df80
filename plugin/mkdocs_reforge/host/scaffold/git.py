"""Asks git about a folder."""

import os
from pathlib import Path

from mkdocs_reforge.sources.git import GitError, git_text


def git(folder: Path, *arguments: str) -> str:
    """The command's output, or nothing if it fails, as it does outside a repository."""
    try:
        return git_text(folder, *arguments)
    except GitError:
        return ""


def repository_root(folder: Path) -> Path:
    """A folder that is in no repository is taken to become one."""
    return Path(git(folder, "rev-parse", "--show-toplevel") or folder).resolve()


def is_tracked(root: Path, path: Path) -> bool:
    return bool(git(root, "--literal-pathspecs", "ls-files", "--", str(path)))


def is_ignored(root: Path, path: Path) -> bool:
    return bool(git(root, "check-ignore", "--", str(path)))


def files_to_push(root: Path) -> list[Path]:
    """Those that are tracked, and those that `git add` would take."""
    names = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    return [root / name for name in names if name]


def submodules(root: Path) -> list[Path]:
    entries = git(root, "config", "-z", "--file", ".gitmodules", "--get-regexp", r"\.path$").split("\0")
    return [root / entry.partition("\n")[2] for entry in entries if entry]


def relative(path: Path, start: Path) -> str:
    """With forward slashes, and with `..` if `path` is not inside `start`."""
    return Path(os.path.relpath(path, start)).as_posix()
