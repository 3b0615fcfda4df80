"""Finds the changed edges, new cycles and heavier headers in graphs that combine two versions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from mkdocs_reforge.changes.records import DependencyChanges, EdgeChange, IncludeGrowth, NodeChange
from mkdocs_reforge.diagrams.comparing import subject_of
from mkdocs_reforge.diagrams.dependencies import Dependencies, File, analyse
from mkdocs_reforge.model.graphs import CALL_GRAPHS, FILE_GRAPHS, Change, Edge, Graph, GraphKind, Node
from mkdocs_reforge.model.symbols import is_source_file

#: A header is much heavier if it pulls in this many times as many files, and at least so many more.
HEAVIER_BY, HEAVIER_AT_LEAST = 1.5, 3
#: A drawing with more nodes than this shows no unchanged edges.
_ROOM_FOR_CONTEXT = 20


def of_project(includes: Graph, bases: Graph) -> DependencyChanges:
    found = _edges([includes, bases])
    found.nodes = [NodeChange(node, "") for node in includes.nodes if node.change]
    if any(edge.change == "added" for edge in includes.edges):
        old, new = (_state(includes, without) for without in ("added", "removed"))
        found.cycles = list(_new_cycles(includes, old, new))
        found.heavier = sorted(_heavier(includes, old, new), key=lambda weight: weight.old - weight.new)
    found.graphs = [_drawn(graph, found.cycles) for graph in found.graphs]
    return found


def of_graphs(graphs: list[Graph]) -> DependencyChanges:
    """Of loose graphs, which overlap. A node that another graph has in the other state is not new or gone."""
    key = _keying(graphs)
    states: defaultdict[str, set[Change | None]] = defaultdict(set)
    for graph in graphs:
        # A graph that only one version has shows its root in both states, so the root is ignored.
        is_in_both = any(not node.change and node.id != graph.root for node in graph.nodes)
        for node in (node for node in graph.nodes if is_in_both or node.id != graph.root):
            states[key(node)].add(node.change)
    changes = {name: found.pop() for name, found in states.items() if len(found) == 1}
    pooled = {kind: _pooled(kind, graphs, key, changes) for kind in dict.fromkeys(map(_family, graphs))}
    if "collaboration" in pooled and "inheritance" in pooled:  # It repeats the bases.
        bases = {(edge.source, edge.target) for edge in pooled["inheritance"].edges if edge.change}
        uses = pooled["collaboration"]
        uses.edges = [edge for edge in uses.edges if (edge.source, edge.target) not in bases]
    found = _edges(list(pooled.values()))
    for graph in graphs:
        nodes = (node for node in graph.nodes if node.change and changes.pop(key(node), None))
        found.nodes += (NodeChange(node, subject_of(graph)) for node in nodes)
    for graph in (graph for graph in found.graphs if graph.kind == "include" and graph.whole):
        found.cycles = list(_new_cycles(graph, _state(graph, "added"), _state(graph, "removed")))
    found.graphs = [_drawn(graph, found.cycles) for graph in found.graphs]
    return found


def _family(graph: Graph) -> GraphKind:
    if graph.kind in FILE_GRAPHS:
        return "include"
    return "call" if graph.kind in CALL_GRAPHS else "inheritance" if graph.kind == "hierarchy" else graph.kind


def _keying(graphs: list[Graph]) -> Callable[[Node], str]:
    """Graphs give a file's path differently, so its name is the key unless two files share that name."""

    def name(node: Node) -> str:
        return (node.label or node.url or node.id).rpartition("/")[2]

    counts = (Counter(map(name, graph.nodes)) for graph in graphs)
    namesakes = {found for count in counts for found in count if count[found] > 1}
    return lambda node: f"{node.label} {node.url}" if name(node) in namesakes else name(node)


