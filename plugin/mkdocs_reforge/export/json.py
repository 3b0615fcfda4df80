"""The whole model as JSON."""

from typing import Any

import msgspec

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.coverage.export import coverage_records
from mkdocs_reforge.model.graphs import Edge, Graph, Node
from mkdocs_reforge.model.releases import History
from mkdocs_reforge.model.symbols import symbol_record
from mkdocs_reforge.model.urls import join, page_of
from mkdocs_reforge.sources.inputs import Input

#: Rises when a field changes its meaning or goes. New fields do not change it.
VERSION = 1


def json_of(analysis: Analysis) -> bytes:
    project = analysis.project
    excluded = {tree.input.mount: tree.reference.excluded for tree in project.trees}

    def placed(input: Input, record: dict[str, Any]) -> dict[str, Any]:
        if pages := excluded.get(input.mount):
            for linked in filter(None, (record.get("defined"), *record.get("nodes", ()))):
                if page_of(linked["url"] or "") in pages:
                    linked["url"] = None
        return record | {"mount": input.mount}

    model = {
        "version": VERSION,
        "sources": [
            {"kind": input.format, "mount": input.mount, "title": input.title} for input in project.inputs
        ],
        "symbols": [
            placed(input, symbol_record(symbol) | _milestones(analysis.histories.get(input), symbol.url))
            for input, symbols in project.symbols()
            for symbol in symbols
        ],
        "graphs": [placed(input, graph_record(g)) for input, graphs in analysis.graphs() for g in graphs],
        "includes": [
            {"from": source, "to": target, "conditional": conditional, "mount": input.mount}
            for input, diagrams in analysis.diagrams.items()
            for source, target, conditional in diagrams.includes
        ],
        "coverage": [placed(r.input, record) for r in project.coverage() for record in coverage_records(r)],
    }
    return msgspec.json.encode(model)


def _milestones(histories: dict[str, History] | None, url: str) -> dict[str, str | None]:
    """Only a symbol of a release has these. A release that a damaged one leaves in doubt is not named."""
    if histories is None:
        return {}
    history = histories.get(url, History())
    since, removed = (
        each.release if each and each.is_exact else None for each in (history.since, history.removed)
    )
    deprecated = history.deprecated.release if history.deprecated else None
    return {"since": since, "deprecated_since": deprecated, "removed_in": removed}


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
