"""Takes what `include` and `exclude` left out from a graph."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate

from msgspec.structs import replace

from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, Edge, Graph, Node
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import page_of

Hides = Callable[[Link], bool]
_WORD = re.compile(r"[A-Za-z_][\w:]*")
_UML_MEMBER = re.compile(r"[-+#~*]")


def pruned_graph(graph: Graph, hides: Hides) -> Graph:
    """Nodes that were joined to the root only through a hidden one go too. The root always stays."""
    kept = {n.id for n in graph.nodes if n.id == graph.root or not hides(Link(n.label or "", n.url))}
    labels = {node.id: node.label or "" for node in graph.nodes}
    between = (edge for edge in graph.edges if edge.source in kept and edge.target in kept)
    edges = [found for edge in between if (found := _edge(edge, labels[edge.source], hides))]
    if graph.root and graph.kind != "directory":
        kept -= _joined(graph.root, graph.edges) - _joined(graph.root, edges)
    clusters = {c.id: c for c in graph.clusters if not hides(Link(c.label, c.url))}
    places = [0, *accumulate(node.id in kept for node in graph.nodes)]

    def remade(node: Node) -> Node:
        return replace(
            node,
            note=_note(node, hides) if graph.kind in CLASS_GRAPHS else node.note,
            cluster=node.cluster if node.cluster in clusters else None,
            reached_from=places[min(node.reached_from, len(graph.nodes))],
        )

    return replace(
        graph,
        nodes=[remade(node) for node in graph.nodes if node.id in kept],
        edges=[edge for edge in edges if edge.source in kept and edge.target in kept],
        clusters=[c if c.parent in clusters else replace(c, parent=None) for c in clusters.values()],
    )


def _edge(edge: Edge, source: str, hides: Hides) -> Edge | None:
    """A label lists the attributes through which a class uses another, or what two groups share."""
    if edge.url and hides(Link("", edge.url)):
        return None
    if not edge.label or edge.kind not in ("uses", "shares"):
        return edge
    prefix = f"{source}::" if edge.kind == "uses" else ""
    lines = [line for line in edge.label.split("\n") if not _names_hidden(line, prefix, hides)]
    return replace(edge, label="\n".join(lines)) if lines else None


def _note(node: Node, hides: Hides) -> str:
    """A UML box lists its class's members."""
    members = re.split(rf"\n(?={_UML_MEMBER.pattern})", node.note)
    prefix = f"{node.label}::"
    # A long name is broken over lines.
    return "\n".join(
        text
        for text in members
        if not (_UML_MEMBER.match(text) and _names_hidden(text.replace("\n", ""), prefix, hides))
    )


def _names_hidden(text: str, prefix: str, hides: Hides) -> bool:
    return any(hides(Link(prefix + word)) for word in _WORD.findall(text.partition("(")[0]))


def _joined(root: str, edges: list[Edge]) -> set[str]:
    neighbours = defaultdict(set)
    for edge in edges:
        neighbours[edge.source].add(edge.target)
        neighbours[edge.target].add(edge.source)
    reached, pending = {root}, [root]
    while pending:
        new = neighbours[pending.pop()] - reached
        reached |= new
        pending += new
    return reached


def filtered_graphs(graphs: dict[str, Graph], tree: Tree) -> tuple[dict[str, Graph], set[str] | None]:
    """Also gives the names of those whose original picture may be shown, or None if any may."""
    filtering, reference = tree.filtering, tree.reference
    if not filtering:
        return graphs, None
    kept, safe_pictures = {}, set()
    lost = {symbol.url for symbol in filtering.whole.reference.symbols} - {s.url for s in reference.symbols}
    lost_members = {page_of(url) for url in lost}
    for name, graph in graphs.items():
        left = pruned_graph(graph, filtering.hides)
        # The count on an edge between directories is that of the rows on its page.
        left.edges = [
            replace(edge, label="") if graph.kind == "directory" and edge.url in filtering.changed else edge
            for edge in left.edges
            if edge.url not in reference.excluded
        ]
        if len(left.nodes) > bool(left.root) or left.nodes == graph.nodes:
            kept[name] = left
        # The picture of a class may list its members, or have them on its edges.
        may_list = graph.kind in CLASS_GRAPHS and any(node.url in lost_members for node in graph.nodes)
        if left == graph and not may_list and not filtering.hides_unlinked:
            safe_pictures.add(name)
    return kept, safe_pictures
