"""Lists a source's files, never leaving the source."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import decode, read_unpacked

MAX_DEPTH = 200
HIDDEN = "is hidden"
LINK_OUT = "is a link out of its source"
DEAD_LINK = "is a link to nothing"
_PAGE_SUFFIXES = (".html", ".xhtml", ".htm")
_PAGE_OF_A_FILE = re.compile(r"\.(?:gcov|func[\w-]*)(?:\.\w+){1,2}$")


class Skipped(NamedTuple):
    """A file or folder of a source that is not read."""

    location: str
    reason: str
    #: Whether skipping it is a failure, and not one of our rules.
    is_damage: bool = False


@dataclass
class FolderListing:
    """Both are by name from the source's root."""

    locations: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)

    def inside(self, folder: str) -> "FolderListing":
        if not folder:
            return self
        return FolderListing(
            {f"{folder}/{name}": location for name, location in self.locations.items()},
            {f"{folder}/{name}": skipped for name, skipped in self.skipped.items()},
        )


def is_page_name(name: str) -> bool:
    """Whether a web server would send it as a page."""
    return name.lower().endswith(_PAGE_SUFFIXES)


def list_files(root: Path) -> FolderListing:
    """Hidden files that are not a report's pages, and links to them or to anything outside, are skipped."""
    if not root.is_dir():
        return FolderListing({_as_text(root.name): str(root)})
    listing = FolderListing()
    _walk("", (root.resolve(),), listing)
    return FolderListing(dict(sorted(listing.locations.items())), dict(sorted(listing.skipped.items())))


def _walk(prefix: str, folders: tuple[Path, ...], listing: FolderListing) -> None:
    """`folders` leads from the source's root to the folder to list, whose names start with `prefix`."""
    try:
        if len(folders) > MAX_DEPTH:
            raise OSError(0, f"it is deeper than the limit of {MAX_DEPTH} folders")
        entries = list(os.scandir(folders[-1]))
    except OSError as error:
        listing.skipped[prefix] = Skipped(str(folders[-1]), f"cannot be listed: {error.strerror}", True)
        return
    for entry in entries:
        name = prefix + _as_text(entry.name)
        if _is_hidden(entry.name) and not _is_in_report(entry.name, folders):
            listing.skipped[name] = Skipped(entry.path, HIDDEN)
        elif entry.is_file(follow_symlinks=False):
            listing.locations[name] = entry.path
        else:
            path = Path(os.path.realpath(entry) if entry.is_symlink() else entry)
            if entry.is_symlink() and (reason := _why_not_followed(path, prefix, folders)):
                listing.skipped[name] = Skipped(entry.path, reason)
            elif entry.is_file():
                listing.locations[name] = str(path)
            elif entry.is_dir():
                _walk(f"{name}/", (*folders, path), listing)
            else:
                listing.skipped[name] = Skipped(entry.path, "is not a regular file")


def _is_in_report(name: str, folders: tuple[Path, ...]) -> bool:
    """Whether a genhtml report links to a hidden file or folder, as it does for sources under `.pio`."""
    if name == ".git" or not any((folder / "gcov.css").is_file() for folder in folders):
        return False
    stem = _PAGE_OF_A_FILE.sub("", name)
    for folder in (folder for folder in folders if folders[-1].is_relative_to(folder)):
        path = (folders[-1] / stem).relative_to(folder).as_posix()
        for index in (
            index for index in folder.glob("index.*") if index.is_file() and not index.is_symlink()
        ):
            with suppress(InputError):
                text = decode(read_unpacked(index))
                if "gcov.css" in text and (f'href="{path}/' in text or f'href="{path}.gcov.' in text):
                    return True
    return False


def _why_not_followed(target: Path, prefix: str, folders: tuple[Path, ...]) -> str | None:
    root = folders[0]
    if not os.path.exists(target):  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
        return DEAD_LINK
    if not target.is_relative_to(root) or any(map(_is_hidden, target.relative_to(root).parts)):
        return LINK_OUT
    # One linked folder on the way down is a `latest`. More could multiply without end.
    is_in_link = prefix != "".join(f"{_as_text(part)}/" for part in folders[-1].relative_to(root).parts)
    if target.is_dir() and (target in folders or is_in_link):
        return "is a link to a folder that is read under another name"
    return None


def _as_text(name: str) -> str:
    """An old disk may have its names in Latin-1."""
    return name if name.isascii() else decode(os.fsencode(name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
