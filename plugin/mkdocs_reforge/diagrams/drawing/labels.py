"""Captions, the labels of edges, and the room that text takes."""

from collections import Counter, defaultdict
from unicodedata import east_asian_width

from mkdocs_reforge.diagrams.drawing.node_labels import UNKNOWN, wrapped
from mkdocs_reforge.model.graphs import Edge, Graph, GraphKind

CAPTIONS: dict[GraphKind, str] = {
    "include": "Includes",
    "included-by": "Included by",
    "inheritance": "Inheritance",
    "collaboration": "Collaboration",
    "call": "Calls",
    "caller": "Called by",
    "directory": "Directory dependencies",
    "group": "Related groups",
    "hierarchy": "Hierarchy",
    "other": "Graph",
}
#: What an edge says of its ends.
VERBS: dict[GraphKind, str] = {
    "include": "includes",
    "included-by": "includes",
    "inheritance": "derives from",
    "hierarchy": "derives from",
    "call": "calls",
    "caller": "calls",
}

#: As many as Doxygen shows.
MAX_EDGE_LINES = 11


def title_of(graph: Graph) -> str:
    """The root's name. A hierarchy has no root, so it is named after its most used topmost base."""
    labels = {node.id: node.label for node in graph.nodes}
    derived = {edge.source for edge in graph.edges}
    tops = Counter(edge.target for edge in graph.edges if edge.target not in derived and labels[edge.target])
    subject = graph.root or (max(tops, key=tops.__getitem__) if tops and graph.kind == "hierarchy" else "")
    return labels.get(subject) or graph.name


def rows_of(graph: Graph) -> int:
    """The most nodes in one column of its drawing, roughly, from the lengths of their longest chains."""
    depths: dict[str, int] = defaultdict(int)
    for _ in range(2):
        for edge in graph.edges:
            depths[edge.target] = max(depths[edge.target], depths[edge.source] + 1)
    rows = max(Counter(depths[node.id] for node in graph.nodes).values(), default=0)
    labelled = any(edge.label for edge in graph.edges)
    return rows + len(graph.clusters) + (len(graph.edges) > len(graph.nodes)) + labelled * (1 + rows // 2)


def edge_lines(edge: Edge) -> list[str]:
    """Whatever a colour means is also said in words."""
    names = edge.label.splitlines() or [UNKNOWN] * (edge.kind == "uses")
    if len(names) > MAX_EDGE_LINES:
        names[MAX_EDGE_LINES - 1 :] = [f"and {len(names) - MAX_EDGE_LINES + 1} more"]
    lines = [line for name in names for line in wrapped(name[:200])]
    access = [edge.kind] if edge.kind in ("protected", "private") else []
    return [*([edge.change] if edge.change else access), *lines]


def columns(text: str) -> int:
    """Drawings use a monospace font, so that a label's width is the same on every machine."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(char) in "WF") for char in text)
