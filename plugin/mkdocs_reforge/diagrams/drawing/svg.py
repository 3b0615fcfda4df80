"""A graph as SVG."""

import math
import re
import textwrap
from collections.abc import Callable
from html import escape

from mkdocs_reforge.diagrams.drawing.labels import CAPTIONS, columns, edge_lines, title_of
from mkdocs_reforge.diagrams.drawing.layout import Route, Shape, Size, Spot, lay_out_in_columns
from mkdocs_reforge.diagrams.drawing.legend import edge_look, legend_keys, legend_notes, node_look
from mkdocs_reforge.diagrams.drawing.node_labels import node_labels, wrapped
from mkdocs_reforge.diagrams.drawing.scene import LARGE, Scene
from mkdocs_reforge.model.graphs import BASE_EDGES, CLASS_GRAPHS, Cluster, Edge, Graph, Node

_MARGIN = 8
_SHELF_WIDTH = 480
_LONGEST_FRAME_NAME = 200
_LEGEND_WIDTH = 320

#: The least that a finger can hit.
NODE_HEIGHT = 24
_LINE_HEIGHT = 14
_CHARACTER_WIDTH = 7.2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_EDGE_LOOKS = {
    "guessed": ('color="#b26a00"', "1 4"),
    "added": ('color="#1b7f37" stroke-width="2.5"', ""),
    "removed": ('color="#c62828" stroke-width="2.5"', "6 4"),
    "protected": ('color="#1b7f37"', ""),
    "private": ('color="#c62828"', ""),
    "uses": ('color="#7e57c2"', "5 3"),
    "template": ('color="#b26a00"', "9 3"),
    "shares": ('color="#b26a00"', "9 3"),
}
_NODE_LOOKS = {
    "added": 'stroke="#1b7f37" stroke-width="2.5"',
    "removed": 'stroke="#c62828" stroke-width="2.5" stroke-dasharray="6 4"',
    "root": 'fill="#dfe3fb" stroke="#4051b5" stroke-width="1.5"',
    "outside": 'stroke-dasharray="3 2"',
    "unnamed": 'stroke-dasharray="3 2"',
}

#: Gives the `href` for a URL of the model, or None if the site has no such page.
Linker = Callable[[str | None], str | None]


def render_svg(graph: Graph, scene: Scene, href: Linker) -> str:
    """Nodes are in the graph's order and edges in the scene's, which is how the viewer knows them."""
    labels = node_labels(graph)
    sizes = list(map(node_size, labels))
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

    frames = zip(graph.clusters, layout.frames, strict=True)
    parts = [frame_markup(cluster, box, href) for cluster, box in frames if box]
    parts.append('<g class="rf-edges" color="#757b8a" stroke="currentColor" fill="none">')
    parts += map(
        edge_markup, (graph.edges[place] for place in scene.edges), layout.routes, lines, [href] * len(lines)
    )
    parts += (faint_edge_markup(*((centres[end], sizes[end]) for end in scene.ends[n])) for n in scene.faint)
    parts.append('</g><g class="rf-nodes" fill="#fff" stroke="#757b8a">')
    for place, node in enumerate(graph.nodes):
        parts.append(node_markup(graph, node, labels[place], centres[place], sizes[place], href))
    legend, (legend_width, bottom) = _legend(graph, scene, (width, height))
    title = f"<title>{xml_text(f'{CAPTIONS[graph.kind]}: {title_of(graph)}')}</title>"
    return _document(max(width, legend_width), bottom, f"{title}{''.join(parts)}</g>{legend}")


