"""A graph in Graphviz's terms, as both DOT and SVG give it, and what Doxygen meant by it."""

from dataclasses import dataclass, field

from mkdocs_reforge.formats.doxygen.graphs.conventions import is_file_name
from mkdocs_reforge.model.graphs import CLASS_GRAPHS, Cluster, Edge, EdgeKind, Graph, GraphKind, Node
from mkdocs_reforge.model.problems import InputError

_ROOT_FILLS = {"black", "#000000", "grey75", "#bfbfbf", "grey60", "#999999"}
_TRUNCATED_OUTLINES = {"red", "#ff0000", "orangered", "#ff4500"}
_EDGE_KINDS: dict[str, EdgeKind] = {
    **dict.fromkeys(("darkgreen", "#006400"), "protected"),
    **dict.fromkeys(("firebrick4", "#8b1a1a"), "private"),
    **dict.fromkeys(("darkorchid3", "#9a32cd", "grey25", "#404040"), "uses"),
    **dict.fromkeys(("orange", "#ffa500"), "template"),
}


@dataclass
class Arrow:
    tail: str
    head: str
    #: Its arrowhead is at the tail.
    backward: bool
    colour: str
    dashed: bool
    label: str
    url: str | None


@dataclass
class RawGraph:
    title: str = ""
    #: By their names in the file.
    nodes: dict[str, Node] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)
    root: str | None = None
    _ids: set[str] = field(default_factory=set)

    def add(self, name: str, node: Node, fill: str, outline: str) -> None:
        if node.id in self._ids:
            raise InputError(f"has two nodes with the id {node.id}")
        self._ids.add(node.id)
        node.truncated = outline.lower() in _TRUNCATED_OUTLINES
        if fill.lower() in _ROOT_FILLS and self.root is None:
            self.root = node.id
        self.nodes[name] = node

    def graph(self, name: str, kind: GraphKind | None) -> Graph:
        if not self.nodes:
            raise InputError("is not a graph: it has no nodes")
        self._name_open_directories()
        self.arrows = [arrow for arrow in self.arrows if {arrow.tail, arrow.head} <= self.nodes.keys()]
        kind = kind or self._kind()
        edges: dict[tuple[str, str, EdgeKind], Edge] = {}
        for arrow in self.arrows:
            edge = self._edge(arrow, kind)
            twin = edges.setdefault((edge.source, edge.target, edge.kind), edge)
            if edge.label not in twin.label:
                twin.label = f"{twin.label}\n{edge.label}".strip()
        return Graph(name, kind, list(self.nodes.values()), list(edges.values()), self.root, self.clusters)

    def _edge(self, arrow: Arrow, graph: GraphKind) -> Edge:
        kind: EdgeKind = "plain"
        if graph in CLASS_GRAPHS:
            # In the UML look, only a label distinguishes a use from public inheritance.
            kind = _EDGE_KINDS.get(arrow.colour.lower(), "uses" if arrow.label else "public")
        elif graph == "group" and arrow.dashed:
            kind = "shares"
        ends = [self.nodes[arrow.tail].id, self.nodes[arrow.head].id]
        if arrow.backward or graph in CLASS_GRAPHS:
            ends.reverse()
        return Edge(ends[0], ends[1], "exact", kind, arrow.label, arrow.url)

    def _name_open_directories(self) -> None:
        """A directory that shows its children is an unlabelled cluster, with a bare node for its name."""
        for cluster in self.clusters:
            if node := self.nodes.get(cluster.id.removeprefix("cluster")):
                node.url, node.cluster = node.url or cluster.url, cluster.id

    def _kind(self) -> GraphKind:
        urls = [node.url for node in self.nodes.values() if node.url]
        backward = any(arrow.backward for arrow in self.arrows)
        if all(name.startswith("dir_") for name in self.nodes):
            return "directory"
        if not all(name.startswith("Node") for name in self.nodes):
            return "other"
        if self.root is None:
            return "hierarchy" if backward or not self.arrows else "other"
        if any("#" in url for url in urls):
            return "caller" if backward else "call"
        if any("group__" in url for url in urls):
            return "group"
        if is_file_name(self.title) or (self.arrows and not backward and not self.arrows[0].label):
            return "included-by" if backward else "include"
        uses = any(self._edge(a, "collaboration").kind == "uses" for a in self.arrows)
        return "collaboration" if uses else "inheritance"
