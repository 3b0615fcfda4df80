"""Diagrams: as pages embed them, as image maps, and as graphs."""

from typing import Literal

from msgspec import Struct

from mkdocs_reforge.model.navigation import Link

GraphKind = Literal[
    "include",
    "included-by",
    "inheritance",
    "collaboration",
    "call",
    "caller",
    "directory",
    "group",
    "hierarchy",
    "other",
]
#: `plain` is the graph's own relation. `inherits` is for a base whose access is not known.
EdgeKind = Literal["plain", "inherits", "public", "protected", "private", "uses", "template", "shares"]
#: Read from a graph file or from page text; forced by a map's order and shape; or merely likely.
Evidence = Literal["exact", "deduced", "guessed"]
Change = Literal["added", "removed"]
Point = tuple[float, float]

CLASS_GRAPHS: frozenset[GraphKind] = frozenset({"inheritance", "collaboration", "hierarchy"})
FILE_GRAPHS: frozenset[GraphKind] = frozenset({"include", "included-by"})
CALL_GRAPHS: frozenset[GraphKind] = frozenset({"call", "caller"})
#: Their edges run towards the root.
INWARD_GRAPHS: frozenset[GraphKind] = frozenset({"included-by", "caller"})
BASE_EDGES: frozenset[EdgeKind] = frozenset({"inherits", "public", "protected", "private"})
#: Stands for the arguments of a template's instance, where the input does not give them.
UNKNOWN_ARGUMENTS = "< ? >"


class Node(Struct, array_like=True, gc=False):
    id: str
    #: None if the input does not give it.
    label: str | None
    url: str | None = None
    #: It has neighbours that Doxygen left out.
    truncated: bool = False
    #: The members in a UML box, or a bare map's tooltip.
    note: str = ""
    cluster: str | None = None
    #: From a bare map: no node before this index in `Graph.nodes` leads to it.
    reached_from: int = 0
    change: Change | None = None
    #: For its drawing: a file's path, or an overloaded function's name with its parameters.
    full_name: str = ""
    #: Its left, top, right and bottom in Doxygen's picture, if it was recovered from a map.
    area: tuple[int, int, int, int] | None = None


class Edge(Struct, array_like=True, gc=False):
    """From includer to included, derived to base, user to used, caller to callee, subgroup to group."""

    source: str
    target: str
    evidence: Evidence = "exact"
    kind: EdgeKind = "plain"
    label: str = ""
    url: str | None = None
    change: Change | None = None


class Cluster(Struct, array_like=True):
    """A directory, drawn around its contents."""

    id: str
    label: str
    url: str | None = None
    parent: str | None = None


class Graph(Struct):
    name: str
    kind: GraphKind
    nodes: list[Node]
    edges: list[Edge]
    #: The id of the node that it is about.
    root: str | None = None
    clusters: list[Cluster] = []
    #: Whether it is known to have all that the original showed.
    whole: bool = True
    #: As in `MappedGraph`.
    presumed: bool = False
    #: Which side of a diff it is, if it came from one.
    side: Literal["old", "new"] | None = None

    @property
    def subject(self) -> Node | None:
        return next((node for node in self.nodes if node.id == self.root), None)

    @property
    def has_unknowns(self) -> bool:
        """Whether it lacks a name, or the meaning of an edge, that the original picture shows."""
        is_collaboration = self.kind == "collaboration"
        return any(not node.label or UNKNOWN_ARGUMENTS in node.label for node in self.nodes) or any(
            edge.evidence == "guessed"
            or (is_collaboration and edge.kind in ("plain", "uses") and not edge.label)
            for edge in self.edges
        )


class Comparison(Struct):
    """What provably differs between two states of a graph."""

    #: The named nodes and certain edges of both states, with a `change` on those that only one has.
    graph: Graph
    #: How many nodes of each state have no name, and so cannot be paired.
    unnamed: tuple[int, int]


class Box(Struct, array_like=True, gc=False):
    """A rectangle of an image map."""

    left: int
    top: int
    right: int
    bottom: int
    id: str = ""
    url: str | None = None
    #: From its `alt`, or from the name of its page.
    label: str | None = None
    title: str = ""


class EdgePolygon(Struct, array_like=True, gc=False):
    """The middle line of a polygon that an image map lays over an edge, without the arrowhead."""

    points: list[Point]
    id: str = ""


class ImageMap(Struct, array_like=True):
    name: str
    boxes: list[Box]
    polygons: list[EdgePolygon] = []
    #: Some of its areas are missing, as in a diff that shows only the lines around its changes.
    partial: bool = False


class MappedGraph(Struct):
    """A graph of which only a map is left."""

    name: str
    kind: GraphKind
    map: ImageMap
    #: What it is about, which its map does not link.
    subject: Link | None = None
    by_dot: bool = True
    #: Its kind is a guess, so the direction of its edges is a guess too.
    presumed: bool = False


class Figure(Struct, array_like=True):
    """A diagram as a page embeds it."""

    picture: str
    #: None if only the picture's own file gives it.
    kind: GraphKind | None
    #: Of the member that owns it, or "".
    anchor: str = ""
    map: ImageMap | None = None
    #: False for a class diagram that Doxygen drew by itself.
    by_dot: bool = True


class Relations(Struct, omit_defaults=True):
    """What the head of a page says that its subject is built on."""

    includes: list[Link] = []
    bases: list[Link] = []


class IncludeLine(Struct, array_like=True):
    """An `#include` in a source listing."""

    name: str
    url: str | None
    is_quoted: bool
    is_conditional: bool = False


class CrossReferences(Struct, array_like=True):
    """A sentence that only lists links, such as "References a(), and b()"."""

    opening: str
    urls: list[str]


class Alias(Struct, frozen=True, array_like=True):
    """What a typedef or an alias template in a source listing stands for."""

    parameters: tuple[str, ...]
    type: str


class Usage(Struct):
    """What the members of a page refer to. Each dictionary is by the member's URL."""

    mentions: dict[str, list[CrossReferences]] = {}
    #: The line of a listing at which each is defined.
    definitions: dict[str, str] = {}
    #: Each attribute's or typedef's name, and the linked names in its type, outside template arguments.
    attributes: dict[str, tuple[str, list[Link]]] = {}
    typedefs: dict[str, tuple[str, list[Link]]] = {}


class Diagram(Struct, frozen=True, omit_defaults=True):
    """One tab of a page's diagram block. Its URLs are from the mount."""

    caption: str
    #: Our SVG file, and the script that has its data for the viewer under the name `key`.
    drawing: str | None = None
    data: str | None = None
    key: str = ""
    #: How many nodes stand above each other, roughly, so that the page can keep room for them.
    rows: int = 0
    #: Whether it is all that the page is about.
    tall: bool = False
    #: Doxygen's picture, where ours may lack something.
    original: str | None = None
    #: In place of a drawing: what a change to this file affects, and the page that says more.
    answer: Link | None = None
    #: The script that has the other neighbours of its nodes.
    neighbours: str | None = None
    #: Whether Doxygen's picture is shown first, because ours is known to say less.
    opens_original: bool = False
