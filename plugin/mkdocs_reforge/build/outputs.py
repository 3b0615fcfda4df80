"""The files of the site, as plans. Their URLs start at the site's root."""

from msgspec import Struct

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.sources.files import InputFile


class PageOutput(Struct):
    """A page that gets the theme around it."""

    url: str
    document: Call[Document]


class FileOutput(Struct):
    url: str
    content: str | bytes | Call[str] | Call[bytes]
    #: Set for work that may take too long: the seconds that it gets, and what to publish if it fails.
    limit: float | None = None
    fallback: Call[str] | None = None


class CopyOutput(Struct):
    """A picture or download that a page refers to."""

    url: str
    file: InputFile


class ForwardOutput(Struct):
    """An old URL whose page has moved."""

    url: str
    target: str


class FolderOutput(Struct):
    """Files that one call makes together, by their names under `url`."""

    url: str
    files: Call[dict[str, bytes]]


Output = PageOutput | FileOutput | CopyOutput | ForwardOutput | FolderOutput
