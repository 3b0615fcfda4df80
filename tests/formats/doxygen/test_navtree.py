import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.formats.detection import kind_of
from mkdocs_reforge.formats.doxygen.navtree import MAX_DEPTH, read_navtree
from mkdocs_reforge.formats.doxygen.sidebar import read_sidebar
from mkdocs_reforge.model.navigation import NavEntry, walk
from mkdocs_reforge.model.problems import InputError

labels = st.text(st.characters(codec="utf-8", exclude_characters="&\\"), max_size=8)
rows = st.recursive(
    st.just(None),
    lambda below: st.lists(st.tuples(labels, st.just("a.html"), below), max_size=3),
    max_leaves=8,
)


def flat(rows):
    return [label for name, _, below in rows or () for label in (name, *flat(below))]


@given(
    rows.filter(bool), st.sampled_from(["", "1\n2\n3\n|\n", "/* licence */\r\n"]), st.sampled_from([None, 2])
)
def test_labels_come_back_whatever_surrounds_the_array(rows, before, indent):
    array = read_navtree(f"{before}var x =\n{json.dumps(rows, indent=indent)};\n|\nvar y = 1;")
    assert [entry.label for entry in walk(array.children)] == flat(rows)


@given(st.text(alphabet='[],"nul a\\u{}1', max_size=30))
def test_damage_is_an_input_error(text):
    with suppress(InputError):
        assert read_navtree(f"var x = [{text}").label == "x"


def test_entities_code_points_and_outside_links():
    text = r'var x = [["a &lt; \u{e9}", "p.xhtml#q", "p"], ["Home", "^https://example.org/a.xhtml", null]];'
    assert read_navtree(text).children == [
        NavEntry("a < é", "p.html#q", [], "p"),
        NavEntry("Home", "https://example.org/a.xhtml"),
    ]


@pytest.mark.parametrize(
    ("written", "label"), [(r"\u{22}", '"'), (r"\\u{41}", r"\u{41}"), (r"\u{10FFFF}", "\U0010ffff")]
)
def test_a_code_point_is_only_ever_a_character(written, label):
    assert read_navtree(f'var x = [["{written}", null, null]]').children == [NavEntry(label)]


@pytest.mark.parametrize("written", [r"\u{d800}", r"\udc00"])
def test_half_a_character_is_refused(written):
    with pytest.raises(InputError):
        read_navtree(f'var x = [["{written}", null, null]]')


def test_a_viewers_number_before_each_line_is_passed_over():
    text = '1 var x =\n2 [\n3 [ "4 a", "a.html", null ]\n4 ];'
    assert kind_of(text.encode()) == "navtree"
    assert read_navtree(text).children == [NavEntry("4 a", "a.html")]


def test_depth_is_counted_through_all_scripts():
    names = ["navtreedata.js", *(f"s{n}.js" for n in range(50))]
    texts = ["var x = " + '[["a", "a.html",' * 60 + f'"s{n}"' + "]]" * 60 for n in range(len(names))]
    found = read_sidebar(names, texts)
    assert len(list(walk(found.entries))) == MAX_DEPTH
    assert [(problem.file, problem.cause[:12]) for problem in found.problems] == [("s0.js", "nests deeper")]


def test_a_cut_array_says_so():
    with pytest.raises(InputError, match="cut off"):
        read_navtree('var x = [["a", "a.html", nu')


def test_a_script_that_includes_itself_or_is_missing_is_named():
    root = 'var NAVTREE = [["A", "a.html", "a"], ["B", "b.html", "b"]];'
    found = read_sidebar(["navtreedata.js", "a.js"], [root, 'var a = [["Again", "c.html", "a"]];'])
    assert [entry.label for entry in walk(found.entries)] == ["A", "Again", "B"]
    assert [(problem.file, problem.cause.split(",")[0]) for problem in found.problems] == [
        ("a.js", "includes itself"),
        ("b.js", "is missing"),
    ]


def test_scripts_that_each_name_the_next_twice_do_not_multiply():
    names = ["navtreedata.js", *(f"s{n}.js" for n in range(60))]
    texts = [f'var x = [["a", "a.html", "s{n}"], ["b", "b.html", "s{n}"]];' for n in range(len(names))]
    found = read_sidebar(names, texts)
    assert "too large" in found.problems[-1].cause
