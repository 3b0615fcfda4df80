"""Against real Doxygen runs on the sample library, whose DOT files are the answers."""

import shutil

import pytest

from tests.benchmarks.graph_accuracy import measure
from tests.sample.generate import run_doxygen
from tests.support.graphs import labelled_edges
from tests.support.reading import diagrams_of, write_files
from tests.support.tools import needs, other_doxygen

#: The least precision and recall for each input and kind.
TARGETS = {
    "DOT": (1, 1),
    "SVG": (1, 1),
    "include and included-by": (0.999, 0.999),
    "inheritance": (0.99, 0.95),
    "call and caller": (0.99, 0.95),
    "collaboration": (0.98, 0.7),
    "directory": (0.99, 0.95),
    "class graphs: edge kinds": (0.98, 0.9),
    "class graphs: edge labels": (0.98, 0.7),
    "class graphs: node labels": (0.98, 0.9),
    "all include maps, no pages": (0.99, 0.8),
    "one bare map, deduced edges": (0.98, 0.15),
    "one bare map, with guesses": (0.95, 0.35),
}


@pytest.mark.parametrize(
    ("version", "options"),
    [
        ("1.9.1", {"DOT_IMAGE_FORMAT": "png", "DOT_GRAPH_MAX_NODES": 9, "OUTPUT_LANGUAGE": "German"}),
        ("1.18.0", {"CREATE_SUBDIRS": "YES", "UML_LOOK": "YES", "SHORT_NAMES": "YES"}),
    ],
)
def test_the_targets_are_met(tmp_path, version, options):
    needs("dot")
    run_doxygen(tmp_path, program=other_doxygen(version), DOT_CLEANUP="NO", **options)
    scores = {row: score for row, score in measure([tmp_path]).items() if row[1] != "group"}
    assert {"call and caller", "collaboration", "directory"} <= {family for _, family in scores}
    for (row, family), score in scores.items():
        precision, recall = TARGETS[family or row]
        assert score.precision >= precision, (row, family)
        assert score.recall >= recall, (row, family)


@pytest.fixture(scope="module")
def without_dot(tmp_path_factory):
    needs("doxygen")
    return diagrams_of(run_doxygen(tmp_path_factory.mktemp("html"), HAVE_DOT="NO"))


def test_a_class_diagram_drawn_without_dot(without_dot):
    (diagram,) = without_dot.shown["classripple_1_1Filter.html"][""]
    assert diagram.original == "classripple_1_1Filter.png"
    assert labelled_edges(without_dot.drawn[diagram.key], "exact") == {
        ("ripple::Stage", "ripple::detail::NonCopyable"),
        ("ripple::Filter", "ripple::Stage"),
        ("ripple::Filter", "ripple::detail::SampleCounter"),
        ("ripple::LowPassFilter", "ripple::Filter"),
        ("ripple::MovingAverageFilter", "ripple::Filter"),
    }


def test_a_file_with_no_diagram_gets_its_neighbours(without_dot):
    diagram = without_dot.shown["gain_8h.html"][""][0]
    edges = labelled_edges(without_dot.drawn[diagram.key])
    assert {target for source, target in edges if source.endswith("/gain.h")} == {
        "ripple/core/config.h",
        "ripple/core/stage.h",
    }
    assert "include/ripple/ripple.h" in {source for source, _ in edges}


TEMPLATES = """
struct Item { int value; };
template <class T> struct Box { T *first; };
struct Holder : Item { Box<int> small; Box<unsigned long long> large; Item *peer; };
inline int count(int n) { return n ? count(n - 1) : 0; }
"""


