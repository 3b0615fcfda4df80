"""DOT files, and the SVG that Graphviz draws of them, give the same graphs."""

import pytest
from pygraphviz import AGraph

from mkdocs_reforge.formats.doxygen.graphs.dot import read_dot
from mkdocs_reforge.formats.doxygen.graphs.svg import read_svg
from mkdocs_reforge.model.problems import InputError
from tests.support.graphs import labelled_edges

CLASSES = r"""digraph "File" {
  // A comment with -> in it
  node [shape=record];
  Node1 [label="File",fillcolor="grey75",style="filled"];
  Node2 -> Node1 [dir="back",color="darkgreen"];
  Node2 [label="ns::Box\l\< int \>",color="red",URL="classBox.html"];
  Node3 -> Node1 [dir="back",color="darkorchid3",style="dashed",label=" first\nsecond"];
  Node3 [label="{Colour\n|+ red\l|+ mix()\l}",URL="javascript:alert(1)"];
  Node4 -> Node2 [dir="back",color="firebrick4"];
  Node4 [label="Tag \"x\""];
}"""
DIRECTORIES = """digraph "io" {
  subgraph clusterdir_1 { graph [label="src", URL="dir_1.html"]
    subgraph clusterdir_2 { graph [label="", URL="dir_2.html"] dir_2 [shape=plaintext, label="io"]; }
  }
  dir_3 [shape=box, label="core", URL="dir_3.html"];
  dir_2->dir_3 [headlabel="2", headhref="dir_000001_000002.html"];
}"""


@pytest.fixture(params=["dot", "svg"])
def read(request):
    if request.param == "dot":
        return lambda source: read_dot(source, "name", None)
    return lambda source: read_svg(
        AGraph(string=source).draw(format="svg", prog="dot").decode(), "name", None, ""
    )


def test_a_class_graph_keeps_kinds_labels_and_marks(read):
    graph = read(CLASSES)
    assert (graph.kind, graph.root) == ("collaboration", "node1")
    assert [(node.label, node.url, node.truncated, node.note) for node in graph.nodes] == [
        ("File", None, False, ""),
        ("ns::Box< int >", "classBox.html", True, ""),
        ("Colour", None, False, "+ red\n+ mix()"),
        ('Tag "x"', None, False, ""),
    ]
    assert sorted((edge.source, edge.target, edge.kind, edge.label) for edge in graph.edges) == [
        ("node1", "node2", "protected", ""),
        ("node1", "node3", "uses", "first\nsecond"),
        ("node2", "node4", "private", ""),
    ]


def test_a_directory_graph_keeps_its_nesting_and_counts(read):
    graph = read(DIRECTORIES)
    assert [(c.label, c.parent) for c in graph.clusters] == [("src", None), ("", "clusterdir_1")]
    assert [(node.url, node.cluster) for node in graph.nodes] == [
        ("dir_2.html", "clusterdir_2"),
        ("dir_3.html", None),
    ]
    assert [(edge.label, edge.url) for edge in graph.edges] == [("2", "dir_000001_000002.html")]


@pytest.mark.parametrize(
    ("direction", "kind", "edge"), [("forward", "include", "ab"), ("back", "included-by", "ba")]
)
def test_edges_run_from_includer_to_included(read, direction, kind, edge):
    graph = read(
        'digraph "a.h" { Node1 [label=a, style=filled, fillcolor=grey75]; Node2 [label=b];'
        f" Node1 -> Node2 [dir={direction}] }}"
    )
    assert (graph.kind, labelled_edges(graph)) == (kind, {tuple(edge)})


def test_anyones_graph_is_read_as_written(read):
    graph = read("digraph { a -> b -> {c d}; /* e -> f */ }")
    assert (graph.kind, labelled_edges(graph)) == ("other", {("a", "b"), ("b", "c"), ("b", "d")})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLASSES[:-40], "cut short"),
        ("digraph {}", "no nodes"),
        ("digraph { a [id=x]; b [id=x] }", "two nodes"),
        ("text", "not a DOT file"),
        ("digraph {" + "{" * 5000, "nests deeper"),
        ("digraph {" + "{a b c d e f g h i j} -> " * 3000 + "a}", "more than"),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_dot_file_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_dot(text, "name", None)


def test_line_endings_do_not_matter():
    assert read_dot(CLASSES.replace("\n", "\r"), "name", None) == read_dot(CLASSES, "name", None)


def test_a_truncated_svg_is_refused():
    with pytest.raises(InputError, match="cut short"):
        read_svg(AGraph(string=CLASSES).draw(format="svg", prog="dot").decode()[:-900], "name", None, "")
