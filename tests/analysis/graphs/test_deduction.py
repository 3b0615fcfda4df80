from hypothesis import given
from hypothesis import strategies as st

from tests.support.graphs import include_map, labelled_edges, projects, recovered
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


@given(projects(cycles=True))
def test_cycles_give_no_false_edge(includes):
    text, truth = include_map(includes)
    assert sure_edges(recovered(text)) <= truth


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
