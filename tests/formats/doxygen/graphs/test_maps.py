import html
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.formats.doxygen.graphs.maps import read_loose_maps, read_maps
from mkdocs_reforge.model.problems import InputError
from tests.support.graphs import recovered

MAP = """<map id="src/a.cpp" name="src/a.cpp">
<area shape="rect" id="node1" title=" " alt="" coords="5,5,90,32"/>
<area shape="rect" id="node2" href="$_my_task_8h.html" title="Runs &lt;it&gt;." alt="" coords="5,80,90,107"/>
<area shape="rect" id="node3" href="$a00038.html" title="Has no name." alt="" coords="105,80,190,107"/>
<area shape="rect" id="node4" title=" " alt="" coords="5,155,60,181"/>
</map>
"""


def test_labels_come_from_links_and_are_never_invented():
    assert [node.label for node in recovered(MAP).nodes] == ["src/a.cpp", "MyTask.h", None, None]


@pytest.mark.parametrize(
    "text",
    [
        "1\n2\n3\n|\n" + MAP + "|",
        "".join(f"{number}\t{line}\r\n" for number, line in enumerate(MAP.splitlines(), 1)),
        MAP.replace("\n", ""),
        MAP.replace(" ", "\N{NO-BREAK SPACE}"),
        MAP.replace('" ', '"\n    '),
        re.sub(r"</?\w+| \w+=", lambda found: found[0].upper(), MAP),
        MAP.replace('"', "'"),
    ],
)
def test_a_pasted_map_reads_as_a_clean_one(text):
    assert read_maps(text) == read_maps(MAP)


words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)


@given(st.lists(st.tuples(words, st.integers(0, 9999), st.integers(0, 9999)), min_size=1, max_size=5))
def test_any_boxes_come_back(boxes):
    areas = (f'<area alt="{html.escape(label)}" coords="{x},{y},{x + 9},{y + 9}">' for label, x, y in boxes)
    (found,) = read_maps(f'<map name="a">{"".join(areas)}</map>')
    assert [(box.label, box.left, box.top) for box in found.boxes] == boxes


def test_a_server_side_map_of_a_graph_with_no_links():
    assert [found.boxes for found in read_maps("base referer\n")] == [[]]


def test_the_server_side_map_of_doxygen_1_4():
    (found,) = read_maps("base referer\nrect $classA.html 7,44 65,17\n")
    assert [(box.label, box.url, box.top, box.bottom) for box in found.boxes] == [
        ("A", "classA.html", 17, 44)
    ]


@pytest.mark.parametrize(
    "href", ["$javascript:alert(1)", " JavaScript:x", "data:text/html,x", "other.tag$a.html"]
)
def test_links_that_run_code_or_lead_nowhere_are_dropped(href):
    assert read_maps(MAP.replace("$a00038.html", href))[0].boxes[2].url is None


@pytest.mark.parametrize(
    ("text", "name", "kind", "presumed"),
    [
        (MAP, "pasted.txt", "include", False),
        (MAP, "a_8h__dep__incl.map", "included-by", False),
        (
            MAP.replace("a.cpp", "a.h").replace('id="node4"', 'id="node4" href="$b_8cpp.html"'),
            "x",
            "included-by",
            False,
        ),
        (
            MAP.replace("a.cpp", "a.h").replace('id="node4"', 'id="node4" href="$b_8h.html"'),
            "x",
            "include",
            True,
        ),
        (MAP.replace(".html", ".html#a1"), "x", "call", False),
    ],
)
def test_the_kind_is_told_by_name_or_content(text, name, kind, presumed):
    (outline,) = read_loose_maps(text, name)
    assert (outline.kind, outline.presumed) == (kind, presumed)


@given(st.lists(st.sampled_from(re.split(r'(?=[<"])', MAP) + MAP.splitlines()), max_size=30))
def test_any_jumble_of_a_map_is_a_sound_graph_or_refused(parts):
    with suppress(InputError):
        graph = recovered("".join(parts))
        ids = [node.id for node in graph.nodes]
        assert len(set(ids)) == len(ids)
        assert {end for edge in graph.edges for end in (edge.source, edge.target)} <= set(ids)
