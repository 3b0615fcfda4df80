"""What the head of a page, or a source listing, says about includes and bases."""

import html
import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.graphs.conventions import link
from mkdocs_reforge.model.graphs import Relations
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.names.parser import split

_INCLUDE = re.compile(r"""\s*(?:\#\s*(?:include|import)|import)\s*["<]([^">]+)[">]""")
_TAG = re.compile(r"<[^<>]*>")
_HREF = re.compile(r'href="([^"]*)"')
_INHERITS = "Inherits "
_ACCESS = re.compile(r" ?\[[a-z, ]+\]$")


def read_relations(content: LexborNode, page: str) -> Relations:
    return Relations(_includes(content, page), _bases(content, page))


def read_listed_includes(listing: Listing, page: str) -> list[Link]:
    """For a file with no list of its own. Unlike that list, it has the includes under `#if 0` too."""
    includes = []
    for line in listing.lines:
        if "include" in line and (found := _INCLUDE.match(html.unescape(_TAG.sub("", line)))):
            href = _HREF.search(line)
            includes.append(Link(found[1], link(page, html.unescape(href[1])) if href else None))
    return includes


def _includes(content: LexborNode, page: str) -> list[Link]:
    """The list is a run of `<code>…</code><br>` before any other code."""
    node = content.css_first("code")
    includes = []
    while node:
        if node.tag == "code" and (found := _INCLUDE.match(node.text())):
            anchor = node.css_first("a[href]")
            includes.append(Link(found[1].strip(), link(page, anchor.attributes["href"]) if anchor else None))
        elif node.tag != "br" and node.text().strip():
            break
        node = node.next
    return includes


def _bases(content: LexborNode, page: str) -> list[Link]:
    """Only the words tell this sentence from "Inherited by". In other languages the hierarchy serves."""
    for node in content.iter():
        if node.tag in ("table", "h2"):
            break
        if node.tag == "p" and (text := " ".join(node.text().split())).startswith(_INHERITS):
            anchors = node.css("a[href]")
            urls = {" ".join(a.text().split()): link(page, a.attributes["href"]) for a in anchors}
            listed = split(text.removeprefix(_INHERITS).removesuffix("."), ",? and |, ")
            return [Link(name, urls.get(name)) for name in (_ACCESS.sub("", each) for each in listed)]
    return []
