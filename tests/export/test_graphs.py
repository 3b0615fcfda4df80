from mkdocs_reforge.export.json import graph_record
from tests.support.reading import diagrams_of


def test_the_record_of_an_included_by_graph(sample):
    graph = next(graph for graph in diagrams_of(sample.html).graphs if graph.name == "gain_8h__dep__incl")
    record = graph_record(graph, "api")
    ids = {node["url"]: node["id"] for node in record["nodes"]}
    assert (record["kind"], record["root"]) == ("included-by", ids["api/gain_8h.html"])
    edge = {
        "from": ids["api/ripple_8h.html"],
        "to": "node1",
        "evidence": "exact",
        "kind": "plain",
        "label": None,
    }
    assert edge in record["edges"]
