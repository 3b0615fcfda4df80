"""Graphs as the JSON export has them: with every edge, also those that a drawing leaves out."""

from mkdocs_reforge.model.graphs import Edge, Graph, Node
from mkdocs_reforge.model.urls import join


def graph_record(graph: Graph, mount: str = "") -> dict[str, object]:
    record = {
        "name": graph.name,
        "kind": graph.kind,
        "root": graph.root,
        "whole": graph.whole,
        "nodes": [_node(node, mount) for node in graph.nodes],
        "edges": [_edge(edge) for edge in graph.edges],
    }
    return {**record, "side": graph.side} if graph.side else {**record}


def _node(node: Node, mount: str) -> dict[str, object]:
    url = node.url and join(mount, node.url)
    return {"id": node.id, "label": node.label, "url": url, "truncated": node.truncated}


def _edge(edge: Edge) -> dict[str, object]:
    ends = {"from": edge.source, "to": edge.target}
    return {**ends, "evidence": edge.evidence, "kind": edge.kind, "label": edge.label or None}
