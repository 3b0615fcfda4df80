"""The pieces that a source falls into."""

from dataclasses import dataclass, field
from typing import Literal

from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import Skipped

PartKind = Literal["doxygen", "genhtml", "tracefiles", "loose"]
PART_NAMES: dict[PartKind, str] = {
    "doxygen": "reference",
    "genhtml": "coverage",
    "tracefiles": "coverage",
    "loose": "files",
}


@dataclass
class Part:
    """One Doxygen tree, one coverage report, or the loose files of a source."""

    kind: PartKind
    source: Source
    mount: str
    title: str
    #: By name. Hidden files, and files that lead out of the source, are not here.
    files: dict[str, InputFile]
    #: One object for all parts of a source.
    filter: Filter
    #: Where its files are in the source.
    folder: str = ""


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
    parts: list[Part] = field(default_factory=list)
    mount: str = ""
    #: The folder of the source that is published at `mount`.
    top: str = ""

    def url_of(self, name: str) -> str:
        """From the mount."""
        return name.removeprefix(f"{self.top}/")
