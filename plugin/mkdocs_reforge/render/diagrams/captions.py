"""The words for each kind of graph."""

from collections import Counter, defaultdict

from mkdocs_reforge.model.graphs import Graph, GraphKind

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


def title_of(graph: Graph) -> str:
    """Its root's name. A hierarchy has no root, and goes by its most used topmost base."""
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
