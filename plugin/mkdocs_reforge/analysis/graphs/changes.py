"""Compares two states of a graph. An edge that is merely unknown or cut off in one is no change."""

from collections import Counter

from msgspec.structs import replace

from mkdocs_reforge.model.graphs import INWARD_GRAPHS, Change, Comparison, Edge, Graph, Node


def compare(old: Graph, new: Graph) -> Comparison:
    labels = [Counter(node.label for node in graph.nodes) for graph in (old, new)]
    namesakes = {label for counts in labels for label, count in counts.items() if count > 1}
    before, after = _State(old, namesakes), _State(new, namesakes)
    nodes: dict[str, Node] = {}
    edges: dict[tuple[str, str], Edge] = {}
    sides: list[tuple[_State, _State, Change]] = [(after, before, "added"), (before, after, "removed")]
    for state, other, change in sides:
        for key, node in state.nodes.items():
            marked = None if key in other.nodes else change
            nodes.setdefault(key, replace(node, id=key, cluster=None, reached_from=0, change=marked))
        for (source, target), edge in state.edges.items():
            marked = change if other.rules_out(source, target, state) else None
            edges.setdefault((source, target), replace(edge, source=source, target=target, change=marked))
    graph = Graph(
        new.name, new.kind, list(nodes.values()), list(edges.values()), _ROOT if _ROOT in nodes else None
    )
    graph.whole = old.whole and new.whole
    return Comparison(graph, (len(old.nodes) - len(before.nodes), len(new.nodes) - len(after.nodes)))


_ROOT = "root"


class _State:
    """A graph's nodes by what they are, since ids change with every edit."""

    def __init__(self, graph: Graph, namesakes: set[str | None]) -> None:
        self.graph = graph
        keys = {}
        for node in graph.nodes:
            name = node.url if node.label is None or node.label in namesakes else node.label
            if name or node.id == graph.root:
                keys[node.id] = _ROOT if node.id == graph.root else f"={name}"
        self.nodes = {keys[node.id]: node for node in graph.nodes if node.id in keys}
        self.places = {keys[node.id]: place for place, node in enumerate(graph.nodes) if node.id in keys}
        self.edges = {
            (keys[edge.source], keys[edge.target]): edge
            for edge in graph.edges
            if edge.evidence != "guessed" and edge.source in keys and edge.target in keys
        }

    def rules_out(self, source: str, target: str, other: "_State") -> bool:
        if (source, target) in self.edges:
            return False
        if source in self.nodes and target in self.nodes:
            return self.graph.whole or self.places[source] < self.nodes[target].reached_from
        near = target if self.graph.kind in INWARD_GRAPHS else source
        if near not in self.nodes or self.nodes[near].truncated:
            return False
        # Doxygen shows all of the root's neighbours, and cuts no graph that is below its limit on nodes.
        return self.graph.whole or near == _ROOT or len(self.graph.nodes) < len(other.graph.nodes)
