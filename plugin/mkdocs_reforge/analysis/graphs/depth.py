"""The part of a graph that lies near its root."""

from msgspec.structs import replace

from mkdocs_reforge.model.graphs import INWARD_GRAPHS, Graph

_OUTWARD_GRAPHS = ("include", "call", "collaboration")


def within(graph: Graph, depth: int) -> Graph:
    """What is at most `depth` edges from the root. A node that loses a neighbour is marked as cut."""
    if graph.root is None:
        return graph
    forwards = [(edge.source, edge.target) for edge in graph.edges] * (graph.kind not in INWARD_GRAPHS)
    backwards = [(edge.target, edge.source) for edge in graph.edges] * (graph.kind not in _OUTWARD_GRAPHS)
    kept = _reached(graph.root, forwards, depth) | _reached(graph.root, backwards, depth)
    cut = {near for near, far in (*forwards, *backwards) if far not in kept}
    return replace(
        graph,
        nodes=[replace(n, truncated=n.truncated or n.id in cut) for n in graph.nodes if n.id in kept],
        edges=[edge for edge in graph.edges if edge.source in kept and edge.target in kept],
    )


def _reached(root: str, steps: list[tuple[str, str]], depth: int) -> set[str]:
    reached = {root}
    for _ in range(min(depth, len(steps))):
        reached |= {far for near, far in steps if near in reached}
    return reached
