"""A Doxygen tree as a whole: the small summaries of its pages, linked together."""

from msgspec import Struct

from mkdocs_reforge.model.graphs import Figure, IncludeLine, Relations
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.pages import PageKind
from mkdocs_reforge.model.symbols import CompoundKind, Symbol


class Summary(Struct, omit_defaults=True):
    """What the rest of the site needs to know of a page."""

    #: Its legacy name, which may end in `.xhtml`, and the URL that it is published at.
    name: str
    url: str
    kind: PageKind
    title: str
    project: str = ""
    #: None for a listing.
    relations: Relations | None = None
    #: The class, namespace, file, directory or group that the page documents.
    symbol: Symbol | None = None
    #: The members that are documented here, not those that it only lists.
    members: list[Symbol] = []
    #: The pages above it, outermost first.
    trail: list[Link] = []
    #: The rows of an index page, nested. On any other page, what it lists but does not document.
    entries: list[NavEntry] = []
    #: The keyword of each class, structure, union or interface that it lists, by URL.
    keywords: dict[str, CompoundKind] = {}
    #: See `Page.companion`.
    companion: str | None = None
    #: The files that a class's page was generated from.
    origins: list[Link] = []
    #: On the index of files: the URL of each file's listing, and its path.
    listings: dict[str, str] = {}
    #: On a listing.
    include_lines: list[IncludeLine] = []
    figures: list[Figure] = []
    #: Every file that it links to or shows.
    targets: list[str] = []
    #: The pages on the web that it links to. TAGFILES may have given another tree's address.
    web_pages: list[str] = []
    #: The headings that an author wrote on it. Their URLs are only fragments.
    headings: list[Link] = []
    #: The URLs of the classes whose members it lists as inherited.
    ancestors: list[str] = []
    #: Whether it has any text by an author.
    has_prose: bool = False
    cut_off: bool = False
    version: str = ""
    #: The URLs of the classes whose members it lists as inherited, outside its private and protected parts.
    public_bases: list[str] = []
    has_formulas: bool = False
    #: The start of its first formula that could not be typeset.
    raw_formula: str = ""
    #: Of all that was read of the page, apart from `version`.
    digest: str = ""


class Reference(Struct):
    mount: str
    title: str
    #: By URL.
    pages: dict[str, Summary]
    symbols: list[Symbol]
    navigation: list[NavEntry]
    #: The URL of each file's source listing, with the file's path as far as the tree gives it.
    listings: dict[str, str]
    #: Old URLs that have no page of their own now, and where each leads.
    moved: dict[str, str]
    #: The alphabetical indexes that we make from the symbols: the family of each, by URL.
    alphabets: dict[str, str]
    #: The project's name, as its pages give it.
    project: str = ""
    #: The URLs of the pages that `include` and `exclude` left out.
    excluded: set[str] = set()
    #: The pages of the site's other trees: the URL that this tree's links give each, and its URL now.
    #: That is None if the site lacks the page.
    relocated: dict[str, str | None] = {}

    def linkable_pages(self) -> set[str]:
        """Its own pages, and those of the other trees that it links to."""
        return {*self.pages, *filter(None, self.relocated.values())}

    def relocate(self, url: str | None) -> str | None:
        page, mark, anchor = (url or "").partition("#")
        if page not in self.relocated:
            return url
        return (new := self.relocated[page]) and new + mark + anchor


class Passage(Struct, array_like=True):
    """What an author wrote under one heading or member, as plain text."""

    anchor: str
    heading: str
    text: str
