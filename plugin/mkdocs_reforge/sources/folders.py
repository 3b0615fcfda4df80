"""Lists a source's files, never leaving the source."""

import os
from collections.abc import Iterator
from pathlib import Path

from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.text import decode

_PAGE_SUFFIXES = (".html", ".xhtml", ".htm")


def is_page_name(name: str) -> bool:
    """Whether a web server would send it as a page."""
    return name.lower().endswith(_PAGE_SUFFIXES)


def list_files(root: Path, problems: list[Problem]) -> dict[str, str]:
    """Each name's path, in order. Hidden files, and links to them or to anything outside, are left out."""
    if not root.is_dir():
        return {_as_text(root.name): str(root)}
    root = root.resolve()
    return dict(sorted(_walk(root, "", root, (root,), problems)))


def _walk(
    folder: Path, prefix: str, root: Path, above: tuple[Path, ...], problems: list[Problem]
) -> Iterator[tuple[str, str]]:
    try:
        entries = [entry for entry in os.scandir(folder) if not _is_hidden(entry.name)]
    except OSError as error:
        problems.append(Problem(str(folder), f"cannot be listed: {error.strerror}"))
        return
    for entry in entries:
        name = prefix + _as_text(entry.name)
        if entry.is_file(follow_symlinks=False):
            yield name, entry.path
            continue
        path = folder / entry.name
        if entry.is_symlink():
            path = Path(os.path.realpath(path))
            if not path.is_relative_to(root) or any(map(_is_hidden, path.relative_to(root).parts)):
                if is_page_name(entry.name):
                    problems.append(Problem(entry.path, "is a link out of its source", lost=path.exists()))
                continue
            if not path.exists():
                continue
        if entry.is_file():
            yield name, str(path)
        # One linked folder on the way down is a `latest`. More could multiply without end.
        elif (
            entry.is_dir()
            and path not in above
            and not (entry.is_symlink() and prefix != _name(folder, root))
        ):
            yield from _walk(path, f"{name}/", root, (*above, path), problems)


def _name(folder: Path, root: Path) -> str:
    return "".join(f"{_as_text(part)}/" for part in folder.relative_to(root).parts)


def _as_text(name: str) -> str:
    """An old disk may have its names in Latin-1."""
    return name if name.isascii() else decode(os.fsencode(name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
