"""Small graphs, and the maps that Doxygen and Graphviz would make of them."""

from hypothesis import strategies as st
from pygraphviz import AGraph

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.recovery.recover import recover
from mkdocs_reforge.formats.doxygen.graphs.maps import read_loose_maps
from mkdocs_reforge.model.graphs import Edge, Graph, Node

HEADERS = [f"{letter}.h" for letter in "abcdefgh"]
SYSTEM = ["map", "vector", "type_traits"]


def graph_of(pairs, kind="include", **fields):
    """`"a>b b>c"` has two edges, and its root is `a`. A name in upper case is not linked."""
    ends = [pair.split(">") for pair in pairs.split()]
    names = list(dict.fromkeys(name for pair in ends for name in pair))
    nodes = [Node(name, name, None if name.isupper() else f"{name}.html") for name in names]
    return Graph("test", kind, nodes, [Edge(*pair) for pair in ends], names[0], **fields)


def labelled_edges(graph, *evidence):
    labels = {node.id: node.label for node in graph.nodes}
    edges = [edge for edge in graph.edges if not evidence or edge.evidence in evidence]
    return {(labels[edge.source], labels[edge.target]) for edge in edges}


def include_map(includes, root="main.cpp"):
    """The map's text, and its true edges by area id. A name with no dot is a system header."""
    graph, ids = AGraph(directed=True, name=root), {}

    def visit(name):
        ids[name] = f"node{len(ids) + 1}"
        link = {"URL": f"${name.replace('.', '_8')}.html"} if "." in name and name != root else {}
        graph.add_node(ids[name], label=name, shape="box", tooltip=" ", height=0.2, **link)
        for target in includes.get(name, ()):
            if target not in ids:
                visit(target)
            graph.add_edge(ids[name], ids[target])

    visit(root)
    return graph.draw(format="cmapx", prog="dot").decode(), {tuple(map(str, edge)) for edge in graph.edges()}


def recovered(text, file_name="pasted.txt"):
    return recover(read_loose_maps(text, file_name), GraphHints(), [])[0]


@st.composite
def projects(draw, cycles=False):
    """The includes of each file of a small project."""
    files = ["main.cpp", *HEADERS]
    return {
        name: draw(
            st.lists(
                st.sampled_from(
                    [h for h in (HEADERS if cycles else files[place + 1 :]) if h != name] + SYSTEM
                ),
                unique=True,
                min_size=int(place == 0),
                max_size=4,
            )
        )
        for place, name in enumerate(files)
    }
