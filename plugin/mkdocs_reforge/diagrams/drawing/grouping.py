"""Puts the files of a large include graph into their directories."""

import posixpath
from collections import Counter

from msgspec.structs import replace

from mkdocs_reforge.diagrams.drawing.node_labels import short_paths
from mkdocs_reforge.model.graphs import FILE_GRAPHS, Cluster, Graph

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
