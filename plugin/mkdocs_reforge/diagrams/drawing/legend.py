"""What a drawing's lines and boxes mean, and what it leaves out."""

from mkdocs_reforge.diagrams.drawing.scene import Scene
from mkdocs_reforge.model.graphs import UNKNOWN_ARGUMENTS, Edge, Graph, Node
from mkdocs_reforge.model.problems import counted

#: By the look of an edge or, for a plain one, by the kind of its graph.
EDGE_WORDS = {
    "include": "includes",
    "included-by": "includes",
    "call": "calls",
    "caller": "calls",
    "directory": "includes files of",
    "group": "is part of",
    "inherits": "derives from",
    "public": "derives from",
    "protected": "has the protected base",
    "private": "has the private base",
    "uses": "has a member of type",
    "collaboration": "has or derives from (unknown which)",
    "template": "is an instance of",
    "shares": "shares members with",
    "guessed": "guessed",
    "added": "added",
    "removed": "removed",
}
_NODE_WORDS = {"unnamed": "name unknown", "outside": "external or undocumented"}


def edge_look(edge: Edge) -> str:
    return edge.change or ("guessed" if edge.evidence == "guessed" else edge.kind)


def node_look(graph: Graph, node: Node) -> str:
    if node.change or node.id == graph.root:
        return node.change or "root"
    # Every directory is the project's own, even if it has no page.
    return "unnamed" if not node.label else "" if node.url or graph.kind == "directory" else "outside"


def edge_words(graph: Graph, look: str) -> str:
    return EDGE_WORDS.get(graph.kind if look == "plain" else look, "leads to")


def legend_keys(graph: Graph) -> list[tuple[str, str, str]]:
    """The shape, look and meaning of each key. It has only what this graph has."""
    keys = [("edge", look, edge_words(graph, look)) for look in dict.fromkeys(map(edge_look, graph.edges))]
    if any(node.truncated for node in graph.nodes):
        keys.append(("node", "more", "has more neighbours"))
    looks = {node_look(graph, node) for node in graph.nodes}
    return keys + [("node", look, words) for look, words in _NODE_WORDS.items() if look in looks]


def legend_notes(graph: Graph, scene: Scene) -> list[str]:
    notes = []
    total = counted(len(graph.edges), "edge")
    if hidden := len(graph.edges) - len(scene.edges) - len(scene.faint):
        notes.append(f"Left out for clarity: {hidden:,} of {total}, to system headers or implied by a path.")
    if deduced := sum(edge.evidence == "deduced" for edge in graph.edges):
        notes.append(f"Deduced from the image map: {deduced:,} of {total}.")
    if any(edge.kind == "uses" and not edge.label for edge in graph.edges) or any(
        (node.label or "").endswith(UNKNOWN_ARGUMENTS) for node in graph.nodes
    ):
        notes.append("A ? stands for a name that the pages do not give.")
    if not graph.whole:
        notes.append("This graph may be incomplete.")
    return notes