def _pooled(
    kind: GraphKind, graphs: list[Graph], key: Callable[[Node], str], changes: dict[str, Change | None]
) -> Graph:
    graphs = [graph for graph in graphs if _family(graph) == kind]
    nodes: dict[str, Node] = {}
    edges: dict[tuple[str, str], Edge] = {}
    for graph in graphs:
        keys = {node.id: key(node) for node in graph.nodes}
        for node in graph.nodes:
            nodes.setdefault(key(node), replace(node, id=key(node), change=changes.get(key(node))))
        for edge in graph.edges:
            ends = keys[edge.source], keys[edge.target]
            if ends not in edges or edge.change:
                edges[ends] = replace(edge, source=ends[0], target=ends[1])
    whole = all(graph.whole and not any(node.truncated for node in graph.nodes) for graph in graphs)
    return Graph(kind, kind, list(nodes.values()), list(edges.values()), whole=whole)


def _edges(graphs: list[Graph]) -> DependencyChanges:
    found = DependencyChanges()
    for graph in graphs:
        nodes = {node.id: node for node in graph.nodes}
        edges = [
            EdgeChange(nodes[e.source], nodes[e.target], e.change, graph.kind, e.kind, e.evidence)
            for e in graph.edges
            if e.change
        ]
        found.edges += sorted(edges, key=lambda edge: (edge.source.label or "", edge.target.label or ""))
        found.graphs += [graph] * bool(edges)
    return found


def _state(graph: Graph, without: Change) -> Dependencies:
    """An edge that is unknown in one version is in both, so that it causes nothing."""
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    files = [File("", "", []) for _ in graph.nodes]
    for edge in graph.edges:
        is_outside = edge.target.startswith("=")
        if edge.change != without and not is_outside and edge.source != edge.target:
            files[places[edge.source]].includes.append(places[edge.target])
    return analyse(files, {})


def _new_cycles(graph: Graph, old: Dependencies, new: Dependencies) -> Iterator[list[Node]]:
    """The shortest way round through each added edge whose ends were in no cycle together."""
    import networkx as nx

    was, now = (
        {place: number for number, cycle in enumerate(state.cycles) for place in cycle.files}
        for state in (old, new)
    )
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    cyclic: nx.DiGraph[int] = nx.DiGraph({place: new.files[place].includes for place in now})
    reported: set[tuple[int, int]] = set()
    for source, target in ((places[e.source], places[e.target]) for e in graph.edges if e.change == "added"):
        is_new = now.get(source, -1) == now.get(target, -2) and was.get(source, -1) != was.get(target, -2)
        if is_new and source != target and (source, target) not in reported:
            chain = [source, *nx.shortest_path(cyclic, target, source)]
            reported.update(pairwise(chain))
            yield [graph.nodes[place] for place in chain]


def _heavier(graph: Graph, old: Dependencies, new: Dependencies) -> Iterator[IncludeGrowth]:
    for node, before, after in zip(graph.nodes, old.files, new.files, strict=True):
        least = max(before.pulled_in * HEAVIER_BY, before.pulled_in + HEAVIER_AT_LEAST)
        if after.pulled_in >= least and not node.change and not is_source_file(node.label or ""):
            yield IncludeGrowth(node, before.pulled_in, after.pulled_in)


def _drawn(graph: Graph, cycles: list[list[Node]]) -> Graph:
    """The changed edges and the new cycles, and where there is room, the other edges between their ends."""
    steps = {(one.id, other.id) for cycle in cycles for one, other in pairwise(cycle)}
    edges = [edge for edge in graph.edges if edge.change or (edge.source, edge.target) in steps]
    ends = {end for edge in edges for end in (edge.source, edge.target)}
    if len(ends) <= _ROOM_FOR_CONTEXT:
        edges = [edge for edge in graph.edges if edge.source in ends and edge.target in ends]
    nodes = [replace(node, truncated=False) for node in graph.nodes if node.id in ends]
    return Graph(graph.name, graph.kind, nodes, edges)
