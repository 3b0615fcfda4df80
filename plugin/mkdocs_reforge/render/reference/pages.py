"""A Doxygen page as a document."""

import re

from msgspec import Struct

from mkdocs_reforge.model.coverage import FileCoverage
from mkdocs_reforge.model.documents import Badge, Document, Heading
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Member, Mention, Page, PageKind, Section
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.render.listing import render_listing
from mkdocs_reforge.render.reference.folding import Fold, fold, in_batches
from mkdocs_reforge.render.reference.links import (
    missing_anchors,
    with_outline,
    with_short_self_links,
    without_links_to,
)
from mkdocs_reforge.render.templates import Templates

_TEMPLATES: dict[PageKind, str] = {"foreign": "prose", "member": "separate"}
_BATCH_MEMBERS = 50
_CODE_BLOCK = re.compile(r"<pre><code>((?:[^<]++|<(?!/?code))*+)</code></pre>")
#: Material lays the page out again for each `pre > code`, which takes seconds past this many.
_MOUNTED_CODE_BLOCKS = 100


class Card(Struct, frozen=True):
    """A way into a source, on its first page."""

    link: Link
    #: How many entries lie under it, and the first few.
    count: int = 0
    samples: tuple[Link, ...] = ()


class Surroundings(Struct, omit_defaults=True):
    """What the link step knows of a page. Its dictionaries are by anchor, with "" for the page."""

    url: str
    kind: PageKind
    title: str
    symbol: Symbol | None = None
    trail: list[Link] = []
    bases: list[Link] = []
    diagrams: dict[str, list[Diagram]] = {}
    badges: dict[str, list[Badge]] = {}
    #: The files that it refers to and that the site lacks.
    absent: frozenset[str] = frozenset()
    #: On an index, the kind of each row, if any has one.
    kinds: list[str] = []
    cards: list[Card] = []


class Part(Struct):
    """A section, ready to show."""

    section: Section
    anchor: str
    folds: list[Fold[Member | Mention]]

    @property
    def batches(self) -> list[list[Fold[Member | Mention]]]:
        """A browser lays out only those that are in view."""
        return list(in_batches(self.folds, _BATCH_MEMBERS))


def render_page(
    templates: Templates, page: Page, around: Surroundings, hits: FileCoverage | None
) -> Document:
    description, outline = with_outline(page.description)
    parts = _parts(page.sections)
    content = templates.render(
        f"reference/{'overview' if around.cards else _TEMPLATES.get(around.kind, around.kind)}.html",
        page=page,
        around=around,
        description=description,
        parts=parts,
        listing=page.listing and render_listing(page.listing, hits),
    )
    content = with_short_self_links(without_links_to(content, around.url, around.absent), page.name)
    content = missing_anchors(content, page.anchors) + content
    if content.count("<pre><code>") > _MOUNTED_CODE_BLOCKS:
        content = _CODE_BLOCK.sub(r"<pre>\1</pre>", content)
    outline += [_heading(part) for part in parts if part.section.title]
    summary = around.symbol.brief if around.symbol else plain(page.brief)
    return Document(around.title, content, summary, outline)


def _parts(sections: list[Section]) -> list[Part]:
    parts, taken = [], set()
    for position, section in enumerate(sections):
        anchor = section.anchor or re.sub(r"\W+", "-", section.title.lower()).strip("-")
        anchor = f"{anchor}-{position}" if anchor in taken or not anchor else anchor
        taken.add(anchor)
        parts.append(Part(section, anchor, fold(section.items, _name, _is_bare)))
    return parts


def _name(item: Member | Mention) -> str:
    return item.signature.name


def _is_bare(item: Member | Mention) -> bool:
    return not item.brief or item.signature.type.startswith("template ")


def _heading(part: Part) -> Heading:
    firsts = ((found.name, found.overloads[0]) for found in part.folds)
    members = [Heading(name, item.anchor) for name, item in firsts if name and isinstance(item, Member)]
    return Heading(part.section.title, part.anchor, members)
