"""Compares two states of a graph. An edge that is merely unknown or cut off in one is no change."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from mkdocs_reforge.diagrams.recovery.includes import DEFAULT_NODE_LIMIT
from mkdocs_reforge.model.graphs import INWARD_GRAPHS, Change, Comparison, Edge, Graph, Node
from mkdocs_reforge.model.paths import match_tails

_ROOT = "root"
_UNLIMITED = ("hierarchy", "directory", "group")
#: Graphs of so many sizes do not shrink to one size by chance.
_SIZES_CUT_ALIKE = 3


def compare(old: Graph, new: Graph) -> Comparison:
    before, after = (_State(graph, keys) for graph, keys in zip((old, new), _keys(old, new), strict=True))
    nodes: dict[str, Node] = {}
    edges: dict[tuple[str, str], Edge] = {}
    sides: list[tuple[_State, _State, Change]] = [(after, before, "added"), (before, after, "removed")]
    for state, other, change in sides:
        ends = set()
        for (source, target), edge in state.edges.items():
            marked = change if other.rules_out(source, target, state) else None
            edges.setdefault((source, target), replace(edge, source=source, target=target, change=marked))
            ends |= {source, target} if marked else set()
        for key, node in state.nodes.items():
            marked = (
                change if other.lacks(key, state) and (key in ends or not other.may_be_cut(state)) else None
            )
            nodes.setdefault(key, replace(node, id=key, cluster=None, reached_from=0, change=marked))
    graph = Graph(
        new.name, new.kind, list(nodes.values()), list(edges.values()), _ROOT if _ROOT in nodes else None
    )
    graph.whole = old.whole and new.whole
    return Comparison(graph, (len(old.nodes) - len(before.nodes), len(new.nodes) - len(after.nodes)))


def compare_all(pairs: list[tuple[Graph, Graph]]) -> list[Comparison]:
    """Many graphs of one tree give away its limit on nodes, which a bare map alone does not."""
    sides = [[pair[side] for pair in pairs] for side in (0, 1)]
    return list(map(compare, _marked_at_limit(*sides), _marked_at_limit(*reversed(sides))))


def _marked_at_limit(graphs: list[Graph], others: list[Graph]) -> Iterator[Graph]:
    pairs = zip(graphs, others, strict=True)
    sizes = [(len(graph.nodes), len(other.nodes)) for graph, other in pairs if graph.kind not in _UNLIMITED]
    limit = max(sizes, default=(0, 0))[0]
    larger = {theirs for ours, theirs in sizes if ours == limit < theirs}
    is_limit = limit == DEFAULT_NODE_LIMIT or len(larger) >= _SIZES_CUT_ALIKE
    for graph in graphs:
        if is_limit and not graph.whole and len(graph.nodes) == limit:
            graph = replace(graph, nodes=[replace(n, truncated=n.id != graph.root) for n in graph.nodes])
        yield graph


def pair_graphs(old: list[Graph], new: list[Graph]) -> Iterator[tuple[Graph, Graph]]:
    """By what they are about, since the names of their files may be mere numbers."""
    for kind in dict.fromkeys(graph.kind for graph in new):
        olds, news = ([graph for graph in side if graph.kind == kind] for side in (old, new))
        if kind == "hierarchy":
            yield from _pair_by_nodes(olds, news)
            continue
        before, after = _by_subject(olds), _by_subject(news)
        pairs = match_tails({name: name for name in before}, {name: name for name in after}).pairs
        yield from ((before[one], after[other]) for one, other in sorted(pairs.items()))


def subject_of(graph: Graph) -> str:
    return (graph.subject and graph.subject.label) or graph.name


def _by_subject(graphs: list[Graph]) -> dict[str, Graph]:
    """An SVG is preferred to its map. The graphs of overloads cannot be distinguished, and are left out."""
    counts = Counter((subject_of(graph), graph.whole) for graph in graphs)
    ordered = sorted(graphs, key=lambda graph: graph.whole)
    return {subject_of(g).replace(" ", ""): g for g in ordered if counts[subject_of(g), g.whole] == 1}


def _pair_by_nodes(old: list[Graph], new: list[Graph]) -> Iterator[tuple[Graph, Graph]]:
    places = {node.label: place for place, graph in enumerate(old) for node in graph.nodes if node.label}
    for graph in new:
        shared = Counter(places[node.label] for node in graph.nodes if node.label in places)
        yield from ((old[place], graph) for place, _ in shared.most_common(1))


def _keys(old: Graph, new: Graph) -> tuple[dict[str, str], dict[str, str]]:
    """Maps node ids, which change with every edit, to stable keys. A node with no name gets no key."""
    olds, news = ([node for node in graph.nodes if node.id != graph.root] for graph in (old, new))
    counts = [Counter(node.label for node in nodes) for nodes in (olds, news)]
    names = [
        {node.id: node.label.replace(" ", "") for node in nodes if node.label and count[node.label] == 1}
        for nodes, count in zip((olds, news), counts, strict=True)
    ]
    pairs = match_tails(*names).pairs
    # A page's name may be a mere number, so URLs pair only the nodes that labels did not.
    paired = set(pairs.values())
    urls = {(node.url, node.label): node.id for node in news if node.id not in paired}
    for node in olds:
        if node.url and node.id not in pairs and (node.label or "#" in (node.url or "")):
            pairs |= {node.id: twin} if (twin := urls.pop((node.url, node.label), None)) else {}
    after = {node.id: f"={node.id}" for node in news if node.label or "#" in (node.url or "")}
    before = {node.id: f"-{node.id}" for node in olds if node.label or "#" in (node.url or "")}
    before |= {one: after[other] for one, other in pairs.items()}
    for graph, keys in ((old, before), (new, after)):
        keys |= {graph.root: _ROOT} if graph.root else {}
    return before, after


class _State:
    def __init__(self, graph: Graph, keys: dict[str, str]) -> None:
        self.graph, self.keys = graph, keys
        self.nodes = {keys[node.id]: node for node in graph.nodes if node.id in keys}
        self.places = {keys[node.id]: place for place, node in enumerate(graph.nodes) if node.id in keys}
        self.edges = {
            (keys[edge.source], keys[edge.target]): edge
            for edge in graph.edges
            if edge.evidence != "guessed" and edge.source in keys and edge.target in keys
        }

    def lacks(self, key: str, other: "_State") -> bool:
        """Whether none of its nodes is, or might be, this one of the other state."""
        node = other.nodes[key]
        spare = (mine for mine in self.graph.nodes if self.keys.get(mine.id) not in other.nodes)
        return key not in self.nodes and not any(
            bool(mine.url) == bool(node.url)
            and (not mine.label or not node.label or mine.label == node.label)
            for mine in spare
        )

    def may_be_cut(self, other: "_State") -> bool:
        size = len(self.graph.nodes)
        at_limit = not self.graph.whole and size >= max(DEFAULT_NODE_LIMIT, len(other.graph.nodes))
        return at_limit or self._has_truncated

    @cached_property
    def _has_truncated(self) -> bool:
        return any(node.truncated for node in self.graph.nodes)

    def rules_out(self, source: str, target: str, other: "_State") -> bool:
        if (source, target) in self.edges:
            return False
        if source in self.nodes and target in self.nodes:
            return self.graph.whole or self.places[source] < self.nodes[target].reached_from
        near, far = (target, source) if self.graph.kind in INWARD_GRAPHS else (source, target)
        if near not in self.nodes or self.nodes[near].truncated or not self.lacks(far, other):
            return False
        # Doxygen shows all of the root's neighbours, and cuts no graph that is below its limit on nodes.
        return self.graph.whole or near == _ROOT or len(self.graph.nodes) < len(other.graph.nodes)
