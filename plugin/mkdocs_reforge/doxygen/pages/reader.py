"""One page's text to its model. What is not recognised stays, as prose."""

import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.doxygen.figures import take_figures
from mkdocs_reforge.doxygen.pages.blocks import take_blocks
from mkdocs_reforge.doxygen.pages.code import read_listing
from mkdocs_reforge.doxygen.pages.description import read_description
from mkdocs_reforge.doxygen.pages.indexes import take_rows
from mkdocs_reforge.doxygen.pages.layout import (
    forwarding_target,
    is_cut_off,
    parse,
    read_layout,
    remove,
    remove_clutter,
    replace_embeds,
    words,
)
from mkdocs_reforge.doxygen.pages.markup import Markup
from mkdocs_reforge.doxygen.pages.members import join_members
from mkdocs_reforge.doxygen.pages.tables import take_tables
from mkdocs_reforge.doxygen.pages.tags import THEME_ID
from mkdocs_reforge.doxygen.relations import read_relations
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.urls import resolve

ALPHABETICAL = re.compile(
    r"(classes|functions|globals|namespacemembers|modulemembers)"
    r"(_(func|vars|type|enum|eval|rela|defs|prop|evnt|sequ|dict))?(_.|_0x\w+)?\.\w+"
)
_FIRST_LINE = 'a[name^="l0"], a[id^="l0"]'
_AROUND_LISTING = {"a", "hr", "br", "-comment"}


def read_page(name: str, text: str, foreign: bool = False) -> Page:
    """`foreign` says that another tool wrote it, so that none of it is frame or structure."""
    if not text.strip():
        raise InputError("is empty")
    if "\0" in text[:1000]:
        raise InputError("is binary, not HTML")
    document = parse(text)
    if target := forwarding_target(document, name):
        return Page(name, "forward", words(document.css_first("title")), companion=target)
    if document.body is None:
        raise InputError("is a frameset with no frames")
    markup = Markup(name.count("/"), "mathjax" in ((document.head and document.head.html) or "").lower())
    if foreign:
        return _read_foreign(name, words(document.css_first("title")), document.body, markup)

    layout = read_layout(document, document.body, name, text)
    page = Page(name, "prose", layout.title, layout.project, layout.trail, layout.groups)
    page.cut_off = is_cut_off(text)
    content = layout.content
    if ALPHABETICAL.fullmatch(name) and not content.css_first(".memberdecls, .memitem, .textblock > p"):
        page.kind = "alphabet"
        return page
    if siblings := content.css_first("td > div.navtab"):
        page.siblings = [markup.line(link.html or "") for link in siblings.css("a")]
        remove([siblings])
    remove_clutter(content)
    if fragment := _listing_fragment(content):
        signpost = content.css_first("a[href]:not([class])")
        page.kind, page.listing = "listing", read_listing(fragment.inner_html or "", markup.depth)
        page.companion = resolve(name, signpost.attrs["href"] or "") if signpost else None
        return page

    page.companion = next((url for url in layout.shortcuts if "#" not in url), None)
    _read_content(page, content, markup)
    page.kind = "index" if page.rows else "member" if siblings else "prose"
    if siblings and (members := page.members()):
        page.title, page.preamble = members[0].signature.name, ""
    return page


def _read_content(page: Page, content: LexborNode, markup: Markup) -> None:
    page.anchors = _anchors(content)
    page.relations = read_relations(content, page.name)
    page.figures = take_figures(content, page.name)
    replace_embeds(content)
    tables = take_tables(content, markup)
    blocks = take_blocks(content, page.name, markup)
    if not blocks and not tables:
        page.rows = take_rows(content, page.name, markup)
    declaration = words(content.css_first(".compoundTemplParams, h3"))
    page.sections = join_members(page.name, tables, blocks, f"{page.title} {declaration}")
    read_description(page, content, markup)


def _read_foreign(name: str, title: str, body: LexborNode, markup: Markup) -> Page:
    anchors = _anchors(body)
    replace_embeds(body)
    heading = body.css_first("h1")
    if heading and not heading.css_first("a, img"):
        title = words(heading) or title
        remove([heading])
    description = markup.prose(body.inner_html or "")
    return Page(
        name, "foreign", title or plain(description)[:60] or name, description=description, anchors=anchors
    )


def _anchors(content: LexborNode) -> list[str]:
    found = (node.attrs.get(key) for key in ("id", "name") for node in content.css(f"a[{key}]"))
    return [anchor for anchor in dict.fromkeys(found) if anchor and not THEME_ID.match(anchor)]


def _listing_fragment(content: LexborNode) -> LexborNode | None:
    """The fragment, if numbered lines are all that the page has."""
    node = content.css_first(_FIRST_LINE)
    while node and node.attrs.get("class") != "fragment":
        node = node.parent
    if node and node.parent and node.parent.attrs.get("class") == "fragment":
        node = node.parent
    if node is None or node.parent is None or node.parent.tag == "td":
        return None
    if node.parent.attrs.get("class") in ("textblock", "memdoc"):
        return None
    others = (other for other in node.parent.iter(include_text=True) if other.mem_id != node.mem_id)
    return node if all(other.tag in _AROUND_LISTING or not other.text().strip() for other in others) else None
