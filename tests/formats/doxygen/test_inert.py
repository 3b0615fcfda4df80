"""Whatever is put into a page, wherever, its rendering runs nothing."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from mkdocs_reforge.formats.doxygen.pages.tags import sanitise
from mkdocs_reforge.formats.doxygen.summaries import summarise
from mkdocs_reforge.reference.pages import PageContext, render_page
from mkdocs_reforge.rendering.templates import Templates
from tests.sample.generate import OUTPUT
from tests.support.inertness import active_parts
from tests.support.reading import doxygen_page

PAGES = [
    "classripple_1_1Gain.html",
    "gain_8h_source.html",
    "smoothing.html",
    "annotated.html",
    "buffer_8h.html",
]
PIECES = [
    '<img src="x" onerror="run()">',
    "&lt;img src=x onerror=run()&gt;",
    '" onclick="run()',
    " onclick=run() ",
    "&quot; onclick=&quot;run()",
    '<a href="javascript:run()">a</a>',
    '<a href=" java&#9;script:run()">a</a>',
    *('<xmp><a href="javascript&colon;run()">a</a></xmp>', '<noembed><a href="data&#58;,a">a</a></noembed>'),
    *("<xmp><</xmp>", "<xmp>></xmp>", "<!--", "-->", "<svg><style>", "<math><mtext><table>", "</a>", '"'),
    *('<a id="a href=">a"b" onclick="run()" </a>', '<a id="a id=" href=" onclick=run() ">a</a>'),
    '<a href="a( onclick=run() ">a</a>',
    '<a href="a, onclick=run() ">a</a>',
    '<a id="a) onclick=run() ">a</a>',
    *('<a id="a = onclick=run() " href="{ onclick=run() }">a</a>', '<a id="a const onclick=run() ">a</a>'),
    *('<img alt="&lt;h2&gt; onclick=run() &lt;/h2&gt;" src="x">', '<img alt="a src=" src=" onerror=run() ">'),
    '<h2 lang="a id=" id=" onclick=run() ">a</h2>',
    r'<img class="formulaInl" alt="$\text{&lt;img src=x onerror=run()&gt;}$">',
]


def rendered(name, text):
    """With all that it links to absent, so that every pass over the HTML has work."""
    page = read_page(name, text)
    around = PageContext(name, page.kind, page.title, absent=frozenset(summarise(page).targets))
    return render_page(Templates(), page, around, None).content


@cache
def cut_at_tags(name):
    """The page's frame, and its content cut before and after each tag and attribute value."""
    frame, mark, content = (OUTPUT / "html" / name).read_text("utf-8").partition('<div class="header">')
    return [frame + mark, *re.split(r'(?=[<"])|(?<=>)', content)]


@given(st.sampled_from(PAGES), st.randoms(use_true_random=True))
def test_no_piece_at_any_place_runs(name, random):
    parts = list(cut_at_tags(name))
    for piece in random.sample(PIECES, 3):
        for place in random.sample(range(1, len(parts)), random.choice([1, 10, 40])):
            parts[place] += piece
    assert active_parts(rendered(name, "".join(parts))) == []


@pytest.mark.parametrize("piece", PIECES)
def test_no_piece_runs_in_prose_a_listing_or_a_signature(piece):
    listing = f'<div class="fragment"><div class="line"><a name="l00001"></a>{piece}</div></div>'
    row = (
        f'<table class="memberdecls"><tr class="memitem:a1"><td class="memItemLeft">int {piece}</td>'
        f'<td class="memItemRight"><a class="el" href="a.html#a1">f</a>'
        f" ({piece} a, {piece}) {piece}</td></tr></table>"
    )
    for content in (piece, listing, row):
        assert active_parts(rendered("a.html", doxygen_page("A", content))) == []


def test_no_attribute_can_pass_for_a_tag_or_for_the_start_of_another():
    assert sanitise('<img alt="<h2> src=">') == '<img alt="&lt;h2&gt; src&#61;">'


def test_a_comment_between_rows_or_cells_is_passed_over():
    text = "".join(cut_at_tags(PAGES[0]))
    commented = re.sub("</t[dr]>", r"\g<0><!-- a -->", text)
    assert summarise(read_page(PAGES[0], commented)) == summarise(read_page(PAGES[0], text))
