"""A graph whose edges are being recovered. Nodes are given by their index in the map's list."""

import re
from itertools import pairwise

from mkdocs_reforge.diagrams.hints import RELATION_PAGE, GraphHints
from mkdocs_reforge.model.graphs import (
    CLASS_GRAPHS,
    FILE_GRAPHS,
    INWARD_GRAPHS,
    Box,
    Cluster,
    Edge,
    EdgeKind,
    Evidence,
    Graph,
    MappedGraph,
    Node,
)
from mkdocs_reforge.model.navigation import Link

#: Past this, a map's order and shape are not searched for edges.
MAX_NODES = 1000

_NUMBERED = re.compile(r"node([0-9]{1,9})")
_SIDEWAYS = ("call", "caller", "hierarchy", "group")
#: In pixels. Graphviz leaves 48 between ranks, and 24 between the boxes of one.
_RANK_GAP = 36
_STRENGTH: dict[Evidence, int] = {"guessed": 0, "deduced": 1, "exact": 2}


class Draft:
    def __init__(self, outline: MappedGraph, hints: GraphHints) -> None:
        self.outline = outline
        self.kind = outline.kind
        self.inward = outline.kind in INWARD_GRAPHS
        boxes = [box for box in outline.map.boxes if not _is_edge_label(box)]
        #: None for a node that the map has no area for.
        self.boxes: list[Box | None] = []
        self.nodes: list[Node] = []
        self.edges: dict[tuple[int, int], Edge] = {}
        #: A class may also have a member of its base's type, and then two edges join them.
        self.second_edges: dict[tuple[int, int], Edge] = {}
        self.clusters: list[Cluster] = []
        self.whole = False
        self.is_sideways = outline.kind in _SIDEWAYS or (
            outline.kind in CLASS_GRAPHS and outline.by_dot and not _stand_in_rows(boxes)
        )
        self._ids: set[str] = set()

        self.root = _root_place(outline, boxes)
        if self.root is None and outline.kind not in ("hierarchy", "directory", "other"):
            self.root = self.add(Node("root" if any(box.id == "node1" for box in boxes) else "node1", None))
        for box in boxes:
            known = hints.names.get(hints.file(box.url) or "") if outline.by_dot else None
            note = "" if known or box.label else box.title
            self.add(Node(box.id, known or box.label, box.url, note=note), box)
        if self.root is not None:
            subject = outline.subject or Link(outline.map.name if outline.map.name != "G" else "")
            root = self.nodes[self.root]
            root.label, root.url, root.note = subject.label or root.label, subject.url or root.url, ""
        #: What each node is, in the terms of the hints.
        self.keys = [hints.file(node.url) if self.kind in FILE_GRAPHS else node.url for node in self.nodes]

    def add(self, node: Node, box: Box | None = None) -> int:
        if not node.id or node.id in self._ids:
            node.id = f"area{len(self.nodes) + 1}" + "+" * (f"area{len(self.nodes) + 1}" in self._ids)
        self._ids.add(node.id)
        node.area = (box.left, box.top, box.right, box.bottom) if box else None
        self.nodes.append(node)
        self.boxes.append(box)
        return len(self.nodes) - 1

    def join(
        self, source: int, target: int, evidence: Evidence, kind: EdgeKind = "plain", label: str = ""
    ) -> None:
        known = self.edges.get((source, target))
        if not known or _STRENGTH[evidence] > _STRENGTH[known.evidence]:
            ends = self.nodes[source].id, self.nodes[target].id
            self.edges[source, target] = Edge(*ends, evidence, kind, label)

    def lead(self, near: int, far: int, evidence: Evidence) -> None:
        """Joins a node to one that Doxygen reached from it, on its way out from the root."""
        self.join(*self.directed(near, far), evidence)

    def directed(self, near: int, far: int) -> tuple[int, int]:
        return (far, near) if self.inward else (near, far)

    def span(self, place: int) -> tuple[int, int] | None:
        """Where a box starts and ends, along the direction in which Graphviz ranked the graph."""
        if not (box := self.boxes[place]):
            return None
        if self.kind == "caller":
            return -box.right, -box.left
        return (box.left, box.right) if self.is_sideways else (box.top, box.bottom)

    def may_precede(self, first: int, second: int) -> bool:
        one, other = self.span(first), self.span(second)
        return not one or not other or one[1] <= other[0]

    def numbers(self) -> list[int] | None:
        """The order in which Doxygen reached the nodes, if their ids give it."""
        found = [_NUMBERED.fullmatch(node.id) for node in self.nodes]
        numbers = [int(match[1]) for match in found if match]
        return numbers if len(set(numbers)) == len(found) else None

    def graph(self) -> Graph:
        numbers = self.numbers() or range(len(self.nodes))
        nodes = [node for _, node in sorted(zip(numbers, self.nodes, strict=True), key=lambda pair: pair[0])]
        pairs = [*self.edges.items(), *self.second_edges.items()]
        edges = [edge for _, edge in sorted(pairs, key=lambda pair: [numbers[end] for end in pair[0]])]
        root = None if self.root is None else self.nodes[self.root].id
        return Graph(
            self.outline.name, self.kind, nodes, edges, root, self.clusters, self.whole, self.outline.presumed
        )


def _stand_in_rows(boxes: list[Box]) -> bool:
    """Doxygen turns a class graph on its side if it would be very wide or tall."""
    spans = sorted(((box.top, box.bottom) for box in boxes), key=sum)
    gaps = [below[0] - above[1] for above, below in pairwise(spans) if sum(below) - sum(above) > 3]
    return min(gaps) >= _RANK_GAP if gaps else len(boxes) < 2 or all(box.url for box in boxes)


def _is_edge_label(box: Box) -> bool:
    return "edge" in box.id or RELATION_PAGE.search(box.url or "") is not None


def _root_place(outline: MappedGraph, boxes: list[Box]) -> int | None:
    """The root is never linked. Maps have an area for it from 1.8.15, and list it first."""
    unlinked = [place for place, box in enumerate(boxes) if not box.url]
    if not outline.by_dot or not unlinked or outline.kind in ("hierarchy", "directory", "other"):
        return None
    if outline.kind == "group":
        return unlinked[0]
    return 0 if unlinked[0] == 0 and boxes[0].id in ("", "node1", "Node000001") else None