def test_a_member_is_found_through_an_undocumented_alias(tmp_path):
    needs("doxygen", "dot")
    header = """/** A namespace. */ namespace n {
    /** An item. */ struct Item { int value; };
    using Alias = Item;
    /** A user. */ struct User { Alias own; };
    }"""
    source = write_files(tmp_path / "src", {"a.h": header})
    options = {"INPUT": ".", "DOT_IMAGE_FORMAT": "png", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    graphs = diagrams_of(run_doxygen(tmp_path / "html", source=source, EXTRACT_ALL="NO", **options)).graphs
    assert [edge.label for graph in graphs if graph.kind == "collaboration" for edge in graph.edges] == [
        "own"
    ]


def test_maps_give_instances_members_and_a_call_to_itself(tmp_path):
    needs("doxygen", "dot")
    source = write_files(tmp_path / "src", {"a.h": TEMPLATES})
    options = {"INPUT": ".", "DOT_IMAGE_FORMAT": "png", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    options |= {"REFERENCES_RELATION": "NO", "REFERENCED_BY_RELATION": "NO"}
    graphs = diagrams_of(run_doxygen(tmp_path / "html", source=source, **options)).graphs
    holder = next(graph for graph in graphs if graph.name == "structHolder__coll__graph")
    labels = {node.id: node.label for node in holder.nodes}
    assert {(labels[edge.target], edge.kind, edge.label) for edge in holder.edges} == {
        ("Item", "inherits", ""),
        ("Item", "uses", "peer"),
        ("Box< int >", "uses", "small"),
        ("Box< unsigned long long >", "uses", "large"),
    }
    assert [labelled_edges(graph) for graph in graphs if graph.kind == "call"] == [{("count", "count")}]


INSTANCES = """
/** A namespace. */ namespace n {
/** A base. */ struct Base {};
/** A leaf. */ struct Leaf {};
/** A pool. */ template <int N> struct Pool : Base {};
/** A box. */ template <class T> struct Box { T *first; };
template <class T>
using Boxed = Box<T>;
/** A parent. */ struct Parent { Parent *up; Base base; struct { int bit; } flags; };
/** A holder. */ struct Holder : Parent { Pool<1> one; Pool<2> two; Pool<3> three;
  Box<Leaf> leaves; Boxed<int> numbers; };
}"""


def test_polygons_and_pages_give_every_name_in_a_collaboration_graph(tmp_path):
    needs("dot")
    source = write_files(tmp_path / "src", {"a.h": INSTANCES})
    options = {"INPUT": ".", "DOT_IMAGE_FORMAT": "png", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    html = run_doxygen(
        tmp_path / "html", source=source, program=other_doxygen("1.18.0"), EXTRACT_ALL="NO", **options
    )
    holder = next(graph for graph in diagrams_of(html).graphs if graph.name.endswith("Holder__coll__graph"))
    labels = {node.id: node.label.replace("n::", "") for node in holder.nodes}
    assert {(labels[e.source], labels[e.target], e.label or e.kind) for e in holder.edges} == {
        ("Holder", "Parent", "inherits"),
        ("Parent", "Parent", "up"),
        ("Parent", "Base", "base"),
        ("Holder", "Pool< 1 >", "one"),
        ("Holder", "Pool< 2 >", "two"),
        ("Holder", "Pool< 3 >", "three"),
        *((f"Pool< {n} >", "Base", "inherits") for n in (1, 2, 3)),
        ("Holder", "Box< Leaf >", "leaves"),
        ("Box< Leaf >", "Leaf", "first"),
        ("Holder", "Box<int>", "numbers"),
    }
    assert not holder.has_unknowns


@pytest.mark.corpus
def test_a_published_trees_maps_give_the_edges_of_its_svg(corpus, tmp_path):
    html = corpus("libtag1-doc")
    shutil.copytree(
        html, tmp_path / "html", ignore=shutil.ignore_patterns("*.svg"), ignore_dangling_symlinks=True
    )
    drawn, recovered = (
        {
            (graph.name, edge.source, edge.target)
            for graph in graphs
            if "dir" not in graph.kind
            for edge in graph.edges
        }
        for graphs in (diagrams_of(folder).graphs for folder in (html, tmp_path / "html"))
    )
    assert len(drawn & recovered) >= 0.99 * max(len(drawn), len(recovered)) > 3000
