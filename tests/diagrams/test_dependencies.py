import networkx as nx
from hypothesis import given

from mkdocs_reforge.diagrams.dependencies import MAX_DIRECTORIES, analyse, project_files
from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.includes import project_includes
from mkdocs_reforge.model.navigation import Link
from tests.support.graphs import graph_of, labelled_edges, projects


def dependencies(includes):
    names = {
        name: name for name in {*includes, *(t for found in includes.values() for t in found)} if "." in name
    }
    links = {name: [Link(target, names.get(target)) for target in found] for name, found in includes.items()}
    return analyse(project_files(names, project_includes(GraphHints(includes=links), names, {}, [])), {})


@given(projects(cycles=True))
def test_counts_and_cycles_agree_with_a_plain_search(includes):
    found = dependencies(includes)
    graph = nx.DiGraph((name, target) for name in includes for target in includes[name] if "." in target)
    assert {file.path: (file.dependents, file.pulled_in) for file in found.files} == {
        name: (len(nx.ancestors(graph, name)), len(nx.descendants(graph, name))) for name in graph
    }
    in_cycles = {found.files[place].path for cycle in found.cycles for place in cycle.files}
    assert in_cycles == {name for cycle in nx.simple_cycles(graph) for name in cycle}
    for cycle in found.cycles:
        assert cycle.chain[0] == cycle.chain[-1]
        assert nx.is_path(graph, [found.files[place].path for place in cycle.chain])


def test_guesses_do_not_count():
    graph = graph_of("a>b b>c")
    graph.edges[1].evidence = "guessed"
    paths = {f"{name}.html": name for name in "abc"}
    files = project_files(paths, project_includes(GraphHints(), paths, {}, [graph]))
    assert [(file.path, file.includes) for file in files] == [("a", [1]), ("b", [])]


def test_small_directories_fold_into_their_parents():
    graph = dependencies({f"src/part{number}/a.c": ["include/api.h"] for number in range(100)}).directories
    assert len(graph.nodes) <= MAX_DIRECTORIES
    assert ("src", "include") in labelled_edges(graph)
    assert sum(int(edge.label) for edge in graph.edges) == 100
