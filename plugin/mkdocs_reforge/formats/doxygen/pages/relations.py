"""What the head of a page says about includes and bases."""

import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.graphs.conventions import link
from mkdocs_reforge.model.graphs import Relations
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.names.parser import split

_INCLUDE = re.compile(r"""\s*(?:\#\s*(?:include|import)|import)\s*["<]([^">]+)[">]""")
#: Before 1.7 the list is in the brief's own paragraph, or in none.
_LIST_ITEMS = ":is(.contents, .textblock, .contents > p, body, body > p) > code"
_INHERITS = "Inherits "
_ACCESS = re.compile(r" ?\[[a-z, ]+\]$")


def read_relations(content: LexborNode, page: str) -> Relations:
    return Relations(_includes(content, page), _bases(content, page))


def _includes(content: LexborNode, page: str) -> list[Link]:
    """The list is a run of `<code>…</code><br>`. Only the brief, which may have code too, comes before it."""
    node = content.css_first("code")
    if node and not _is_in_list(node):
        node = next(filter(_is_in_list, content.css(_LIST_ITEMS)), node)
    includes = []
    while node:
        if node.tag == "code" and (found := _INCLUDE.match(node.text())):
            anchor = node.css_first("a[href]")
            includes.append(Link(found[1].strip(), link(page, anchor.attributes["href"]) if anchor else None))
        elif node.tag != "br" and node.text().strip():
            break
        node = node.next
    return includes


def _is_in_list(code: LexborNode) -> bool:
    return bool(code.next and code.next.tag == "br" and _INCLUDE.match(code.text()))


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
