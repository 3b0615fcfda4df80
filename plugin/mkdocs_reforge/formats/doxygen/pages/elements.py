"""Finds all that the readers need in one walk, since a walk costs a tenth of what parsing does."""

from msgspec import Struct
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.pictures import EMBEDS
from mkdocs_reforge.formats.doxygen.pages.tags import THEME_ID

_EMBED_TAGS = set(EMBEDS.split(", "))
#: Tooltips, folds and controls, which only Doxygen's scripts could work.
_CLUTTER = "div:is(.ttc, .levels, .toc, .qindex, .foldopen), span.obfuscator, .dark-mode-visible"
_LANDMARKS = (
    "a:is([id], [name]), div:is(.memitem, .navtab), table:is(.memberdecls, .mdTable, .directory),"
    f" {_CLUTTER}, {EMBEDS}, :is(pre, div).mermaid"
)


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
