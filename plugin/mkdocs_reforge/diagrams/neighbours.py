"""Small graphs of our own: a node's direct neighbours, and the part of a graph near its root."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.model.graphs import (
    BASE_EDGES,
    CALL_GRAPHS,
    INWARD_GRAPHS,
    UNKNOWN_ARGUMENTS,
    Edge,
    EdgeKind,
    Graph,
    GraphKind,
    Node,
)
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import is_outside, page_of

MAX_INCOMING = 6

#: Graphs of one family show the same relation, so each can be extended from the others.
FAMILIES: dict[GraphKind, str] = {
    "include": "files",
    "included-by": "files",
    "inheritance": "classes",
    "collaboration": "classes",
    "hierarchy": "classes",
    "call": "functions",
    "caller": "functions",
}

_OUTWARD_GRAPHS = ("include", "call", "collaboration")


def bases_of(hints: GraphHints) -> dict[str, list[Link]]:
    """By the URL of each class's page."""
    named = ((url, hints.bases.get(name, ())) for url, name in hints.class_names.items())
    return {url: [Link(base, hints.class_urls.get(base)) for base in bases] for url, bases in named if bases}


def neighbourhoods(hints: GraphHints, pages: list[str]) -> Iterator[tuple[str, Graph]]:
    """A graph of the direct neighbours of each file that has includes, and each class that has bases."""
    bases = bases_of(hints)
    names = hints.names | hints.class_names
    sources = defaultdict(list)
    for url, targets in sorted((hints.includes | bases).items()):
        for target in dict.fromkeys(target.url for target in targets):
            sources[target].append(Link(names.get(url, url), url))
    for url in pages:
        if targets := bases.get(url) or hints.includes.get(url, []):
            kind: GraphKind = "inheritance" if url in bases else "include"
            yield url, _star(url, kind, Link(names.get(url, url), url), targets, sources[url])


def _star(name: str, kind: GraphKind, subject: Link, targets: list[Link], sources: list[Link]) -> Graph:
    """A node with its direct neighbours. If it has many users, a few are shown and it is marked as cut."""
    shown = sources[:MAX_INCOMING]
    root = Node("node1", subject.label, subject.url, truncated=len(sources) > len(shown))

    def key(link: Link) -> str:
        """One file has many spellings, and one class's page has many instances."""
        return link.url if link.url and kind == "include" else link.label

    nodes = {key(subject): root}

    def identify(link: Link) -> str:
        return nodes.setdefault(key(link), Node(f"node{len(nodes) + 1}", link.label, link.url)).id

    pairs = [(root.id, identify(link)) for link in targets] + [(identify(link), root.id) for link in shown]
    edge_kind: EdgeKind = "inherits" if kind == "inheritance" else "plain"
    edges = [Edge(source, target, kind=edge_kind) for source, target in dict.fromkeys(pairs)]
    return Graph(name, kind, list(nodes.values()), edges, root.id)


def relations_of(graphs: list[Graph], pages: set[str]) -> list[tuple[Link, list[int]]]:
    """Each class or function in the graphs, with the indexes of its bases or callees."""
    targets: dict[Link, dict[Link, None]] = defaultdict(dict)
    for graph in graphs:
        links = {
            node.id: Link(node.label, url if url and (is_outside(url) or page_of(url) in pages) else None)
            for node in graph.nodes
            if node.label and not node.label.endswith(UNKNOWN_ARGUMENTS)
            for url in [node.url]
        }
        for edge in graph.edges:
            is_wanted = edge.evidence != "guessed" and (edge.kind in BASE_EDGES or graph.kind in CALL_GRAPHS)
            if is_wanted and edge.source in links and edge.target in links:
                targets[links[edge.source]][links[edge.target]] = None
                targets.setdefault(links[edge.target], {})
    places = {link: place for place, link in enumerate(targets)}
    return [(link, [places[target] for target in found]) for link, found in targets.items()]


def together(name: str, graphs: list[Graph]) -> Graph:
    """The nodes of several graphs that have no edges, as one."""
    nodes = [node for graph in graphs for node in graph.nodes]
    return Graph(name, graphs[0].kind, [replace(node, id=f"node{n}") for n, node in enumerate(nodes, 1)], [])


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
