"""SVG that Graphviz drew. Only names, links and colours are read, and none of its markup is kept."""

import math
import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.graphs.conventions import link
from mkdocs_reforge.formats.doxygen.graphs.raw import Arrow, RawGraph
from mkdocs_reforge.formats.html_parser import parse_html
from mkdocs_reforge.model.graphs import Cluster, Graph, GraphKind, Node, Point
from mkdocs_reforge.model.problems import InputError

_POINT = re.compile(r"(-?[0-9]{1,9}(?:\.[0-9]+)?),(-?[0-9]{1,9}(?:\.[0-9]+)?)")
_END = re.compile(r"</svg\s*>", re.IGNORECASE)
_VISIBILITY = re.compile(r"^([-+#~*])\n", re.MULTILINE)

Parts = dict[str, list[LexborNode]]


def read_svg(text: str, name: str, kind: GraphKind | None, url: str) -> Graph:
    if not _END.search(text):
        raise InputError("is cut short: it has no closing `</svg>`")
    tree = parse_html(text)
    title = tree.css_first("g.graph > title")
    raw = RawGraph(title.text().strip() if title else "")
    frames: list[tuple[Cluster, list[Point]]] = []
    for group in tree.css("g.node, g.edge, g.cluster"):
        parts: Parts = {"title": [], "a": [], "text": [], "path": [], "polygon": [], "polyline": []}
        for part in group.css("title, a, text, path, polygon, ellipse, polyline"):
            parts["polygon" if part.tag == "ellipse" else part.tag or ""].append(part)
        title_text = parts["title"][0].text().strip() if parts["title"] else ""
        attributes = group.attributes
        target = link(url, _first(parts["a"], "xlink:href") or _first(parts["a"], "href"))
        if "edge" in (attributes["class"] or ""):
            raw.arrows.append(_arrow(title_text, parts, target))
        elif "cluster" in (attributes["class"] or ""):
            corners = _points(_first(parts["polygon"], "points"))
            cluster = Cluster(title_text, _name(parts["text"]), target, _around(corners, frames))
            frames.append((cluster, corners))
        else:
            node = _node(attributes.get("id") or title_text, parts, target)
            node.cluster = _around([_place(line) for line in parts["text"]], frames) if frames else None
            outline = _first(parts["polygon"][::-1], "stroke")
            raw.add(title_text, node, _first(parts["polygon"], "fill"), outline)
    raw.clusters = [cluster for cluster, _ in frames]
    return raw.graph(name, kind)


def _node(identifier: str, parts: Parts, url: str | None) -> Node:
    # A UML box has its name above its first rule, and its members below.
    rules = [
        _points(rule.attributes.get("points") or "") for rule in parts["polyline"] + parts["polygon"][1:]
    ]
    levels = [rule[0][1] for rule in rules if len({y for _, y in rule}) == 1]
    if not levels:
        return Node(identifier, _name(parts["text"]), url)
    name = [line for line in parts["text"] if _place(line)[1] < min(levels)]
    members = _lines(parts["text"][len(name) :])
    return Node(identifier, _name(name), url, note=_VISIBILITY.sub(r"\1", members))


def _arrow(title: str, parts: Parts, url: str | None) -> Arrow:
    tail, _, head = title.partition("->" if "->" in title else "--")
    line, tip = _points(_first(parts["path"], "d")), _points(_first(parts["polygon"], "points"))
    backward = bool(line and tip) and math.dist(tip[0], line[0]) < math.dist(tip[0], line[-1])
    colour, dashed = _first(parts["path"], "stroke"), bool(_first(parts["path"], "stroke-dasharray"))
    return Arrow(tail, head, backward, colour, dashed, _lines(parts["text"]), url)


def _around(points: list[Point], frames: list[tuple[Cluster, list[Point]]]) -> str | None:
    """The innermost cluster that contains the points. Outer ones come first in the file."""
    for cluster, corners in reversed(frames):
        if corners and points:
            (left, top), (right, bottom) = min(corners), max(corners)
            if all(left < x < right and top < y < bottom for x, y in points):
                return cluster.id
    return None


def _first(nodes: list[LexborNode], attribute: str) -> str:
    return (nodes[0].attributes.get(attribute) or "") if nodes else ""


def _points(text: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in _POINT.findall(text)]


def _place(line: LexborNode) -> Point:
    attributes = line.attributes
    return next(iter(_points(f"{attributes.get('x')},{attributes.get('y')}")), (0, 0))


def _name(lines: list[LexborNode]) -> str:
    """Doxygen breaks a long name at any character, so nothing stood between its lines."""
    return " ".join("".join(line.text() for line in lines).split())


def _lines(lines: list[LexborNode]) -> str:
    return "\n".join(text for line in lines if (text := " ".join(line.text().split())))
