"""Finds all that the readers need in one walk, since a walk costs a tenth of what parsing does."""

import re
from html import escape

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.doxygen.pages.tags import THEME_ID

EMBEDS = "script, style, noscript, template, iframe, object, embed, video, audio"
_EMBED_TAGS = set(EMBEDS.split(", "))
#: Tooltips, folds and controls, which only Doxygen's scripts could work.
_CLUTTER = "div:is(.ttc, .levels, .toc, .qindex, .foldopen), span.obfuscator, .dark-mode-visible"
_LANDMARKS = (
    "a:is([id], [name]), div:is(.memitem, .navtab), table:is(.memberdecls, .mdTable, .directory),"
    f" {_CLUTTER}, {EMBEDS}"
)
_PICTURE = re.compile(r"\.(svg|png|jpe?g|gif|webp)$", re.IGNORECASE)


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


def replace_embeds(embeds: list[LexborNode]) -> None:
    """An embedded picture becomes an `img`, any other document a link, and a script nothing."""
    for node in (node for node in reversed(embeds) if node.parent):
        holder = node.css_first("[src], [data]") if node.tag not in ("script", "style") else None
        if holder and (url := escape(holder.attrs.get("src") or holder.attrs.get("data") or "")):
            stand_in = f'<img src="{url}">' if _PICTURE.search(url) else f'<a href="{url}">{url}</a>'
            node.insert_before(LexborHTMLParser(stand_in).css("img, a")[0])
        node.decompose(recursive=False)


def _remove(node: LexborNode) -> None:
    if node.attrs["class"] == "foldopen":
        node.unwrap()
    else:
        node.decompose(recursive=False)
