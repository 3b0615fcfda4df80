"""One whole page of a Doxygen tree. Only workers have these; the parent process sees summaries."""

from html import escape
from typing import ClassVar, Literal

from msgspec import Struct

from mkdocs_reforge.model.graphs import Figure, Relations
from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Access, Location, SymbolKind

PageKind = Literal[
    "class",
    "namespace",
    "file",
    "directory",
    "group",
    "member",  # one member on a page of its own
    "listing",
    "index",
    "alphabet",  # one of the alphabetical indexes, which we make again from the symbols
    "prose",
    "foreign",  # another tool's page
    "forward",  # a frameset or a redirection
]


class Listing(Struct):
    """Parallel lists, since lines are most of a large tree's records."""

    #: May have gaps: Doxygen leaves documentation comments out.
    numbers: list[int]
    #: Safe HTML with no newline: text, `<span>`s with Pygments' short classes, and `<a href>`s.
    lines: list[str]


class Signature(Struct, frozen=True, array_like=True):
    """`template`, `type` `name`(`parameters`) `tail`. Only `name` is plain text."""

    template: Html
    type: Html
    name: str
    #: None if it has no brackets.
    parameters: tuple[Html, ...] | None
    tail: Html

    def html(self) -> Html:
        brackets = "" if self.parameters is None else f"({', '.join(self.parameters)})"
        head = " ".join(filter(None, (self.template, self.type, escape(self.name, quote=False))))
        return head + brackets + self.tail


class Value(Struct, array_like=True):
    """An enumerator, or a field of a structure that is documented inside its group or file."""

    name: str
    anchor: str
    initialiser: Html = ""
    description: Html = ""
    type: Html = ""


class Member(Struct, omit_defaults=True, tag=True):
    is_mention: ClassVar[bool] = False

    anchor: str
    kind: SymbolKind
    signature: Signature
    #: `static`, `virtual`, `inline` and the like.
    labels: list[str] = []
    brief: Html = ""
    #: Starts with the brief.
    description: Html = ""
    deprecated: bool = False
    values: list[Value] = []
    #: The signature as its definition spells it, where that has words that `signature` lacks.
    definition: Html = ""
    defined: Location | None = None
    #: Sentences of links, such as "Referenced by".
    cross_references: list[Html] = []
    #: The body's lines, where the tree has inline sources.
    source: Html = ""
    #: Whether its description has numbered code. That is its body, unless `source` is.
    has_numbered_code: bool = False
    #: How many unnamed structures and unions it is in.
    depth: int = 0


class MemberRef(Struct, frozen=True, omit_defaults=True, tag=True):
    """A row for something that is documented on another page."""

    is_mention: ClassVar[bool] = True

    signature: Signature
    #: Ready for an attribute.
    href: Html | None
    brief: Html
    depth: int = 0


class Inherited(Struct):
    title: str
    mentions: list[MemberRef]
    #: The class that they come from. Its `url` is ready for an attribute.
    base: Link | None = None


class Section(Struct, omit_defaults=True):
    anchor: str
    title: str
    access: Access = "public"
    #: True for a group that an author made inside a section.
    nested: bool = False
    #: The class that it belongs to, if that is documented inside this page.
    scope: str = ""
    description: Html = ""
    items: list[Member | MemberRef] = []
    inherited: list[Inherited] = []


class Row(Struct, frozen=True, array_like=True):
    """A row of an index."""

    depth: int
    label: str
    #: The label with its links, and what the other cells say.
    name: Html
    description: Html
    #: Where it leads, and the listing of a file. Both are ready for an attribute.
    href: Html | None
    source_href: Html | None = None


class Page(Struct, omit_defaults=True):
    name: str
    #: From the page's own markup. Linking later distinguishes classes, files and the like from prose.
    kind: PageKind
    title: str
    project: str = ""
    trail: list[Link] = []
    groups: list[Link] = []
    #: `abstract`, `final` and the like.
    labels: list[str] = []
    brief: Html = ""
    #: What stands before the members: the header to include, the bases, a file's includes.
    preamble: Html = ""
    #: A class template's declaration.
    declaration: Html = ""
    #: Its `template` lines, taken from its members. A class with no description has no `declaration`.
    templates: list[Html] = []
    description: Html = ""
    deprecated: bool = False
    defined: Location | None = None
    #: On a page of one member, the links to the others of its class or file.
    siblings: list[Html] = []
    #: The files that it was generated from.
    origins: list[Html] = []
    #: Where a listing's file is documented, a file is listed, a class's members are, or a forward leads.
    companion: str | None = None
    sections: list[Section] = []
    rows: list[Row] = []
    listing: Listing | None = None
    figures: list[Figure] = []
    relations: Relations | None = None
    #: Every anchor of the legacy page but the lines'.
    anchors: list[str] = []

    #: The project's number, as its banner gives it.
    version: str = ""
    #: Whether its file ends before its markup does.
    cut_off: bool = False

    def members(self) -> list[Member]:
        return [item for section in self.sections for item in section.items if isinstance(item, Member)]


def listing_of(page: Page) -> Listing:
    return page.listing or Listing([], [])
