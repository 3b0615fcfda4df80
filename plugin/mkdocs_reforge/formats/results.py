"""What reading an input gives. Pages and counts stay in the workers, as calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.model.coverage import About, ParsedFile
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.pages import Listing, Page, listing_of
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.sources.inputs import Input


@dataclass
class Filtering:
    """What `include` and `exclude` did to a tree."""

    #: The tree before. Recovering a graph from its map needs all of the graph's nodes.
    whole: "Tree"
    hides: Callable[[Link], bool]
    without_hidden: Callable[[list[NavEntry]], list[NavEntry]]
    #: The URLs of the pages that lost something.
    changed: set[str] = field(default_factory=set)
    #: Whether something with no page is hidden. A picture may show it, though its map does not.
    hides_unlinked: bool = False


@dataclass(frozen=True)
class Tree:
    """An API reference."""

    input: Input
    reference: Reference
    #: By URL.
    pages: dict[str, Call[Page]]
    #: None if its source has no patterns.
    filtering: Filtering | None = None

    def listing(self, url: str) -> Call[Listing]:
        return Call(listing_of, result_of(self.pages[url])).uncached()


class OldPage(NamedTuple):
    """A page of a published report, and the file or folder that it is about."""

    path: str
    is_file: bool
    fragment: str = ""
    #: The column that its table is sorted by, if it is a sorted copy of another page.
    order: str = ""


class StatedTotal(NamedTuple):
    """What a published report's index page says about a folder."""

    page: str
    lines: int
    #: The files whose pages it links to, and that are not there.
    missing: list[str]


@dataclass
class PublishedReport:
    """What a report that has pages of its own says besides its counts."""

    #: Each file's path where it was measured, by its path in the report.
    origins: dict[str, str]
    #: The number of lines that an index gives for each file.
    lines: dict[str, int]
    about: About
    #: By name.
    pages: dict[str, OldPage]
    #: By folder.
    totals: dict[str, StatedTotal]


@dataclass
class CoverageData:
    input: Input
    #: By path in the published report, or else by the path where each was measured.
    files: dict[str, Call[ParsedFile]]
    #: Without one, the sources are read from the disk.
    published: PublishedReport | None = None
