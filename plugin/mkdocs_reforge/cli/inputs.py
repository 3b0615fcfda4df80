"""What the commands share: their paths, their cache and their messages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import click
from platformdirs import user_cache_path

from mkdocs_reforge.cli.verbose import verbose_option
from mkdocs_reforge.engine.context import Build, open_build
from mkdocs_reforge.model.problems import BuildError, printable
from mkdocs_reforge.model.settings import Settings, Source
from mkdocs_reforge.project import Project, read_project
from mkdocs_reforge.sources.revisions import git_name
from mkdocs_reforge.sources.writing import output_folder

paths_argument = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
keep_option = click.option(
    "--keep",
    metavar="PATTERN",
    multiple=True,
    help="Publish such files though no page refers to them. Repeatable.",
)


class SourceRoot(click.Path):
    """A folder that exists, or a `git:REF`."""

    def __init__(self) -> None:
        super().__init__(exists=True, file_okay=False, resolve_path=True, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return Path(value).resolve() if git_name(Path(value)) else super().convert(value, param, ctx)


_SOURCE_OPTIONS = (
    verbose_option,
    click.option(
        "--exclude",
        metavar="PATTERN",
        multiple=True,
        help="Leave out what has such a name or path. Repeatable.",
    ),
    click.option(
        "--include",
        metavar="PATTERN",
        multiple=True,
        help="Keep only what has such a name or path. Repeatable.",
    ),
    click.option(
        "--source-root",
        type=SourceRoot(),
        help="Where a tracefile's sources are. Default: the working directory.",
    ),
)

output_option = click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="The folder to write. It must be new, empty, or one that this command made.",
)


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that `sources_of` takes."""
    for option in reversed(_SOURCE_OPTIONS):
        command = option(command)
    return command


def cache_dir() -> Path:
    """Not in the working directory, which may be the input."""
    return user_cache_path("mkdocs-reforge")


def sources_of(paths: Sequence[Path], **options: Any) -> tuple[Source, ...]:
    """One path is mounted at the root, so that its site can replace the old one in place."""
    mount = "" if len(paths) == 1 else None
    return tuple(Source(paths=(path.resolve(),), mount=mount, **options) for path in paths)


@contextmanager
def reading(sources: tuple[Source, ...], **settings: Any) -> Iterator[tuple[Build, Project]]:
    """Reads the sources, and at the end reports their problems on stderr."""
    with open_build(
        Settings(sources=sources, project_dir=Path.cwd(), cache_dir=cache_dir(), **settings)
    ) as build:
        project = None
        try:
            project = read_project(build, sources)
            yield build, project
        finally:
            build.problems += project.unmatched_patterns() if project else ()
            for problem in build.named_problems():
                click.echo(f"{'Warning' if problem.lost else 'Note'}: {printable(str(problem))}", err=True)


def writing(folder: Path, inputs: Sequence[Path]) -> AbstractContextManager[Path]:
    for path in (path.resolve() for path in inputs):
        if path.is_relative_to(folder) or folder.is_relative_to(path):
            raise BuildError(
                f"{folder}: overlaps the input {path}, and inputs are never written to. Choose another."
            )
    return output_folder(folder)
