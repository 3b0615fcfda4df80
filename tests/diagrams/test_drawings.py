import json
import random
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.diagrams.drawing.files import MAX_NODES, draw
from mkdocs_reforge.diagrams.drawing.layout import Shape, lay_out
from mkdocs_reforge.diagrams.drawing.node_labels import node_labels, wrapped
from mkdocs_reforge.diagrams.drawing.scene import compose
from mkdocs_reforge.model.graphs import Cluster, Edge, Graph, Node
from tests.support.graphs import graph_of

DENSE = " ".join(f"n{a}>n{b}" for a in range(8) for b in range(a + 1, 8))


def texts(svg):
    return ["".join(node.itertext()) for node in without_legend(svg).findall(".//{*}text")]


def without_legend(svg):
    root = ElementTree.fromstring(svg)
    for legend in root.findall("*[@class='rf-key']"):
        root.remove(legend)
    return root


def drawn(graph, all_edges=False):
    scene = compose(graph, all_edges)
    return {f"{graph.edges[n].source}>{graph.edges[n].target}" for n in scene.edges + scene.faint}


def test_a_large_graph_loses_implied_edges_but_not_the_roots():
    graph = graph_of(DENSE)
    assert drawn(graph) == {f"n0>n{b}" for b in range(1, 8)} | {f"n{a}>n{a + 1}" for a in range(7)}
    assert drawn(graph, all_edges=True) == set(DENSE.split())
    assert len(json.loads(draw(graph, [], False).data)["edges"]) == 28


@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=25))
def test_leaving_edges_out_never_changes_what_leads_where(pairs):
    graph = graph_of(" ".join(f"n{a}>n{b}" for a, b in sorted(pairs)))
    whole, simple = (nx.DiGraph(edge.split(">") for edge in drawn(graph, every)) for every in (True, False))
    assert set(nx.transitive_closure(simple).edges) == set(nx.transitive_closure(whole).edges)


def test_system_headers_stand_apart_unless_the_root_includes_them():
    graph = graph_of(f"{DENSE} n0>MAP n3>VECTOR")
    assert [graph.nodes[place].label for place in compose(graph, False).shelf] == ["VECTOR"]


def test_a_guess_looks_different_and_hides_no_fact():
    graph = graph_of(f"{DENSE} n1>x x>y n1>y")
    graph.edges[-2].evidence = "guessed"
    assert "n1>y" in drawn(graph)
    assert draw(graph, [], False).svg.count('data-look="guessed"') == 1


def test_labels_are_as_short_as_tells_them_apart():
    assert node_labels(graph_of("src/a/x.h>src/b/x.h src/a/x.h>src/b/y.h")) == ["a/x.h", "b/x.h", "y.h"]
    assert node_labels(graph_of("ns::io::File>ns::Base ns::Base>std::any", "inheritance")) == [
        "File",
        "Base",
        "std::any",
    ]


def named(kind, *labels):
    nodes = [Node(str(place), label, f"{place}.html") for place, label in enumerate(labels)]
    return Graph("test", kind, nodes, [], "0")


def test_namesakes_keep_the_scope_that_tells_them_apart():
    graph = named("inheritance", "lib::ogg::opus::File", "lib::ogg::File", "lib::File", "lib::Tag")
    assert node_labels(graph) == ["opus::File", "ogg::File", "lib::File", "Tag"]


def test_overloads_are_told_apart_by_their_parameters():
    graph = named("call", "run", "add", "add")
    graph.nodes[1].full_name, graph.nodes[2].full_name = "add(int a)", "add(char a)"
    assert node_labels(graph) == ["run", "add(int a)", "add(char a)"]


def test_a_long_label_is_wrapped_and_not_cut():
    name = "MacroscopicSolverInterfaceServiceForCouetteFlow"
    assert wrapped(name) == ["MacroscopicSolverInterface", "ServiceForCouetteFlow"]
    assert texts(draw(named("inheritance", name), [], False).svg) == [name]


PIECES = st.sampled_from(["a", "b::", "/", "< ", " >", "Long" * 20, " (1)", "?", "2"])


@given(
    st.sampled_from(["include", "inheritance", "call", "directory", "other"]),
    st.lists(st.none() | st.lists(PIECES, max_size=6).map("".join), min_size=1, max_size=8),
)
def test_no_two_labels_are_the_same(kind, names):
    labels = node_labels(named(kind, *names))
    assert len(set(labels)) == len(names)
    assert ["".join(wrapped(label)) for label in labels] == labels


