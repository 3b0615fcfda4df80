import difflib

from hypothesis import assume, given
from hypothesis import strategies as st

from mkdocs_reforge.diagrams.comparing import compare
from mkdocs_reforge.diagrams.loose import read_states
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


@given(projects(), projects(), st.sampled_from(["main.cpp", "a.h", "c.h"]), st.sampled_from([0, 3, 99]))
def test_what_a_diff_of_maps_proves_is_true(before, other, edited, context):
    after = before | {edited: other[edited]}
    old, new = (include_map(state)[0].splitlines() for state in (before, after))
    assume(old != new)
    diff = "\n".join(difflib.unified_diff(old, new, "a/m__incl.map", "b/m__incl.map", n=context, lineterm=""))
    for change, source, target in changes(*read_states(diff)):
        source = source if source in before else "main.cpp"
        assert (target in before[source], target in after[source]) == (change == "removed", change == "added")
