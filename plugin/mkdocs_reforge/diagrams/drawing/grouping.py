"""Which nodes are drawn together: the files of a directory, and the boxes of one class."""

import posixpath
from collections import Counter

from msgspec.structs import replace

from mkdocs_reforge.diagrams.drawing.node_labels import short_paths
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, FILE_GRAPHS, UNKNOWN_ARGUMENTS, Cluster, Graph, Node
from mkdocs_reforge.names.parser import normalised

#: A graph with more of the project's files than this is grouped.
MANY_FILES = 15


def grouped(graph: Graph) -> Graph:
    """The root stays outside, so that folding a directory never hides it."""
    if graph.kind not in FILE_GRAPHS or graph.clusters:
        return graph
    folders = {
        node.id: posixpath.dirname(node.full_name or node.label or "")
        for node in graph.nodes
        if node.url and node.id != graph.root
    }
    sizes = Counter(folders.values())
    if len(folders) <= MANY_FILES or len(sizes) == 1:
        return graph
    shown = [folder for folder, size in sizes.items() if folder and size > 1]
    clusters = [Cluster(folder, f"{name}/") for folder, name in zip(shown, short_paths(shown), strict=True)]
    nodes = [replace(n, cluster=folders[n.id]) if folders.get(n.id) in shown else n for n in graph.nodes]
    return replace(graph, nodes=nodes, clusters=clusters)


def merged(graph: Graph) -> Graph:
    """Doxygen draws a class twice if it is a base along two paths, or an instance named like its template."""
    if graph.kind not in CLASS_GRAPHS:
        return graph
    first: dict[object, Node] = {}
    same: dict[str, str] = {}
    for node in sorted(graph.nodes, key=lambda node: node.id != graph.root):
        is_named = node.label and UNKNOWN_ARGUMENTS not in node.label
        key = (normalised(node.label or ""), node.url, node.change) if is_named else node.id
        same[node.id] = first.setdefault(key, node).id
    if len(first) == len(graph.nodes):
        return graph
    cut = {same[node.id] for node in graph.nodes if node.truncated}
    nodes = [replace(node, truncated=node.id in cut) for node in graph.nodes if same[node.id] == node.id]
    edges = {
        (same[e.source], same[e.target], e.kind, e.label): replace(
            e, source=same[e.source], target=same[e.target]
        )
        for e in graph.edges
        if same[e.source] != same[e.target] or e.kind == "uses"
    }
    return replace(graph, nodes=nodes, edges=list(edges.values()))
