"""Graphviz places boxes of given sizes. It sees no input text, so its result is the same on every machine."""

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import msgspec

from mkdocs_reforge.model.problems import BuildError, InputError

#: With more edges than this, Graphviz gets less time to tidy up.
_MANY_EDGES = 250
_FEW_EDGES = 40
_POINTS_AN_INCH = 72

Size = tuple[int, int]
Spot = tuple[int, int]

MAX_BOXES = 40
_WIDTH = 100


class Shape(NamedTuple):
    """All that a layout depends on. Boxes and frames refer to the frame around them by its index."""

    leftward: bool
    #: Edges meet at the middles of the boxes' sides, as in a family tree.
    is_pedigree: bool
    boxes: tuple[tuple[Size, int | None], ...]
    #: Each edge's ends, and the size of its label.
    edges: tuple[tuple[int, int, Size | None], ...]
    frames: tuple[tuple[Size, int | None], ...]


class Route(NamedTuple):
    #: A Bézier spline, which stops short of the arrow's tip.
    curve: list[Spot]
    tip: Spot
    label: Spot | None


class Layout(NamedTuple):
    size: Size
    centres: list[Spot]
    routes: list[Route]
    #: Left, top, right and bottom. None for a frame with nothing in it.
    frames: list[tuple[int, int, int, int] | None]


class _Placed(msgspec.Struct):
    name: str = ""
    id: str = ""
    pos: str = ""
    lp: str = ""
    bb: str = ""
    objects: list["_Placed"] = []
    edges: list["_Placed | int"] = []


@lru_cache(maxsize=4096)
def lay_out(shape: Shape) -> Layout:
    if not shape.boxes:
        return Layout((0, 0), [], [], [None] * len(shape.frames))
    placed = msgspec.json.decode(_run_dot(_source(shape)), type=_Placed)
    width, height = (round(float(number)) for number in placed.bb.split(",")[2:])
    objects = {found.name: found for found in placed.objects}
    # A reader starts at the top, so a drawing whose first node is near the bottom is turned over.
    is_turned = not shape.frames and float(objects["0"].pos.split(",")[1]) < height / 3

    def spot(text: str) -> Spot:
        x, y = text.split(",")[-2:]
        return round(float(x)), round(float(y)) if is_turned else height - round(float(y))

    def frame(box: str) -> tuple[int, int, int, int]:
        (left, bottom), (right, top) = spot(box.rsplit(",", 2)[0]), spot(box)
        return left, top, right, bottom

    centres = [spot(objects[str(place)].pos) for place in range(len(shape.boxes))]
    routes = [Route([centres[source]] * 4, centres[target], None) for source, target, _ in shape.edges]
    for edge in placed.edges:
        if isinstance(edge, _Placed) and edge.pos:
            tip, *curve = map(spot, edge.pos.split())
            routes[int(edge.id)] = Route(curve, tip, spot(edge.lp) if edge.lp else None)
    boxes = (objects[f"cluster{place}"].bb for place in range(len(shape.frames)))
    return Layout((width, height), centres, routes, [frame(box) if box else None for box in boxes])


def _source(shape: Shape) -> str:
    from graphviz import Digraph

    has_labels = any(label for _, _, label in shape.edges)
    graph = Digraph(
        node_attr={"shape": "box", "label": "", "fixedsize": "true"}, edge_attr={"arrowsize": ".7"}
    )
    graph.attr(nodesep=".1", rankdir="RL" if shape.leftward else "LR", ranksep=".25" if has_labels else ".4")
    # Loops, and edges that run past boxes, need more room to be followed. A small graph can spare it.
    has_loop = any(source == target for source, target, _ in shape.edges)
    is_tangled = len(shape.edges) >= len(shape.boxes) and not has_labels
    if len(shape.edges) <= _FEW_EDGES and (has_loop or is_tangled):
        graph.attr(nodesep=".25")
    if shape.frames:  # Its older ranking aborts on some graphs that have frames and labelled edges.
        graph.attr(newrank="true")
    if shape.is_pedigree:
        graph.attr(ranksep=".6")
        graph.attr("edge", tailport="w", headport="e")
    if len(shape.edges) > _MANY_EDGES:
        graph.attr(nslimit="1", mclimit=".3", splines="line")
    boxes, frames = defaultdict(list), defaultdict(list)
    for place, (size, around) in enumerate(shape.boxes):
        boxes[around].append((place, *(f"{points / _POINTS_AN_INCH:.3f}" for points in size)))
    for place, (_, around) in enumerate(shape.frames):
        frames[around].append(place)

    def fill(parent: Digraph, around: int | None) -> Digraph:
        for place, width, height in boxes[around]:
            parent.node(str(place), width=width, height=height)
        for place in frames[around]:
            frame = Digraph(f"cluster{place}", graph_attr={"label": _blank(shape.frames[place][0])})
            parent.subgraph(fill(frame, place))
        return parent

    fill(graph, None)
    for place, (source, target, label) in enumerate(shape.edges):
        graph.edge(str(source), str(target), _blank(label) if label else None, id=str(place))
    return str(graph.source)


def _blank(size: Size) -> str:
    bare = 'fixedsize="true" border="0" cellpadding="0" cellspacing="0"'
    return f'<<table {bare} width="{size[0]}" height="{size[1]}"><tr><td></td></tr></table>>'


def _run_dot(source: str) -> bytes:
    try:
        from pygraphviz import AGraph
    except ImportError as error:
        raise BuildError(
            f"Graphviz cannot be loaded ({error}). On Debian or Ubuntu it needs:"
            " apt-get install libglib2.0-0 libexpat1 libx11-6 libxext6 libxrender1"
        ) from error
    graph = AGraph(string=source)
    try:
        return bytes(graph.draw(format="json0", prog="dot"))
    except ValueError as error:
        raise InputError("Graphviz could not lay it out") from error
    finally:
        graph.close()


def lay_out_in_columns(shape: Shape) -> tuple[Layout, list[Size]]:
    """Also gives each box's size. It lays out boxes of one width, and then fits each column to its widest."""
    sizes = [size for size, _ in shape.boxes]
    is_plain = not shape.frames and not any(label for _, _, label in shape.edges)
    if not is_plain or not 0 < len(sizes) <= MAX_BOXES:
        return lay_out(shape), sizes
    layout = lay_out(shape._replace(boxes=tuple(((_WIDTH, height), None) for _, height in sizes)))

    widths: dict[int, int] = {}
    for (x, _), (width, _) in zip(layout.centres, sizes, strict=True):
        widths[x] = max(width, widths.get(x, 0))
    lefts = sorted(x - _WIDTH // 2 for x in widths)
    gains = [widths[x] - _WIDTH for x in sorted(widths)]

    def moved(spot: Spot) -> Spot:
        x, y = spot
        if not (count := bisect_right(lefts, x)):
            return spot
        return x + sum(gains[: count - 1]) + gains[count - 1] * min(x - lefts[count - 1], _WIDTH) // _WIDTH, y

    routes = [Route(list(map(moved, route.curve)), moved(route.tip), None) for route in layout.routes]
    fitted = Layout(moved(layout.size), list(map(moved, layout.centres)), routes, [])
    return fitted, [(widths[x], height) for (x, _), (_, height) in zip(layout.centres, sizes, strict=True)]
