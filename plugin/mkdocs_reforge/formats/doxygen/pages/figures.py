"""Finds Doxygen's own diagrams in a page, and takes them out of it."""

import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.graphs.conventions import kind_by_name, stem
from mkdocs_reforge.formats.doxygen.graphs.maps import read_page_map
from mkdocs_reforge.formats.html_parser import classes
from mkdocs_reforge.model.graphs import CALL_GRAPHS, Figure, GraphKind
from mkdocs_reforge.model.urls import resolve

_PICTURES = {"img", "iframe", "object", "embed"}
_SECTIONS = {"dyncontent", "dynsection"}
_AUTHORED = {"image", "dotgraph", "mscgraph", "diagraph", "plantumlgraph"}
_WRAPPERS = {"div", "center", "p", "td", "tr", "tbody", "table"}
_KINDS_BY_MAP: list[tuple[re.Pattern[str], GraphKind]] = [
    (re.compile(r"_inherit_+map$"), "inheritance"),
    (re.compile(r"_coll_+map$"), "collaboration"),
    (re.compile(r"dep(_map)?$"), "included-by"),
]


def take_figures(content: LexborNode, page: str) -> list[Figure]:
    """Removes each diagram with its caption, map and legend. Authors' pictures stay."""
    found = content.css("[src], [data], center, .dynsection")
    pictures = [node for node in found if node.tag in _PICTURES and _is_diagram(node, page)]
    legends = [node for node in found if node.tag == "center" and node.css_first("a[href*=graph_legend]")]
    # Where dot failed, Doxygen 1.5 still wrote the caption.
    empty = [
        node
        for node in found
        if "dynsection" in classes(node) and all(map(_is_blank, node.iter(include_text=True)))
    ]
    figures = []
    for picture in pictures:
        map_node = _map_of(picture, content)
        figures.append(_figure(picture, map_node, page))
        if map_node:
            map_node.remove()
    for node in legends + empty + pictures:
        _remove(node, content)
    return figures


def _source(picture: LexborNode) -> str:
    return picture.attributes.get("src") or picture.attributes.get("data") or ""


def _is_diagram(picture: LexborNode, page: str) -> bool:
    node = picture.parent
    if not node or (node.tag not in ("center", "td") and not classes(node) & {"center", "zoom"}):
        return False
    around: set[str] = set()
    for _ in range(3):
        if node and node.is_element_node:
            around |= classes(node)
            node = node.parent
    if around & _AUTHORED or not (source := _source(picture)):
        return False
    # Before 1.5.5 nothing marks a diagram but its name.
    named_as_page = stem(source) == stem(page) and "usemap" in picture.attributes
    return bool(around & _SECTIONS or named_as_page or kind_by_name(source))


def _map_of(picture: LexborNode, content: LexborNode) -> LexborNode | None:
    """Position comes before name, since the maps of a page's overloads share one name."""
    if not (name := (picture.attributes.get("usemap") or "").removeprefix("#")):
        return None
    for start in (picture, picture.parent):
        node = start.next if start else None
        while node and not node.is_element_node:
            node = node.next
        if node and node.tag == "map":
            return node
    return next((node for node in content.css("map") if node.attributes.get("name") == name), None)


def _figure(picture: LexborNode, map_node: LexborNode | None, page: str) -> Figure:
    source = _source(picture)
    usemap = picture.attributes.get("usemap") or ""
    image_map = read_page_map(map_node, page) if map_node else None
    url = resolve(page, source)
    kind = kind_by_name(source)
    if kind is None and stem(source) == stem(page):
        by_dot = picture.tag != "img" or (bool(usemap) and not _has_alts(map_node, usemap))
        return Figure(url, "group" if by_dot else "inheritance", "", image_map, by_dot)
    if kind is None and usemap:
        kind = next((kind for pattern, kind in _KINDS_BY_MAP if pattern.search(usemap)), "include")
    anchor = stem(source).split("_")[-2] if kind in CALL_GRAPHS else ""
    return Figure(url, kind, anchor, image_map)


def _has_alts(map_node: LexborNode | None, usemap: str) -> bool:
    areas = map_node.css("area") if map_node else []
    return any(area.attributes.get("alt") for area in areas) if areas else usemap.endswith("_map")


def _remove(node: LexborNode, content: LexborNode) -> None:
    """Removes a node, the wrappers that held nothing else, and the caption before them."""
    while (parent := node.parent) and parent.tag in _WRAPPERS and _is_alone(node):
        if parent.mem_id == content.mem_id or "memdoc" in classes(parent):
            break
        node = parent
    before = _previous(node)
    if before and before.is_element_node and "dynsummary" in classes(before):
        before.remove()
        before = _previous(node)
    if before and _is_caption(before, node):
        before.remove()
    node.remove()


def _is_blank(node: LexborNode) -> bool:
    if node.is_element_node:
        return node.tag == "p" and all(map(_is_blank, node.iter(include_text=True)))
    return node.is_comment_node or not node.text().strip()


def _is_alone(node: LexborNode) -> bool:
    following = node.next
    while following and _is_blank(following):
        following = following.next
    return following is None and _previous(node) is None


def _previous(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before and _is_blank(before):
        before = before.prev
    return before


def _is_caption(node: LexborNode, diagram: LexborNode) -> bool:
    if node.is_element_node and "dynheader" in classes(node):
        return True
    is_old = diagram.tag == "center" and (node.is_text_node or node.tag == "p")
    return is_old and node.text().rstrip().endswith(":")
