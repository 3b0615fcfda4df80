"""Edges from the shapes of a map: the polygons of Doxygen 1.9.7 and later, and the positions of boxes."""

import math
import re
from collections import defaultdict

from mkdocs_reforge.diagrams.recovery.drafts import MAX_NODES, Draft
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, Box, Edge, EdgePolygon, Evidence, Point

#: A polygon stops where the arrowhead starts, this many pixels short of its box.
_ARROW = 13
_ENDS = re.compile(r"edge[0-9]*_(Node[0-9]+)_(Node[0-9]+)")


def join_by_polygons(draft: Draft) -> None:
    """Replaces the edges, and keeps the kinds and labels that the pages gave."""
    from_pages, draft.edges = draft.edges, {}
    boxes = {place: box for place, box in enumerate(draft.boxes) if box}
    places = {box.id: place for place, box in boxes.items()}
    backward = draft.inward or draft.kind in CLASS_GRAPHS
    unknown = Edge("", "", "guessed", "inherits" if draft.kind in ("inheritance", "hierarchy") else "plain")
    for polygon in _whole_polygons(draft.outline.map.polygons) if boxes else ():
        line = polygon.points[::-1] if backward else polygon.points
        named = _ENDS.fullmatch(polygon.id)
        ends = [places[name] for name in named.groups() if name in places] if named else []
        if len(ends) == 2:
            # The id is in the order of Doxygen's walk, which goes both ways in an inheritance graph.
            source, target = sorted(ends, key=lambda place: distance(line[0], boxes[place]))
        else:
            tip = _ahead(line)
            source = min(boxes, key=lambda place: distance(line[0], boxes[place]))
            target = min(boxes, key=lambda place: distance(tip, boxes[place]))
        known = from_pages.get((source, target), unknown)
        is_exact = len(ends) == 2 or known.evidence == "exact"
        draft.join(source, target, "exact" if is_exact else "deduced", known.kind, known.label)


def distance(point: Point, box: Box) -> float:
    x, y = point
    return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))


def _whole_polygons(polygons: list[EdgePolygon]) -> list[EdgePolygon]:
    """Graphviz cuts a long edge into several polygons."""
    whole: list[EdgePolygon] = []
    for polygon in polygons:
        if whole and whole[-1].id == polygon.id and math.dist(whole[-1].points[-1], polygon.points[0]) < 2:
            whole[-1] = EdgePolygon(whole[-1].points + polygon.points, polygon.id)
        else:
            whole.append(polygon)
    return whole


def _ahead(line: list[Point]) -> Point:
    (x0, y0), (x1, y1) = line[-2:]
    scale = _ARROW / (math.dist(line[-2], line[-1]) or 1)
    return x1 + (x1 - x0) * scale, y1 + (y1 - y0) * scale


def join_by_position(draft: Draft, may_guess: bool = True) -> None:
    """Joins each to the next rank towards the root, if just one box there can have led to it."""
    root = draft.root
    if root is None or len(draft.nodes) > MAX_NODES or not (middle := draft.span(root)):
        return
    spans = {place: span for place in range(len(draft.nodes)) if (span := draft.span(place))}
    neighbours = defaultdict(set)
    for source, target in draft.edges:
        neighbours[source].add(target)
        neighbours[target].add(source)
    tied = _joined_to(root, neighbours)
    is_class = draft.kind in ("inheritance", "collaboration")
    for place in sorted(spans, key=lambda place: abs(sum(spans[place]) - sum(middle))):
        start, end = spans[place]
        is_after = start >= middle[1]
        if place in tied or not (is_after or (is_class and end <= middle[0])):
            continue
        low, high = (middle[0], start) if is_after else (end, middle[1])
        between = [
            o for o, span in spans.items() if low < sum(span) / 2 < high and (draft.keys[o] or o == root)
        ]
        nearest = min(between, key=lambda other: abs(sum(spans[other]) - start - end), default=root)
        rivals = (other for other in between if other != nearest)
        # Graphviz leaves no two ranks without an edge between them.
        is_chain = all(
            sum(_overlap(spans[end], span) for span in spans.values()) == 1 for end in (place, nearest)
        )
        is_chain &= not draft.outline.map.partial and not any(
            _overlap((low, high), span) and o not in between for o, span in spans.items()
        )
        evidence: Evidence = "deduced" if between == [root] or is_chain else "guessed"
        if evidence == "guessed" and not may_guess:
            continue
        if all(draft.may_precede(nearest, rival) or draft.may_precede(rival, nearest) for rival in rivals):
            source, target = (place, nearest) if is_class and is_after else draft.directed(nearest, place)
            draft.join(source, target, evidence, "inherits" if draft.kind == "inheritance" else "plain")
            tied |= _joined_to(place, neighbours)


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _joined_to(start: int, neighbours: dict[int, set[int]]) -> set[int]:
    joined, stack = {start}, [start]
    while stack:
        new = neighbours[stack.pop()] - joined
        joined |= new
        stack += new
    return joined
