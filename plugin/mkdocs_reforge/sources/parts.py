"""The pieces that a source falls into."""

from dataclasses import dataclass
from typing import Literal

from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter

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
