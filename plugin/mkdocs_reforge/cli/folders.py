"""The folder that a command writes to."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import click

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.writing import output_folder

output_option = click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="The folder to write. It must be new, empty, or one that this command made.",
)


def writing(folder: Path, inputs: Sequence[Path]) -> AbstractContextManager[Path]:
    for path in (path.resolve() for path in inputs):
        if path.is_relative_to(folder) or folder.is_relative_to(path):
            raise BuildError(
                f"{folder}: overlaps the input {path}, and inputs are never written to. Choose another."
            )
    return output_folder(folder)
