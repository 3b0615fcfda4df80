"""Navtree arrays and maps: two files, two folders, or one unified diff."""

import difflib
import re
from itertools import pairwise

import pytest

from tests.support.changes import changes
from tests.support.graphs import include_map
from tests.support.reading import write_files

INCLUDES = {"main.cpp": ["a.h", "z.h"], "a.h": ["b.h", "c.h", "map"], "b.h": ["vector"], "c.h": ["b.h"]}


def array(*members, page="classns_1_1Task", salt=0):
    rows = [f'    [ "{name}", "{page}.html#a{number + salt:032x}", null ]' for name, number in members]
    return f"var {page} =\n[\n" + ",\n".join(rows) + "\n];"


def patch(folder, old, new, context=3, flat=False):
    lines = [
        line
        for name in old | new
        for line in difflib.unified_diff(
            *(side.get(name, "").splitlines() for side in (old, new)),
            f"a/{name}",
            f"b/{name}",
            n=context,
            lineterm="",
        )
    ]
    text = " ".join(" ".join(lines).split()) if flat else "\n".join(lines)
    return write_files(folder, {"patch.txt": text}) / "patch.txt"


@pytest.mark.corpus
def test_a_pasted_diff(corpus):
    assert changes(corpus("include-map-diff.txt")) == {"removed BaseIterator.hpp > Assert.hpp"}


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("context", [0, 3, 99])
def test_a_diff_of_arrays(tmp_path, context, flat):
    kept = [(f"kept{number}", number) for number in range(10, 20)]
    old = {
        "classns_1_1Task.js": array(*kept, ("run", 1), ("run", 2), ("stop", 3), ("rehashed", 4)),
        "navtreedata.js": 'var NAVTREE =\n[\n  [ "Modules", "modules.html", "modules" ]\n];',
    }
    new = {
        "classns_1_1Task.js": array(*kept, ("rehashed", 5), ("run", 2), ("operator-", 6)),
        "navtreedata.js": 'var NAVTREE =\n[\n  [ "Topics", "topics.html", "topics" ]\n];',
    }
    assert changes(patch(tmp_path, old, new, context, flat)) == {
        "removed ns::Task::run!",
        "removed ns::Task::stop!",
        "added ns::Task::operator-",
    }


@pytest.mark.parametrize("flat", [False, True])
def test_a_diff_of_maps_arrays_and_other_files(tmp_path, flat):
    old = {"m__incl.map": include_map(INCLUDES)[0], "t.js": array(("run", 1)), "a.html": "<p>Monday</p>"}
    new = {
        "m__incl.map": include_map(INCLUDES | {"a.h": ["c.h", "map"]})[0],
        "t.js": array(("run", 1), ("stop", 2)),
        "a.html": "<p>Friday</p>",
    }
    assert changes(patch(tmp_path, old, new, 99, flat)) == {"removed a.h > b.h", "added ns::Task::stop"}


def test_files_under_other_names_are_no_change(tmp_path):
    text = include_map(INCLUDES)[0]
    old = {"main_8cpp__incl.map": text, "classns_1_1Task.js": array(("run", 1), ("Task", 2))}
    new = {
        "a00001.map": re.sub(r"(\w)_8h\.", lambda found: f"a{ord(found[1]):05}.", text),
        "a00002.js": array(("run", 1), ("Task", 2), page="a00002", salt=7),
    }
    assert changes(patch(tmp_path, old, new)) == set()
    assert changes(write_files(tmp_path / "old", old), write_files(tmp_path / "new", new)) == set()


def test_a_map_and_its_picture_do_not_differ(sample):
    files = [sample.html / f"pipeline_8cpp__incl.{suffix}" for suffix in ("map", "svg")]
    assert changes(*files) == changes(*reversed(files)) == set()


def test_a_loose_file_against_a_tree(sample, tmp_path):
    text = (sample.html / "classripple_1_1Gain.js").read_text()
    write_files(tmp_path, {"pasted.txt": re.sub(r".*fromDecibels.*\n", "", text)})
    assert changes(tmp_path / "pasted.txt", sample.html) == {"added ripple::Gain::fromDecibels"}
    assert changes(sample.html, sample.html / "pipeline_8cpp__incl.map") == set()


def test_graphs_cut_to_one_size_are_no_change(tmp_path):
    def maps(limit):
        chains = {
            f"m{size}.cpp": [f"m{size}.cpp", *(f"h{size}x{n}.h" for n in range(size))] for size in (5, 6, 7)
        }
        includes = {root: {a: [b] for a, b in pairwise(chain[:limit])} for root, chain in chains.items()}
        return {f"{root}__incl.map": include_map(found, root)[0] for root, found in includes.items()}

    assert changes(patch(tmp_path, maps(99), maps(4), 99)) == set()


def test_a_diff_of_arrays_has_a_page(tmp_path, build_site):
    name = "<b>{{ 7 * 7 }}"
    site = build_site([patch(tmp_path, {"t.js": array(("run", 1), (name, 2))}, {"t.js": array(("run", 1))})])
    [item] = site.soup("api/index.html").select(".rf-account > li")
    assert item.get_text() == f"removed ns::Task::{name} (member) It is no longer listed."
    assert not item.select("a, b")
