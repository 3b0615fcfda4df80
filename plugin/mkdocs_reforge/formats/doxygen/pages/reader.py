"""One page's text to its model. What is not recognised stays, as prose."""

import re
from collections.abc import Mapping
from itertools import islice
from posixpath import splitext

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.blocks import take_blocks
from mkdocs_reforge.formats.doxygen.pages.code import read_listing
from mkdocs_reforge.formats.doxygen.pages.description import read_description
from mkdocs_reforge.formats.doxygen.pages.figures import take_figures
from mkdocs_reforge.formats.doxygen.pages.formulas import page_macros
from mkdocs_reforge.formats.doxygen.pages.indexes import take_rows
from mkdocs_reforge.formats.doxygen.pages.layout import forwarding_target, is_cut_off, parse, read_layout
from mkdocs_reforge.formats.doxygen.pages.markup import Markup
from mkdocs_reforge.formats.doxygen.pages.members import class_templates, join_members
from mkdocs_reforge.formats.doxygen.pages.pictures import EMBEDS, AuthorsGraph, replace_embeds
from mkdocs_reforge.formats.doxygen.pages.plain_listing import read_plain_listing
from mkdocs_reforge.formats.doxygen.pages.relations import read_relations
from mkdocs_reforge.formats.doxygen.pages.tables import take_tables
from mkdocs_reforge.formats.doxygen.pages.tags import THEME_ID
from mkdocs_reforge.formats.html_parser import remove, words
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.urls import resolve

ALPHABETICAL = re.compile(
    r"(classes|functions|globals|namespacemembers|modulemembers)"
    r"(_(func|vars|type|enum|eval|rela|defs|prop|evnt|sequ|dict))?(_.|_0x\w+)?\.\w+"
)
#: The includes that lead from one directory into another.
DIRECTORY_RELATION = re.compile(r"(?:^|/)dir_\d{6}_\d{6}\.")
_FIRST_LINE = 'a[name^="l0"], a[id^="l0"]'
_AROUND_LISTING = {"a", "hr", "br", "-comment", "script"}

_EMBED_TAGS = set(EMBEDS.split(", "))
#: Tooltips, folds and controls, which only Doxygen's scripts could work.
_CLUTTER = "div:is(.ttc, .levels, .toc, .qindex, .foldopen), span.obfuscator, .dark-mode-visible"
#: Most elements are cells and links, so ruling those out first halves the search.
_LANDMARKS = (
    "a:is([id], [name]), :not(td, a, tr):is(div:is(.memitem, .navtab),"
    f" table:is(.memberdecls, .mdTable, .directory), {_CLUTTER}, {EMBEDS}, :is(pre, div).mermaid)"
)


def read_page(
    name: str, text: str, foreign: bool = False, graphs: Mapping[str, AuthorsGraph] | None = None
) -> Page:
    """`foreign` says that another tool wrote it, so that none of it is frame or structure.

    `graphs` has the SVG graphs that the page's authors put in it, by URL.
    """
    if not text or text.isspace():
        raise InputError("is empty")
    if "\0" in text[:1000]:
        raise InputError("is binary, not HTML")
    if not foreign and (found := read_plain_listing(text, name.count("/"))):
        page = _parse_page(name, found.frame, foreign, {})
        if page.listing and len(page.listing.lines) == 1:
            return replace(page, listing=found.listing)
    return _parse_page(name, text, foreign, graphs or {})


def _parse_page(name: str, text: str, foreign: bool, graphs: Mapping[str, AuthorsGraph]) -> Page:
    document = parse(text)
    if target := forwarding_target(document, name):
        return Page(name, "forward", words(document.css_first("title")), companion=target)
    if document.body is None:
        raise InputError("is a frameset with no frames")
    head = (document.head and document.head.html) or ""
    mathjax = "mathjax" in head.lower()
    markup = Markup(name.count("/"), mathjax, page_macros(head, text) if mathjax else ())
    cut_off = is_cut_off(text, document.body, foreign)
    if foreign:
        page = _read_foreign(name, words(document.css_first("title")), document.body, markup)
        page.cut_off = cut_off
        return page

    layout = read_layout(document, document.body, name, text)
    page = Page(name, "prose", layout.title, layout.project, layout.trail, layout.groups, layout.labels)
    page.cut_off, page.version = cut_off, layout.version
    content = layout.content
    if ALPHABETICAL.fullmatch(name) and not content.css_first(".memberdecls, .memitem, .textblock > p"):
        page.kind = "alphabet"
        return page
    if fragment := _listing_fragment(content):
        remove_clutter(fragment)
        beside = fragment.parent.iter() if fragment.parent else ()
        signpost = next((node for node in beside if node.tag == "a" and "href" in node.attrs), None)
        page.kind, page.listing = "listing", read_listing(fragment.inner_html or "", markup.depth)
        page.companion = resolve(name, signpost.attrs["href"] or "") if signpost else None
    else:
        page.companion = next((url for url in layout.shortcuts if "#" not in url), None)
        _read_content(page, content, markup, graphs)
    return page


