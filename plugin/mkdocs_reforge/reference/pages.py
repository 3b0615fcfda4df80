"""Renders a Doxygen page as a document."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from mkdocs_reforge.model.documents import Badge, Document, Heading
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Member, MemberRef, Page, PageKind, Section
from mkdocs_reforge.model.releases import History
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.parser import template_name
from mkdocs_reforge.reference.links import (
    missing_anchors,
    with_relocated_links,
    with_short_self_links,
    without_links_to,
)
from mkdocs_reforge.rendering.listing import DOXYGEN_ANCHOR, render_listing
from mkdocs_reforge.rendering.outline import with_outline
from mkdocs_reforge.rendering.templates import Templates

T = TypeVar("T")

_TEMPLATES: dict[PageKind, str] = {"foreign": "prose", "member": "separate"}
_BATCH_MEMBERS = 50
_CODE_BLOCK = re.compile(r"<pre><code>((?:[^<]++|<(?!/?code))*+)</code></pre>")
#: Material lays the page out again for each `pre > code`, which takes seconds past this many.
_MOUNTED_CODE_BLOCKS = 100


class Fold(Struct, Generic[T]):
    """The overloads and instantiations of one name."""

    name: str
    overloads: list[T]
    instantiations: list[T]


def fold(items: Iterable[T], name_of: Callable[[T], str], may_hide: Callable[[T], bool]) -> list[Fold[T]]:
    """In order of first appearance. `may_hide` is true for an instantiation with nothing to show."""
    folds: dict[str, Fold[T]] = {}
    for position, item in enumerate(items):
        name = name_of(item)
        template = template_name(name) if name.endswith(">") else name
        found = folds.setdefault(template or str(position), Fold(template, [], []))
        (found.instantiations if template != name and may_hide(item) else found.overloads).append(item)
    for found in folds.values():
        if not found.overloads:
            found.overloads, found.instantiations = found.instantiations, []
    return list(folds.values())


def in_batches(folds: list[Fold[T]], size: int) -> Iterator[list[Fold[T]]]:
    """About `size` overloads at a time. One name can have a thousand, so a fold may be split."""
    batch: list[Fold[T]] = []
    count = 0
    for whole in folds:
        for start in range(0, len(whole.overloads), size):
            is_last = start + size >= len(whole.overloads)
            piece = Fold(whole.name, whole.overloads[start : start + size], whole.instantiations * is_last)
            batch.append(piece)
            if (count := count + len(piece.overloads)) >= size:
                yield batch
                batch, count = [], 0
    if batch:
        yield batch


class Card(Struct, frozen=True):
    """A way into a source, on its first page."""

    link: Link
    #: How many entries lie under it, and the first few.
    count: int = 0
    samples: tuple[Link, ...] = ()


class PageContext(Struct, omit_defaults=True):
    """What the rest of the site knows about a page. Its dictionaries are by anchor, with "" for the page."""

    url: str
    kind: PageKind
    title: str
    symbol: Symbol | None = None
    trail: list[Link] = []
    bases: list[Link] = []
    #: Those in the site's other trees.
    subclasses: list[Link] = []
    #: A class's list of all members, which its own page may have no link to.
    member_list: str | None = None
    #: See `Reference.relocated`.
    relocated: dict[str, str | None] = {}
    diagrams: dict[str, list[Diagram]] = {}
    badges: dict[str, list[Badge]] = {}
    histories: dict[str, History] = {}
    #: The files that it refers to and that the site lacks.
    absent: frozenset[str] = frozenset()
    #: On an index, the kind of each row, if any has one.
    kinds: list[str] = []
    cards: list[Card] = []


class FoldedSection(Struct):
    """A section, ready to show."""

    section: Section
    anchor: str
    folds: list[Fold[Member | MemberRef]]

    @property
    def batches(self) -> list[list[Fold[Member | MemberRef]]]:
        """A browser lays out only those that are in view."""
        return list(in_batches(self.folds, _BATCH_MEMBERS))


def anchors_of(page: Page) -> set[str]:
    lines = page.listing.numbers if page.listing else ()
    return {*page.anchors, *(m.anchor for m in page.members()), *(DOXYGEN_ANCHOR % line for line in lines)}


def render_page(
    templates: Templates, page: Page, around: PageContext, line_marks: dict[int, str] | None
) -> Document:
    description, outline = with_outline(page.description)
    parts = _parts(page.sections)
    content = templates.render(
        f"reference/{'overview' if around.cards else _TEMPLATES.get(around.kind, around.kind)}.html",
        page=page,
        around=around,
        description=description,
        parts=parts,
        listing=page.listing and render_listing(page.listing, line_marks),
    )
    content = with_relocated_links(content, around.url, around.relocated)
    content = with_short_self_links(without_links_to(content, around.url, around.absent), page.name)
    content = missing_anchors(content, page.anchors) + content
    if content.count("<pre><code>") > _MOUNTED_CODE_BLOCKS:
        content = _CODE_BLOCK.sub(r"<pre>\1</pre>", content)
    outline += [_heading(part) for part in parts if part.section.title]
    summary = around.symbol.brief if around.symbol else plain(page.brief)
    return Document(around.title, content, summary, outline)


def _parts(sections: list[Section]) -> list[FoldedSection]:
    parts, taken = [], set()
    for position, section in enumerate(sections):
        anchor = section.anchor or re.sub(r"\W+", "-", section.title.lower()).strip("-")
        anchor = f"{anchor}-{position}" if anchor in taken or not anchor else anchor
        taken.add(anchor)
        parts.append(FoldedSection(section, anchor, fold(section.items, _name, _is_bare)))
    return parts


def _name(item: Member | MemberRef) -> str:
    return item.signature.name


def _is_bare(item: Member | MemberRef) -> bool:
    return not item.brief or item.signature.type.startswith("template ")


def _heading(part: FoldedSection) -> Heading:
    firsts = ((found.name, found.overloads[0]) for found in part.folds)
    members = [Heading(name, item.anchor) for name, item in firsts if name and isinstance(item, Member)]
    return Heading(part.section.title, part.anchor, members)
