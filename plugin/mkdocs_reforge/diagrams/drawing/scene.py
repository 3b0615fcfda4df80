"""What a drawing shows. A large graph is readable only with less in it."""

from collections import defaultdict
from dataclasses import dataclass

from mkdocs_reforge.model.graphs import FILE_GRAPHS, Graph

#: A graph with more edges than this is simplified.
LARGE = 24
#: With more implied edges than this, a root's are drawn faintly and do not shape the layout.
_HUB = 6


@dataclass
class Scene:
    """Nodes and edges are given by their indexes in the graph's lists."""

    ends: list[tuple[int, int]]
    edges: list[int]
    #: Edges of the root that are drawn straight across the finished layout.
    faint: list[int]
    #: The nodes that stand in rows below the graph, with no edges drawn.
    shelf: list[int]


def compose(graph: Graph, all_edges: bool) -> Scene:
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    ends = [(places[edge.source], places[edge.target]) for edge in graph.edges]
    root = places.get(graph.root or "")
    shown, faint = list(range(len(ends))), []
    if len(ends) > LARGE and not all_edges and (graph.kind in FILE_GRAPHS or graph.kind == "directory"):
        changed = {n for n, edge in enumerate(graph.edges) if edge.change}
        own = {n for n in shown if root in ends[n]}
        outside = {
            place
            for place, node in enumerate(graph.nodes)
            if node.label and not node.url and graph.kind != "directory"
        }
        outside -= {source for source, _ in ends} | {end for n in own | changed for end in ends[n]}
        # A guess implies nothing.
        sure = [n for n, edge in enumerate(graph.edges) if edge.evidence != "guessed" and n not in changed]
        implied = _implied([ends[n] for n in sure], root)
        needless = {n for n in sure if ends[n] in implied} | {n for n in shown if ends[n][1] in outside}
        faint = sorted(own & needless) if len(own & needless) > _HUB else []
        shown = sorted(set(shown) - (needless - own) - set(faint))
    joined = {end for n in shown for end in ends[n]} | {root}
    shelf = [place for place, node in enumerate(graph.nodes) if place not in joined and not node.cluster]
    return Scene(ends, shown, faint, sorted(shelf, key=lambda place: graph.nodes[place].label or "~"))


def _implied(edges: list[tuple[int, int]], root: int | None) -> set[tuple[int, int]]:
    """The edges that a longer path implies. An edge that closes a cycle is never among them."""
    targets = defaultdict(list)
    for source, target in edges:
        targets[source].append(target)
    below: dict[int, int] = {}
    seen: set[int] = set()
    implied: set[tuple[int, int]] = set()
    stack = [(node, False) for node in (*reversed(targets), root) if node is not None]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            onward = [target for target in targets[node] if target in below]
            indirect = 0
            for target in onward:
                indirect |= below[target]
            implied.update((node, target) for target in onward if indirect >> target & 1)
            below[node] = indirect | sum(1 << target for target in set(onward))
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((target, False) for target in reversed(targets[node]))]
    return implied
