"""Small graphs of our own making: where Doxygen drew nothing, or too many graphs of one node."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.facts import Facts
from mkdocs_reforge.model.graphs import Edge, EdgeKind, Graph, GraphKind, Node
from mkdocs_reforge.model.navigation import Link

MAX_INCOMING = 6


def bases_of(facts: Facts) -> dict[str, list[Link]]:
    """By the URL of each class's page."""
    named = ((url, facts.bases.get(name, ())) for url, name in facts.class_names.items())
    return {url: [Link(base, facts.class_urls.get(base)) for base in bases] for url, bases in named if bases}


def neighbourhoods(facts: Facts, pages: list[str]) -> Iterator[tuple[str, Graph]]:
    """A graph of the direct neighbours of each file that has includes, and each class that has bases."""
    bases = bases_of(facts)
    names = facts.names | facts.class_names
    sources = defaultdict(list)
    for url, targets in sorted((facts.includes | bases).items()):
        for target in dict.fromkeys(target.url for target in targets):
            sources[target].append(Link(names.get(url, url), url))
    for url in pages:
        if targets := bases.get(url) or facts.includes.get(url, []):
            kind: GraphKind = "inheritance" if url in bases else "include"
            yield url, _star(url, kind, Link(names.get(url, url), url), targets, sources[url])


def _star(name: str, kind: GraphKind, subject: Link, targets: list[Link], sources: list[Link]) -> Graph:
    """A node with its direct neighbours. A much-used one shows a few of its users, and is marked as cut."""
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


def together(name: str, graphs: list[Graph]) -> Graph:
    """The nodes of several graphs that have no edges, as one."""
    nodes = [node for graph in graphs for node in graph.nodes]
    return Graph(name, graphs[0].kind, [replace(node, id=f"node{n}") for n, node in enumerate(nodes, 1)], [])
