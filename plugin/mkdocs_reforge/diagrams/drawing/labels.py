"""Captions and short labels. A label's whole text is in its tooltip, the list and the downloads."""

import re
from collections import Counter, defaultdict
from unicodedata import east_asian_width

from mkdocs_reforge.model.graphs import FILE_GRAPHS, Edge, Graph, GraphKind, Node
from mkdocs_reforge.names.parser import tightened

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

MAX_LENGTH = 30
MAX_EDGE_LINES = 3
UNKNOWN = "?"

_ARGUMENTS = re.compile(r"(?<=\w)< .* >")
_SCOPE = re.compile(r"(?:\w+(?:::|\.))+(?=[^.])")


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


def node_labels(graph: Graph) -> list[str]:
    if graph.kind in FILE_GRAPHS or graph.kind == "directory":
        labels = _path_tails(graph)
    elif graph.kind in ("group", "other"):
        labels = [node.label or "" for node in graph.nodes]
    else:
        labels = _local_names(graph)
    return [clipped(label) if label else UNKNOWN for label in labels]


def edge_lines(edge: Edge) -> list[str]:
    """Whatever a colour means is also said in words."""
    lines = [clipped(line) for line in edge.label.splitlines()]
    if len(lines) > MAX_EDGE_LINES:
        lines[MAX_EDGE_LINES - 1 :] = [f"and {len(lines) - MAX_EDGE_LINES + 1} more"]
    access = [edge.kind] if edge.kind in ("protected", "private") else []
    return [*([edge.change] if edge.change else access), *lines]


def columns(text: str) -> int:
    """Drawings use a monospace font, so that a label's width is the same on every machine."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(char) in "WF") for char in text)


def _path_tails(graph: Graph) -> list[str]:
    """Keeps as few folders as distinguish the files. A system header's folder is part of its name."""
    paths = [(node.label or "").split("/") for node in graph.nodes]
    least = 2 if graph.kind == "directory" else 1
    depths = [least if node.url or node.id == graph.root else 3 for node in graph.nodes]
    for _ in range(4):
        tails = ["/".join(path[-depth:]) for path, depth in zip(paths, depths, strict=True)]
        counts = Counter(tails)
        if len(counts) == len(tails):
            break
        depths = [depth + (counts[tail] > 1) for depth, tail in zip(depths, tails, strict=True)]
    return tails


def _local_names(graph: Graph) -> list[str]:
    """Without the outer scopes that the root has too, and without long template arguments."""
    subject = graph.subject or next((node for node in graph.nodes if node.url), None)
    scope = _SCOPE.match(subject.label or "") if subject else None
    ends = [part.end() for part in re.finditer(r"::|\.", scope[0])] if scope else []
    # A function's class says more than its namespace, so it stays.
    if graph.kind in ("call", "caller") and len(ends) > 1:
        ends.pop()
    prefixes = [scope[0][:end] for end in reversed(ends)] if scope else []
    return [_local_name(node, prefixes) for node in graph.nodes]


def _local_name(node: Node, prefixes: list[str]) -> str:
    label = node.label or ""
    label = label.removeprefix(next((prefix for prefix in prefixes if label.startswith(prefix)), ""))
    if len(label) > MAX_LENGTH:
        label = _ARGUMENTS.sub("<…>", label[:1000])
    return tightened(label)


def clipped(label: str) -> str:
    head = MAX_LENGTH // 3
    return label if len(label) <= MAX_LENGTH else f"{label[:head]}…{label[head + 1 - MAX_LENGTH :]}"
