"""What is published of a graph: an SVG file, and an entry in a script for the viewer."""

import posixpath

import msgspec

from mkdocs_reforge.diagrams.drawing.markup import Linker
from mkdocs_reforge.diagrams.drawing.scene import compose
from mkdocs_reforge.diagrams.drawing.svg import render_svg, render_text
from mkdocs_reforge.model.coverage import Tally, Thresholds
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.assets import data_script

#: A cluster counts as five nodes.
MAX_NODES = 1000
#: The limit counts only the edges that are drawn.
MAX_EDGES = 2000
LAYOUT_TIME_LIMIT = 20.0

#: From the mount.
FOLDER = "reforge/diagrams"


class Drawing(msgspec.Struct):
    svg: str
    #: JSON, as `GraphData` in the viewer's script describes it.
    data: bytes


def draw(graph: Graph, absent: list[str], all_edges: bool) -> Drawing:
    """`absent` has those of its URLs that the site lacks."""
    scene = compose(graph, all_edges) if len(graph.nodes) + 5 * len(graph.clusters) <= MAX_NODES else None
    if not scene or len(scene.edges) > MAX_EDGES:
        return list_instead(graph, absent)
    href = _linker(absent)
    svg = render_svg(graph, scene, href)
    return Drawing(svg, _data(graph, href, svg, scene.edges + scene.faint))


def list_instead(graph: Graph, absent: list[str]) -> Drawing:
    href = _linker(absent)
    return Drawing(render_text(graph, href), _data(graph, href, None, []))


def svg_of(drawing: Drawing) -> str:
    return drawing.svg


def render_bundle(keys: list[str], drawings: list[Drawing], has_rates: bool) -> str:
    graphs = {key: msgspec.Raw(drawing.data) for key, drawing in zip(keys, drawings, strict=True)}
    return data_script({"graphs": graphs, "rates": has_rates}).decode()


def render_rates(lines: dict[str, Tally], thresholds: Thresholds) -> bytes:
    """Percentages are cut, not rounded, so that only a file with no missed line shows 100."""
    href = _linker([])
    rates = {
        href(url): (100 * each.hit // each.found, each.tone(thresholds))
        for url, each in sorted(lines.items())
    }
    return data_script(rates)


def _linker(absent: list[str]) -> Linker:
    missing, base = set(absent), posixpath.join(FOLDER, "drawing.svg")
    return lambda url: relative(base, url) if url and url not in missing else None


def _data(graph: Graph, href: Linker, svg: str | None, drawn: list[int]) -> bytes:
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    rest = sorted(set(range(len(graph.edges))).difference(drawn))
    edges = (graph.edges[place] for place in drawn + rest)
    return msgspec.json.encode(
        {
            "name": graph.name,
            "kind": graph.kind,
            "whole": graph.whole,
            "root": places.get(graph.root or ""),
            "nodes": [
                _trimmed(node.label, href(node.url), node.truncated, node.note) for node in graph.nodes
            ],
            "edges": [
                _trimmed(
                    places[edge.source],
                    places[edge.target],
                    edge.change or (edge.kind != "plain" and edge.kind),
                    edge.evidence != "exact" and edge.evidence,
                    edge.label,
                )
                for edge in edges
            ],
            "drawn": len(drawn),
            "svg": svg,
        }
    )


def _trimmed(*values: object) -> list[object]:
    """Without the empty values at its end, which most nodes and edges have."""
    kept = list(values)
    while len(kept) > 2 and not kept[-1]:
        kept.pop()
    return kept
