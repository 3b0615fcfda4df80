"""The folder that a command writes to."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import click

from mkdocs_reforge.model.problems import BuildError

_MARK = ".reforge"

output_option = click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="The folder to write. It must be new, empty, or one that this command made.",
)


def claim(folder: Path, inputs: Sequence[Path]) -> None:
    """Marks a folder as ours to empty, if nothing in it can be anyone else's."""
    for path in (path.resolve() for path in inputs):
        if path.is_relative_to(folder) or folder.is_relative_to(path):
            raise BuildError(
                f"{folder}: overlaps the input {path}, and inputs are never written to. Choose another."
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if _visible(folder) and not (folder / _MARK).exists():
            raise BuildError(
                f"{folder}: is not empty, and mkdocs-reforge did not make it. Choose a new folder."
            )
        (folder / _MARK).write_text("mkdocs-reforge empties this folder each time that it writes to it.\n")
    except OSError as error:
        raise BuildError(f"{folder}: cannot be written: {error.strerror}") from error


def empty(folder: Path) -> None:
    """Of a folder that has been claimed."""
    try:
        for entry in _visible(folder):
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
    except OSError as error:
        raise BuildError(f"{error.filename}: cannot be removed: {error.strerror}") from error


def _visible(folder: Path) -> list[Path]:
    """Hidden files, such as `.git`, are never removed, so they do not count."""
    return [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
