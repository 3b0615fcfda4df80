"""Edges from the polygons that maps lay over them, since Doxygen 1.9.7."""

import math
import re

from mkdocs_reforge.analysis.graphs.drafts import Draft
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, Box, Edge, Point, Stroke

#: A polygon stops where the arrowhead starts, this many pixels short of its box.
_ARROW = 13
_ENDS = re.compile(r"edge[0-9]*_(Node[0-9]+)_(Node[0-9]+)")


def join_strokes(draft: Draft) -> None:
    """Replaces the edges. Those that the pages gave lend their kinds and labels."""
    told, draft.edges = draft.edges, {}
    boxes = {place: box for place, box in enumerate(draft.boxes) if box}
    places = {box.id: place for place, box in boxes.items()}
    backward = draft.inward or draft.kind in CLASS_GRAPHS
    unknown = Edge("", "", "guessed", "inherits" if draft.kind in ("inheritance", "hierarchy") else "plain")
    for stroke in _whole_strokes(draft.outline.map.strokes) if boxes else ():
        line = stroke.points[::-1] if backward else stroke.points
        named = _ENDS.fullmatch(stroke.id)
        ends = [places[name] for name in named.groups() if name in places] if named else []
        if len(ends) == 2:
            # The id is in the order of Doxygen's walk, which goes both ways in an inheritance graph.
            source, target = sorted(ends, key=lambda place: distance(line[0], boxes[place]))
        else:
            tip = _ahead(line)
            source = min(boxes, key=lambda place: distance(line[0], boxes[place]))
            target = min(boxes, key=lambda place: distance(tip, boxes[place]))
        known = told.get((source, target), unknown)
        is_exact = len(ends) == 2 or known.evidence == "exact"
        draft.join(source, target, "exact" if is_exact else "deduced", known.kind, known.label)


def distance(point: Point, box: Box) -> float:
    x, y = point
    return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))


def _whole_strokes(strokes: list[Stroke]) -> list[Stroke]:
    """Graphviz cuts a long edge into several polygons."""
    whole: list[Stroke] = []
    for stroke in strokes:
        if whole and whole[-1].id == stroke.id and math.dist(whole[-1].points[-1], stroke.points[0]) < 2:
            whole[-1] = Stroke(whole[-1].points + stroke.points, stroke.id)
        else:
            whole.append(stroke)
    return whole


def _ahead(line: list[Point]) -> Point:
    (x0, y0), (x1, y1) = line[-2:]
    scale = _ARROW / (math.dist(line[-2], line[-1]) or 1)
    return x1 + (x1 - x0) * scale, y1 + (y1 - y0) * scale
