import difflib
import shutil
from collections import Counter
from itertools import combinations

import pytest

from mkdocs_reforge.diagrams.drawing import files as publishing
from mkdocs_reforge.diagrams.loose import plan_loose_graph
from mkdocs_reforge.engine.context import open_build
from mkdocs_reforge.engine.plan import FileOutput, Plan
from mkdocs_reforge.engine.writer import Publisher
from mkdocs_reforge.model.settings import Settings
from tests.support.graphs import graph_of, include_map, labelled_edges
from tests.support.reading import read, write_files

OLD = {"main.cpp": ["a.h", "z.h"], "a.h": ["b.h", "c.h", "map"], "b.h": ["vector"], "c.h": ["b.h"]}
NEW = OLD | {"a.h": ["c.h", "map"]}


def words(site, url):
    return " ".join(site.soup(url).select_one("article").get_text().split())


def diff_of(old, new):
    sides = (include_map(state)[0].splitlines() for state in (old, new))
    return "\n".join(difflib.unified_diff(*sides, "a/m__incl.map", "b/m__incl.map", n=99, lineterm=""))


@pytest.fixture(scope="module")
def loose_site(build_site, tmp_path_factory):
    files = {
        "map.txt": include_map(OLD)[0],
        "diff.txt": " ".join(diff_of(OLD, NEW).split()),
        "hostile.dot": 'digraph { a [label="</text><script>x()</script>{{ 7 * 7 }}",'
        ' image="secret.png"]; a -> b }',
    }
    return build_site([write_files(tmp_path_factory.mktemp("loose"), files)])


def test_a_maps_page_says_what_is_sure(loose_site):
    assert "7 nodes, 4 of them linked." in words(loose_site, "api/map.html")
    assert "deduced (solid)" in words(loose_site, "api/map.html")
    assert "<a " not in loose_site.text("api/reforge/diagrams/map-1.svg")


def test_a_diffs_page_states_the_change_and_draws_both_sides(loose_site):
    page = loose_site.soup("api/diff.html")
    assert [item.get_text() for item in page.select(".rf-changes li")] == [
        "removed a.h no longer includes b.h."
    ]
    assert [caption.get_text() for caption in page.select("figcaption")] == ["Changes", "Before", "After"]


def test_a_label_stays_text(loose_site):
    assert "</text><script>x()</script>{{ 7 * 7 }}" in words(loose_site, "api/hostile.html")
    drawing = loose_site.text("api/reforge/diagrams/hostile-1.svg")
    assert "<script" not in drawing
    assert "secret" not in drawing


def test_the_dependencies_page(sample_site):
    page = sample_site.soup("api/reforge/dependencies.html")
    assert page.select_one(".rf-cycles li").get_text().split() == [
        "pipeline.h",
        "→",
        "stage.h",
        "→",
        "pipeline.h",
    ]
    assert page.select_one(".rf-ranking td a").get_text() == "config.h"
    assert "include cycle" in words(sample_site, "api/stage_8h.html")


def test_a_damaged_svg_is_reported_and_its_map_takes_over(sample, tmp_path):
    html = shutil.copytree(sample.html, tmp_path / "html")
    damaged = html / "gain_8h__incl.svg"
    damaged.write_text(damaged.read_text()[:1500])
    projects = read(sample.html), read(html)
    whole, recovered = (
        next(g for g in p.analysis.diagrams[p.inputs[0]].graphs if g.name == "gain_8h__incl")
        for p in projects
    )
    assert [(problem.file, problem.cause[:12]) for problem in projects[1].problems] == [
        (str(damaged), "is cut short")
    ]
    assert labelled_edges(recovered) == labelled_edges(whole)


def test_a_layout_that_takes_too_long_becomes_a_list(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "LAYOUT_TIME_LIMIT", 0.5)
    graph = graph_of(" ".join(f"n{a}>n{b}" for a, b in combinations(range(60), 2)), "other")
    with open_build(Settings(sources=(), project_dir=tmp_path, cache_dir=tmp_path / "cache")) as build:
        files = [
            output for output in plan_loose_graph(build, [graph], "g.html") if isinstance(output, FileOutput)
        ]
        Publisher(build, Plan(), str(tmp_path), None).publish(files)
    assert "listed instead" in build.problems[0].cause
    assert "n58 → n59" in (tmp_path / "reforge/diagrams/g-1.svg").read_text(encoding="utf-8")
    assert '"svg":null' in (tmp_path / "reforge/diagrams/g-1.js").read_text()


@pytest.mark.corpus
def test_a_pasted_map(corpus):
    ((_, (graph,)),) = read(corpus("include-map.txt")).analysis.graphs()
    assert (len(graph.nodes), sum(bool(node.url) for node in graph.nodes)) == (101, 48)
    assert Counter(edge.evidence for edge in graph.edges)["deduced"] >= 65


@pytest.mark.corpus
def test_a_pasted_diff(corpus, build_site):
    site = build_site([corpus("include-map-diff.txt")])
    changes = [item.get_text() for item in site.soup("api/index.html").select(".rf-changes li")]
    assert changes == ["removed BaseIterator.hpp no longer includes Assert.hpp."]
    assert "45 nodes before and 45 after, with the same 21 linked files" in words(site, "api/index.html")
