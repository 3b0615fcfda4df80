from hypothesis import given

from mkdocs_reforge.analysis.graphs.changes import compare
from tests.support.graphs import graph_of, include_map, projects, recovered


def changes(old, new):
    graph = compare(old, new).graph
    labels = {node.id: node.label for node in graph.nodes}
    return {(edge.change, labels[edge.source], labels[edge.target]) for edge in graph.edges if edge.change}


def test_whole_graphs_give_every_change():
    old, new = graph_of("a>b a>c b>c"), graph_of("a>b a>c c>d")
    assert changes(old, new) == {("removed", "b", "c"), ("added", "c", "d")}
    assert {node.label: node.change for node in compare(old, new).graph.nodes if node.change} == {
        "d": "added"
    }


def test_an_edge_that_is_cut_off_or_unknown_is_no_change():
    cut = graph_of("a>b")
    cut.nodes[1].truncated = True
    assert changes(graph_of("a>b b>c"), cut) == set()
    assert changes(graph_of("a>b a>c b>c"), graph_of("a>b a>c", whole=False)) == set()


def test_two_bare_maps_prove_a_dropped_include():
    includes = {"main.cpp": ["a.h", "z.h"], "a.h": ["b.h", "c.h", "map"], "b.h": ["vector"], "c.h": ["b.h"]}
    old, new = (recovered(include_map(state)[0]) for state in (includes, includes | {"a.h": ["c.h", "map"]}))
    assert changes(old, new) == {("removed", "a.h", "b.h")}


@given(projects(), projects())
def test_what_bare_maps_prove_is_true(before, after):
    for change, source, target in changes(*(recovered(include_map(state)[0]) for state in (before, after))):
        assert (target in before[source], target in after[source]) == (change == "removed", change == "added")