def _legend(graph: Graph, scene: Scene, size: Size) -> tuple[str, Size]:
    """Goes below the drawing, so that the file stands alone. Also gives its right and bottom edges."""
    parts, y, width, room = [], size[1] + 8, 0, max(size[0], _LEGEND_WIDTH)
    for shape, look, words in legend_keys(graph):
        y, width = y + 18, max(width, 32 + text_width(words))
        key = f'<text x="32" y="{y}">{words}</text>{_key_markup(shape, look, y - 4)}'
        parts.append(f'<g data-shape="{shape}" data-key="{look}">{key}</g>')
    for note in legend_notes(graph, scene):
        lines = textwrap.wrap(note, int(room / _CHARACTER_WIDTH), drop_whitespace=False)
        parts.append(f'<text y="{y + 18}">{_lines_markup(lines, 0)}</text>')
        y, width = y + 4 + _LINE_HEIGHT * len(lines), max(width, *map(text_width, lines))
    # The viewer shows the legend outside the drawing, and needs the size of the rest.
    rest = f'data-width="{size[0] + 2 * _MARGIN}" data-height="{size[1] + 2 * _MARGIN}"'
    return f'<g class="rf-key" {rest} text-anchor="start" fill="#555">{"".join(parts)}</g>', (width, y + 4)


def _key_markup(shape: str, look: str, y: int) -> str:
    if shape == "node":
        outline = 'stroke="#c62828"' if look == "more" else f'stroke="#757b8a" {_NODE_LOOKS[look]}'
        return f'<rect y="{y - 6}" width="24" height="12" rx="5" fill="none" {outline}/>'
    colour, dashes = _EDGE_LOOKS.get(look, ('color="#757b8a"', ""))
    head = "none" if look in (*BASE_EDGES, "shares") else "currentColor"
    return (
        f'<g {colour} stroke="currentColor"><path d="M0 {y}h17" stroke-dasharray="{dashes or "none"}"/>'
        f'<path d="M24 {y}l-7 -3v6z" fill="{head}"/></g>'
    )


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
    return _document(max(map(text_width, lines), default=0), 16 * len(rows), "".join(rows))


def _shape(graph: Graph, scene: Scene, placed: list[int], sizes: list[Size], lines: list[list[str]]) -> Shape:
    boxes = {place: number for number, place in enumerate(placed)}
    frames: dict[str | None, int] = {}
    nesting = []
    for number, cluster in enumerate(graph.clusters):
        # The viewer adds a mark to the name of a frame that can be folded.
        size = (text_width(cluster.label[:_LONGEST_FRAME_NAME]) + 20, 16) if cluster.label else (1, 1)
        nesting.append((size, frames.get(cluster.parent)))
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
            left, top = 0, height + 6
        centres[place] = left + sizes[place][0] // 2, top + sizes[place][1] // 2
        width, height = max(width, left + sizes[place][0]), max(height, top + sizes[place][1])
        left += sizes[place][0] + 6
    return width, height


def _document(width: int, height: int, content: str) -> str:
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="rf-graph" width="{width}" height="{height}"'
        f' viewBox="-{_MARGIN} -{_MARGIN} {width} {height}" font-family="monospace" font-size="12"'
        f' text-anchor="middle" style="background:#fff">{content}</svg>'
    )


def text_width(text: str) -> int:
    return math.ceil(_CHARACTER_WIDTH * columns(text))