def _read_content(
    page: Page, content: LexborNode, markup: Markup, graphs: Mapping[str, AuthorsGraph]
) -> None:
    found = find_elements(content)
    page.anchors = found.anchors
    page.siblings = [markup.line(link.html or "") for node in found.siblings for link in node.css("a")]
    remove(found.siblings)
    page.relations = read_relations(content, page.name)
    page.figures = take_figures(content, page.name)
    replace_embeds(found.embeds, page.name, graphs)
    tables = take_tables(content, found.tables, markup)
    blocks = take_blocks(found.blocks, page.name, markup)
    if blocks or tables:
        declaration = words(content.css_first(".compoundTemplParams, h3"))
        page.sections = join_members(page.name, tables, blocks, f"{page.title} {declaration}")
        page.templates = class_templates(blocks, page.members()) if "<" in page.title else []
    else:
        page.rows = take_rows(content, found.indexes, page.name, markup)
    read_description(page, content, markup)
    members = page.members()
    # With a tree view it has no list of siblings, but it is still named after its member's anchor.
    if members and (page.siblings or splitext(page.name)[0].endswith(f"_{members[0].anchor}")):
        page.kind, page.title, page.preamble = "member", members[0].signature.name, ""
    elif page.rows or DIRECTORY_RELATION.search(page.name):
        page.kind = "index"


def _read_foreign(name: str, title: str, body: LexborNode, markup: Markup) -> Page:
    replace_embeds(body.css(EMBEDS), name, {})
    heading = body.css_first("h1")
    if heading and not heading.css_first("a, img, [id]"):
        title = words(heading) or title
        remove([heading])
    description = markup.prose(body.inner_html or "")
    return Page(name, "foreign", title or plain(description)[:60] or name, description=description)


def _listing_fragment(content: LexborNode) -> LexborNode | None:
    """The fragment, if numbered lines are all that the page has."""
    children = list(islice(filter(_has_content, content.iter(include_text=True)), 2))
    if len(children) != 1 or not children[0].is_element_node:
        return None
    if children[0].attrs.get("class") == "fragment":
        return children[0] if children[0].css_first(_FIRST_LINE) else None
    # Some old versions leave the frame's `div` open around it.
    return _listing_fragment(children[0]) if children[0].id == "top" else None


def _has_content(node: LexborNode) -> bool:
    return bool(node.text().strip()) if node.is_text_node else node.tag not in _AROUND_LISTING


class PageElements(Struct):
    anchors: list[str] = []
    #: Members in full, the summary tables, and the tables of an index.
    blocks: list[LexborNode] = []
    tables: list[LexborNode] = []
    indexes: list[LexborNode] = []
    #: The list of other members, beside a member that has a page of its own.
    siblings: list[LexborNode] = []
    embeds: list[LexborNode] = []


def find_elements(content: LexborNode) -> PageElements:
    """Also removes the clutter."""
    found = PageElements()
    by_class = {
        "memitem": found.blocks,
        "mdTable": found.blocks,
        "memberdecls": found.tables,
        "directory": found.indexes,
        "navtab": found.siblings,
        "mermaid": found.embeds,
    }
    anchors: dict[str | None, None] = {}
    for node in content.css(_LANDMARKS):
        tag, attributes = node.tag, node.attrs
        if tag == "a":
            anchors[attributes.get("id")] = anchors[attributes.get("name")] = None
        elif tag in _EMBED_TAGS:
            found.embeds.append(node)
        elif known := by_class.keys() & (attributes["class"] or "").split():
            by_class[min(known)].append(node)
        else:
            _remove(node)
    found.anchors = [anchor for anchor in anchors if anchor and not THEME_ID.match(anchor)]
    return found


def remove_clutter(content: LexborNode) -> None:
    for node in content.css(_CLUTTER):
        _remove(node)


def _remove(node: LexborNode) -> None:
    if node.attrs["class"] == "foldopen":
        node.unwrap()
    else:
        node.decompose(recursive=False)
