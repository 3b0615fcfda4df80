"""A source, and the inputs that were found in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import Skipped

#: In place of a format's name, for files that came without their tree or report.
LOOSE = "loose"


@dataclass(eq=False)
class Input:
    """One Doxygen tree, one coverage report, or the loose files of a source."""

    format: str
    source: Source
    mount: str
    title: str
    #: By name. Hidden files, and files that lead out of the source, are not here.
    files: dict[str, InputFile]
    #: One object for all inputs of a source.
    filter: Filter
    #: Where its files are in the source.
    folder: str = ""
    #: That folder, as the user would name it.
    path: Path = Path()
    #: By name: another release's file that has the same content, and is read in its place.
    same_as: dict[str, InputFile] = field(default_factory=dict)

    def located(self, problems: Iterable[Problem]) -> list[Problem]:
        """Readers know files by name alone, so that their results are the same in any checkout."""
        return [replace(problem, file=self._location(problem.file)) for problem in problems]

    def _location(self, name: str) -> str:
        if name in self.files:
            return self.files[name].location
        other = next(iter(self.files.values()))
        return str(other.path.parents[other.name.count("/")] / name)


@dataclass
class Contents:
    """All that is in one source. Names start at the source's root."""

    source: Source
    filter: Filter
    files: dict[str, InputFile] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)
    #: What came up while it was found and read.
    problems: list[Problem] = field(default_factory=list)
    #: The first is the one at `mount`. An optional source that is absent has none.
    inputs: list[Input] = field(default_factory=list)
    mount: str = ""
    #: The folder of the source that is published at `mount`.
    top: str = ""
    #: Where each of its top folders comes from. Only a glob or a list of releases gives any but "".
    origins: dict[str, Path] = field(default_factory=dict)

    def path_of(self, name: str) -> str:
        """A file or folder of it, as the user would name it."""
        for folder, path in self.origins.items():
            if folder and f"{name}/".startswith(f"{folder}/"):
                return f"{path}{name.removeprefix(folder)}"
        return f"{self.source.paths[0]}/{name}"

    def url_of(self, name: str) -> str:
        """From the mount."""
        return name.removeprefix(f"{self.top}/")


def summary_line(input: Input, *clauses: str) -> str:
    return f"{input.title} at /{input.mount}: {'; '.join(clauses)}"


def origin(input: Input) -> str:
    return str(input.source.paths[0])