def node_size(label: str) -> Size:
    lines = wrapped(label)
    width = 2 * (max(map(text_width, lines)) // 2 + 7)
    return max(width, NODE_HEIGHT), NODE_HEIGHT + _LINE_HEIGHT * (len(lines) - 1)


def text_size(lines: list[str]) -> Size | None:
    return (max(map(text_width, lines)) + 8, _LINE_HEIGHT * len(lines) + 8) if lines else None


def _lines_markup(lines: list[str], x: int) -> str:
    """The content of one `text` element, so that a wrapped label can still be found and copied whole."""
    first, *others = map(xml_text, lines)
    return first + "".join(f'<tspan x="{x}" dy="{_LINE_HEIGHT}">{line}</tspan>' for line in others)


def node_markup(graph: Graph, node: Node, label: str, centre: Spot, size: Size, href: Linker) -> str:
    (x, y), (width, height) = centre, size
    look, lines = node_look(graph, node), wrapped(label)
    radius = NODE_HEIGHT // 2 if look in ("outside", "unnamed") else 4
    box = f'width="{width}" height="{height}" rx="{radius}"/>'
    left, top = x - width // 2, y - height // 2
    tooltip = "\n".join(
        filter(None, [node.full_name or node.label or "The map does not name this node", node.note])
    )
    content = f"<title>{xml_text(tooltip)}</title>" if tooltip != label else ""
    if node.truncated:
        content += f'<rect data-look="more" stroke="#c62828" x="{left + 3}" y="{top + 3}" {box}'
    content += f'<rect x="{left}" y="{top}" {box}'
    baseline = y + 4 - _LINE_HEIGHT * (len(lines) - 1) // 2
    content += f'<text x="{x}" y="{baseline}" fill="#222" stroke="none">{_lines_markup(lines, x)}</text>'
    attributes = f' data-look="{look}" {_NODE_LOOKS[look]}' if look else ""
    return linked(None if node.id == graph.root else href(node.url), attributes, content)


def edge_markup(edge: Edge, route: Route, lines: list[str], href: Linker) -> str:
    look = edge_look(edge)
    colour, dashes = _EDGE_LOOKS.get(look, ("", ""))
    start, *curve = (f"{x} {y}" for x, y in route.curve)
    dashed = f' stroke-dasharray="{dashes}" stroke-linecap="round"' if dashes else ""
    content = f'<path d="M{start}C{" ".join(curve)}"{dashed}/>' + _arrowhead(edge, route)
    if route.label:
        x, top = route.label[0], route.label[1] - _LINE_HEIGHT * len(lines) // 2 + 11
        text = "".join(
            f'<text x="{x}" y="{top + _LINE_HEIGHT * n}">{xml_text(line)}</text>'
            for n, line in enumerate(lines)
        )
        content += linked(href(edge.url), ' fill="currentColor" stroke="none"', text)
    tooltip = (
        "A guess" if edge.evidence == "guessed" else edge.label if edge.label.splitlines() != lines else ""
    )
    title = f"<title>{xml_text(tooltip)}</title>" if tooltip else ""
    return f'<g data-look="{look}" {colour}>{title}{content}</g>' if colour else f"<g>{title}{content}</g>"


def faint_edge_markup(source: tuple[Spot, Size], target: tuple[Spot, Size]) -> str:
    ((x1, y1), (width1, _)), ((x2, y2), (width2, _)) = source, target
    x1, x2 = x1 + width1 // 2, x2 - width2 // 2
    middle = (x1 + x2) // 2
    return f'<path stroke-opacity=".22" d="M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"/>'


def _arrowhead(edge: Edge, route: Route) -> str:
    """Hollow for inheritance, as in UML."""
    (x, y), (tip_x, tip_y) = route.curve[-1], route.tip
    if edge.kind == "shares":
        return f'<path d="M{x} {y} {tip_x} {tip_y}"/>'
    is_hollow = edge.kind in BASE_EDGES
    spread = (4.5 if is_hollow else 2.5) / (math.dist((x, y), route.tip) or 1)
    across, along = round((tip_y - y) * spread), round((tip_x - x) * spread)
    corners = f"{tip_x} {tip_y} {x + across} {y - along} {x - across} {y + along}"
    return f'<path d="M{corners}z"/>' if is_hollow else f'<path d="M{corners}z" fill="currentColor"/>'


def frame_markup(cluster: Cluster, box: tuple[int, int, int, int], href: Linker) -> str:
    left, top, right, bottom = box
    frame = f'<rect x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" rx="6" fill="#8881"/>'
    label = xml_text(cluster.label[:_LONGEST_FRAME_NAME])
    name = f'<text x="{(left + right) // 2}" y="{top + 16}">{label}</text>'
    return f'<g class="rf-frame">{frame}{linked(href(cluster.url), "", name) if cluster.label else ""}</g>'


def linked(href: str | None, attributes: str, content: str) -> str:
    if href is None:
        return f"<g{attributes}>{content}</g>"
    return f'<a href="{xml_text(href)}" target="_top"{attributes}>{content}</a>'


def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
