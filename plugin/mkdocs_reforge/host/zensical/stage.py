"""A temporary view of the user's project, which we can change without changing the project."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path


class Stage:
    """It starts as a link to `top`. A folder becomes a real one, full of links, when something in it changes.

    Relative paths and git therefore find the same files as in the project.
    Each method takes a path in the project.
    """

    def __init__(self, top: Path, folder: Path) -> None:
        self.top, self.root = top, folder / (top.name or "root")
        self.root.symlink_to(top, target_is_directory=True)

    def path(self, original: Path) -> Path:
        return self.root / original.relative_to(self.top)

    def open(self, original: Path) -> Path:
        """Makes it a real folder."""
        if original != self.top:
            self.open(original.parent)
        staged = self.path(original)
        was_link = staged.is_symlink()
        if was_link:
            staged.unlink()
        staged.mkdir(exist_ok=True)
        for entry in os.scandir(original) if was_link and original.is_dir() else ():
            (staged / entry.name).symlink_to(entry.path, target_is_directory=entry.is_dir())
        return staged

    def remove(self, original: Path) -> None:
        (self.open(original.parent) / original.name).unlink(missing_ok=True)

    def write(self, original: Path, text: str) -> None:
        self.remove(original)
        self.path(original).write_text(text, encoding="utf-8")

    def link(self, original: Path) -> None:
        """Brings back a folder that was removed."""
        (self.open(original.parent) / original.name).symlink_to(original, target_is_directory=True)

    def files(self, folder: Path, is_wanted: Callable[[Path], bool]) -> Iterator[Path]:
        """Removes what is not wanted, and opens the subfolders, as Zensical follows no link to one."""
        for name in sorted(os.listdir(self.open(folder))):  # noqa: PTH208
            original = folder / name
            if not is_wanted(original):
                self.remove(original)
            elif not original.is_dir():
                yield original
            elif not original.is_symlink() and name not in (".git", ".cache"):
                yield from self.files(original, is_wanted)
