"""A Doxygen tree on its way through the pipeline."""

from dataclasses import dataclass, field

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.exclusions import Exclusions
from mkdocs_reforge.doxygen.pages.reader import read_page
from mkdocs_reforge.doxygen.summaries import listing_of
from mkdocs_reforge.doxygen.words import passages
from mkdocs_reforge.model.coverage import FileCoverage
from mkdocs_reforge.model.dependencies import Dependencies
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram, Graph
from mkdocs_reforge.model.listings import Listing
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.reference import Passage, Reference
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


def page_call(file: InputFile) -> Call[Page]:
    return Call(read_page, file.name, file, file.kind in ("page", "genhtml-page"))


@dataclass
class Filtering:
    """What `include` and `exclude` did to a tree."""

    #: The tree before. Recovering a graph from its map needs all of the graph's nodes.
    whole: "Tree"
    exclusions: Exclusions
    #: By URL: each page without what is hidden, and the pages that lost something.
    pages: dict[str, Call[Page]] = field(default_factory=dict)
    changed: set[str] = field(default_factory=set)
    #: Whether something with no page is hidden. A picture may show it, though its map does not.
    hides_unlinked: bool = False
    #: The names of the graphs whose original picture shows nothing that is hidden.
    safe_pictures: set[str] = field(default_factory=set)


@dataclass
class Tree:
    """Each dictionary is by page URL, and then by anchor, where `""` is the page itself."""

    part: Part
    reference: Reference
    #: None if its source has no patterns.
    filtering: Filtering | None = None

    # What the link step adds, from graphs, coverage and a baseline.
    graphs: list[Graph] = field(default_factory=list)
    diagrams: dict[str, dict[str, list[Diagram]]] = field(default_factory=dict)
    #: The graphs that pages show, by their diagram's key.
    drawn: dict[str, Graph] = field(default_factory=dict)
    dependencies: Dependencies | None = None
    bases: dict[str, list[Link]] = field(default_factory=dict)
    badges: dict[str, dict[str, list[Badge]]] = field(default_factory=dict)
    hits: dict[str, Call[FileCoverage]] = field(default_factory=dict)
    #: The share of lines that ran, from 0 to 1, for file and directory pages.
    rates: dict[str, float] = field(default_factory=dict)
    #: Pages of our own making, for the sidebar and the overview.
    extra_pages: list[Link] = field(default_factory=list)

    def badges_at(self, url: str) -> list[Badge]:
        """The list to add to, for a page or a member."""
        return self.badges.setdefault(page_of(url), {}).setdefault(anchor_of(url), [])

    def page(self, url: str) -> Call[Page]:
        if self.filtering and url in self.filtering.pages:
            return self.filtering.pages[url]
        return page_call(self.part.files[self.reference.pages[url].name])

    def listing(self, url: str) -> Call[Listing]:
        return Call(listing_of, self.page(url), keep=False)

    def prose(self, url: str) -> Call[list[Passage]]:
        return Call(passages, self.page(url))