def test_a_drawing_has_its_legend_and_says_what_it_leaves_out():
    legend = ElementTree.fromstring(draw(graph_of(DENSE, whole=False), [], False).svg)[-1]
    assert ["".join(text.itertext()) for text in legend.findall(".//{*}text")] == [
        "includes",
        "Left out for clarity: 15 of 28 edges, to system headers or implied by a path.",
        "This graph may be incomplete.",
    ]


@given(st.text(max_size=25))
def test_any_label_stays_text(label):
    graph = graph_of("a>b", "other")
    graph.nodes[1].label = graph.edges[0].label = "<script>" + label
    graph.nodes[1].url = f'https://example.org/"{label}'
    svg = ElementTree.fromstring(draw(graph, [], False).svg)
    assert {node.tag.partition("}")[2] for node in svg.iter()} <= {
        "svg",
        "g",
        "a",
        "rect",
        "path",
        "text",
        "title",
        "tspan",
    }


def test_an_absent_page_is_not_linked():
    svg = ElementTree.fromstring(draw(graph_of("a>b a>c"), ["b.html"], False).svg)
    assert [link.get("href") for link in svg.findall(".//{*}a")] == ["../../c.html"]


def test_graphs_of_one_shape_are_laid_out_once():
    lay_out.cache_clear()
    assert texts(draw(graph_of("a>b"), [], False).svg) == ["a", "b"]
    assert texts(draw(graph_of("longer>names"), [], False).svg) == ["longer", "names"]
    assert lay_out.cache_info().misses == 1


@given(st.sets(st.tuples(st.integers(1, 12), st.integers(1, 12)), min_size=1, max_size=15))
def test_boxes_hold_their_labels_and_never_overlap(pairs):
    graph = graph_of(" ".join(f"{'w' * 2 * a}>{'w' * 2 * b}" for a, b in sorted(pairs)), "call")
    svg = without_legend(draw(graph, [], False).svg)
    boxes = [
        [int(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in svg.findall(".//{*}rect")
    ]
    for (x, _, width, _), node in zip(boxes, graph.nodes, strict=True):
        assert 7.2 * len(node.label) < width <= int(svg.get("width")) - x
    for (x1, y1, width1, height1), (x2, y2, width2, height2) in combinations(boxes, 2):
        assert x1 + width1 <= x2 or x2 + width2 <= x1 or y1 + height1 <= y2 or y2 + height2 <= y1


def test_a_cluster_that_names_itself_as_its_parent_is_still_drawn():
    graph = graph_of("a>b", "directory", clusters=[Cluster("c", "src"), Cluster("c", "inner", None, "c")])
    graph.nodes[0].cluster = "c"
    assert {"src", "a", "b"} <= set(texts(draw(graph, [], False).svg))


def test_a_graph_past_the_limit_becomes_a_list():
    drawing = draw(graph_of(" ".join(f"n{n}>n{n + 1}" for n in range(MAX_NODES))), [], False)
    assert json.loads(drawing.data)["svg"] is None
    assert texts(drawing.svg)[0] == "n0 → n1"


def test_a_class_that_doxygen_draws_twice_is_drawn_once():
    names = ["Leaf< T >", "Option< T >", "Option<T>", "Box< ? >", "Box< ? >"]
    nodes = [Node(f"n{n}", name, f"{name[:3]}.html") for n, name in enumerate(names)]
    edges = [Edge("n0", f"n{n}", kind="public") for n in (1, 3, 4)] + [Edge("n1", "n2", kind="template")]
    drawing = draw(Graph("g", "inheritance", nodes, edges, "n0"), [], False)
    assert texts(drawing.svg) == ["Leaf<T>", "Option<T>", "Box<?> (1)", "Box<?> (2)"]
    assert len(json.loads(drawing.data)["edges"]) == 3


def test_a_directory_with_no_page_is_not_external():
    nodes = [Node("a", "src", "dir_a.html"), Node("b", "include")]
    svg = draw(Graph("g", "directory", nodes, [Edge("a", "b")]), [], False).svg
    assert "outside" not in svg
    assert "outside" in draw(Graph("g", "include", nodes, [Edge("a", "b")]), [], False).svg


def test_frames_with_labelled_edges_between_them_are_laid_out():
    for seed in range(10):
        chance = random.Random(seed)
        boxes = tuple(((60, 20), chance.choice([None, None, *range(6)])) for _ in range(40))
        edges = tuple((*sorted(chance.sample(range(40), 2)), (44, 22)) for _ in range(60))
        layout = lay_out(Shape(False, False, boxes, edges, (((40, 12), None),) * 6))
        assert len(set(layout.centres)) == 40
