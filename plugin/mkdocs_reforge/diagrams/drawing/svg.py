"""A graph as SVG."""

import math

from mkdocs_reforge.diagrams.drawing.labels import clipped, columns, edge_lines, node_labels
from mkdocs_reforge.diagrams.drawing.layout import Shape, Size, Spot, lay_out_in_columns
from mkdocs_reforge.diagrams.drawing.markup import (
    NODE_HEIGHT,
    Linker,
    edge_markup,
    faint_edge_markup,
    frame_markup,
    linked,
    node_markup,
    node_size,
    text_size,
    xml_text,
)
from mkdocs_reforge.diagrams.drawing.scene import LARGE, Scene
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, Graph

_MARGIN = 8
_SHELF_WIDTH = 480


def render_svg(graph: Graph, scene: Scene, href: Linker) -> str:
    """Nodes are in the graph's order and edges in the scene's, which is how the viewer knows them."""
    labels = node_labels(graph)
    sizes = [node_size(node, label) for node, label in zip(graph.nodes, labels, strict=True)]
    # Counts on the edges of a large map would bury it.
    is_crowded = graph.kind == "directory" and len(scene.edges) > LARGE
    lines = [[] if is_crowded else edge_lines(graph.edges[place]) for place in scene.edges]
    shelved = set(scene.shelf)
    placed = [place for place in range(len(graph.nodes)) if place not in shelved]
    layout, fitted = lay_out_in_columns(_shape(graph, scene, placed, sizes, lines))
    for place, size in zip(placed, fitted, strict=True):
        sizes[place] = size
    centres = dict(zip(placed, layout.centres, strict=True))
    width, height = _shelve(scene.shelf, sizes, centres, layout.size)

    parts = [
        frame_markup(cluster, box, href)
        for cluster, box in zip(graph.clusters, layout.frames, strict=True)
        if box
    ]
    parts.append('<g class="rf-edges" color="#757b8a" stroke="currentColor" fill="none" font-size="10">')
    parts += map(
        edge_markup, (graph.edges[place] for place in scene.edges), layout.routes, lines, [href] * len(lines)
    )
    parts += (faint_edge_markup(*((centres[end], sizes[end]) for end in scene.ends[n])) for n in scene.faint)
    parts.append('</g><g class="rf-nodes" fill="#fff" stroke="#757b8a">')
    for place, node in enumerate(graph.nodes):
        parts.append(
            node_markup(node, node.id == graph.root, labels[place], centres[place], sizes[place], href)
        )
    return _document(width, height, "".join(parts) + "</g>")


def render_text(graph: Graph, href: Linker) -> str:
    """Replaces a drawing that is too large: a line for each node, with the nodes that it leads to."""
    labels = dict(zip((node.id for node in graph.nodes), node_labels(graph), strict=True))
    targets: dict[str, list[str]] = {node.id: [] for node in graph.nodes}
    for edge in graph.edges:
        targets[edge.source].append(labels[edge.target] + " (guessed)" * (edge.evidence == "guessed"))
    lines = [labels[name] + " → " * bool(found) + ", ".join(found) for name, found in targets.items()]
    rows = [
        linked(href(node.url), "", f'<text y="{16 * row + 12}" text-anchor="start">{xml_text(line)}</text>')
        for row, (node, line) in enumerate(zip(graph.nodes, lines, strict=True))
    ]
    return _document(round(7.2 * max(map(columns, lines), default=0)), 16 * len(rows), "".join(rows))


def _shape(graph: Graph, scene: Scene, placed: list[int], sizes: list[Size], lines: list[list[str]]) -> Shape:
    boxes = {place: number for number, place in enumerate(placed)}
    frames: dict[str | None, int] = {}
    nesting = []
    for number, cluster in enumerate(graph.clusters):
        size = text_size([clipped(cluster.label)] if cluster.label else [])
        nesting.append((size or (1, 1), frames.get(cluster.parent)))
        frames.setdefault(cluster.id, number)
    ends = (scene.ends[place] for place in scene.edges)
    return Shape(
        graph.kind in CLASS_GRAPHS or graph.kind == "group",
        graph.kind in ("inheritance", "hierarchy"),
        tuple((sizes[place], frames.get(graph.nodes[place].cluster)) for place in placed),
        tuple((boxes[a], boxes[b], text_size(text)) for (a, b), text in zip(ends, lines, strict=True)),
        tuple(nesting),
    )


def _shelve(shelf: list[int], sizes: list[Size], centres: dict[int, Spot], size: Size) -> Size:
    """Sets the shelf's nodes in rows below the graph, and gives the size of both."""
    width, height = size
    room = max(width, _SHELF_WIDTH, round(math.sqrt(50 * sum(sizes[place][0] for place in shelf))))
    left, top = 0, height + (16 if height else 0)
    for place in shelf:
        if left and left + sizes[place][0] > room:
            left, top = 0, top + NODE_HEIGHT + 6
        centres[place] = left + sizes[place][0] // 2, top + NODE_HEIGHT // 2
        width, height = max(width, left + sizes[place][0]), top + NODE_HEIGHT
        left += sizes[place][0] + 6
    return width, height


def _document(width: int, height: int, content: str) -> str:
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="rf-graph" width="{width}" height="{height}"'
        f' viewBox="-{_MARGIN} -{_MARGIN} {width} {height}" font-family="monospace" font-size="12"'
        f' text-anchor="middle" style="background:#fff">{content}</svg>'
    )
