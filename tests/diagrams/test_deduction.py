import random

from hypothesis import given
from hypothesis import strategies as st

from tests.support.graphs import HEADERS, SYSTEM, include_map, labelled_edges, projects, recovered
from tests.support.reading import read, write_files


def sure_edges(graph):
    return {(edge.source, edge.target) for edge in graph.edges if edge.evidence != "guessed"}


@given(projects())
def test_what_is_deduced_or_ruled_out_is_true(includes):
    text, truth = include_map(includes)
    graph = recovered(text)
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    assert sure_edges(graph) <= truth
    assert all(places[source] >= graph.nodes[places[target]].reached_from for source, target in truth)
    assert {edge.target for edge in graph.edges} == places.keys() - {"node1"}


@given(projects(), st.integers(2, 12))
def test_a_map_that_is_cut_off_gives_no_false_edge(includes, lines):
    text, truth = include_map(includes)
    assert sure_edges(recovered("\n".join(text.splitlines()[:lines]))) <= truth


def test_cycles_seldom_give_a_false_edge():
    """To break a cycle, Graphviz may put a file above the one that first included it."""
    chance, right, given = random.Random(1), 0, 0
    for _ in range(200):
        text, truth = include_map(
            {name: chance.sample(HEADERS + SYSTEM, 3) for name in ["main.cpp", *HEADERS]}
        )
        edges = sure_edges(recovered(text))
        right, given = right + len(edges & truth), given + len(edges)
    assert right >= 0.98 * given > 500


def test_a_guess_is_marked_as_one():
    graph = recovered(include_map({"main.cpp": ["a.h"], "a.h": ["b.h"]})[0])
    assert labelled_edges(graph, "deduced") == {("main.cpp", "a.h")}
    assert labelled_edges(graph, "guessed") == {("a.h", "b.h")}


def test_the_maps_of_one_tree_fill_each_others_gaps(tmp_path):
    includes = {"main.cpp": ["a.h", "b.h"], "a.h": ["c.h", "vector"], "b.h": ["vector", "c.h"]}
    maps = {f"{name.replace('.', '_8')}__incl.map": include_map(includes, name)[0] for name in includes}
    text, truth = include_map(includes)
    (together,) = read(write_files(tmp_path, maps)).loose[0].graphs["main_8cpp__incl.map"]
    assert sure_edges(recovered(text)) < sure_edges(together) == truth


def test_a_single_file_of_classes_is_a_chain_of_bases():
    areas = [("node1", "", 155), ("node2", 'href="$classB.html"', 80), ("node3", 'href="$classC.html"', 5)]
    text = "".join(f'<area id="{name}" {link} coords="5,{top},60,{top + 27}">' for name, link, top in areas)
    graph = recovered(f'<map name="A">{text}</map>', "classA__inherit__graph.map")
    assert labelled_edges(graph, "deduced") == {("A", "B"), ("B", "C")}
