"""What authors wrote: all of it stays, and none of it runs."""

import pytest
from bs4 import BeautifulSoup

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from mkdocs_reforge.formats.doxygen.summaries import summarise
from mkdocs_reforge.formats.doxygen.text import passages
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.reference.pages import PageContext, render_page
from mkdocs_reforge.rendering.templates import Templates
from tests.support.reading import doxygen_page


def rendered(content, head="", absent=(), foreign=False):
    page = read_page("p.html", doxygen_page("Title", content).replace("<head>", f"<head>{head}"), foreign)
    around = PageContext("p.html", page.kind, page.title, absent=frozenset(absent))
    return BeautifulSoup(render_page(Templates(), page, around, None).content, "html.parser")


ACTIVE = [
    "<script>run()</script>",
    '<img src="x.png" onerror="run()">',
    '<a href="javascript:run()">x</a>',
    '<a class="el" href=" Java&#9;Script:run()">x</a>',
    '<a href="data:text/html,run()">x</a>',
    '<svg onload="run()"><script>run()</script></svg>',
    '<iframe src="javascript:run()"></iframe>',
    '<a title="&quot;><img src=x onerror=run()>" href="a.html&quot; onclick=&quot;run()">x</a>',
    '<span class="keyword" onclick="run()" style="position:fixed">x</span>',
    "<xmp></xmp><xmp><img src=x onerror=run()></xmp>",
    '<!-- --!><img src=x onerror="run()"> -->',
    '<math><mtext><table><mglyph><style><img src=x onerror="run()">',
    '<a id="__config"></a><form action="a.html"><button formaction="javascript:run()">',
]
PLACES = [
    "{}",
    '<div class="fragment"><div class="line"><a id="l00001"></a>{}</div></div>',
    '<table class="directory"><tr id="row_0_"><td class="entry"><b>a</b>{0}</td><td'
    ' class="desc">{0}</td></tr></table>',
    '<table class="memberdecls"><tr><td class="memItemLeft"><a id="a1"></a>{0}</td><td'
    ' class="memItemRight"><b>f</b> ({0})</td></tr></table>',
    '<a id="a1"></a><div class="memitem"><div class="memproto"><table><tr><td class="memname">{0}'
    " f</td></tr></table></div>"
    '<div class="memdoc">{0}<p class="reference">References {0}</p></div></div>',
]


@pytest.mark.parametrize("place", PLACES)
def test_nothing_active_comes_through(place):
    for markup in ACTIVE:
        for node in rendered(place.format(markup)).find_all():
            assert node.name not in ("script", "iframe", "svg", "style", "form", "object"), markup
            assert not [key for key in node.attrs if key.startswith("on")], markup
            assert "run()" not in node.get("href", "").partition(":")[2], markup
            assert "fixed" not in node.get("style", "")
            assert node.get("id") != "__config"


def test_template_syntax_is_text():
    assert "{{ 6 * 7 }} {% raw %}" in rendered("<p>{{ 6 * 7 }} {% raw %}</p>").text


def test_an_unknown_block_keeps_its_text():
    assert "Kept words" in rendered('<new-thing class="since-2030"><p>Kept words</p></new-thing>').text


@pytest.mark.parametrize("damage", ["</div>", '<iframe src="a.svg"/>', '<script src="a.js"/>'])
def test_broken_markup_does_not_swallow_the_rest(damage):
    assert rendered(f"<p>Before</p>{damage}<p>After</p>").find("p", string="After")


def test_a_formula_picture_becomes_mathml_if_it_converts():
    page = rendered(
        '<img class="formulaInl" alt="$x^2$" src="form_0.png"><img class="formulaDsp"'
        ' alt="\\[\\unheard\\]" src="form_1.png">'
    )
    assert page.select_one("math msup").text == "x2"
    assert [picture["src"] for picture in page.select("img")] == ["form_1.png"]


def test_a_backslash_at_the_end_of_a_formulas_line_is_a_space():
    page = rendered('<img class="formulaInl" alt="$x\\\ny$" src="form_0.png">')
    assert [letter.text for letter in page.select("math mi")] == ["x", "y"]


def test_mathjax_text_becomes_mathml_but_not_in_code():
    content = (
        r"<p>\(a &lt; b\) <code>\(c\)</code></p><p>\begin{eqnarray*} x &amp;=&amp; y \end{eqnarray*}</p>"
    )
    page = rendered(content, head='<script src="MathJax.js"></script>')
    assert [math.get("display") for math in page.select("math")] == [None, "block"]
    assert page.code.text == r"\(c\)"
    assert not rendered(content).select("math")


def test_headings_start_at_the_second_level_and_keep_their_anchors():
    page = rendered('<h1><a class="anchor" id="one"></a>One</h1><h3><a name="two">Two</a></h3>')
    assert [(heading.name, heading["id"]) for heading in page.select(".rf-prose [id]")] == [
        ("h2", "one"),
        ("h3", "two"),
    ]


def test_a_link_to_an_absent_page_is_text_and_another_projects_stays():
    page = rendered(
        '<a href="gone.xhtml#a">Gone</a> <a href="../other/b.xhtml">Other</a>', absent=["gone.html"]
    )
    assert [link["href"] for link in page.select("a[href]")] == ["../other/b.xhtml"]
    assert "Gone" in page.text


def test_code_that_shows_a_link_refers_to_no_file():
    page = read_page(
        "p.html", doxygen_page("T", '<pre>&lt;a href="secret.txt"&gt;</pre><img src="shown.png">')
    )
    assert summarise(page).targets == ["shown.png"]


def test_another_tools_page_keeps_all_of_its_text():
    assert "By the team" in rendered("<address>By the team</address>", foreign=True).text


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), ("\0\1\2", "is binary")])
def test_an_unusable_page_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_page("p.html", text)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a_8h.html", '<div class="textblock"><code>#include &lt;vector&gt;</code><br/></div>'),
        ("a_8h.html", '<p><a href="a_8h_source.html">Go to the source code of this file.</a></p>'),
        ("dir_000001_000002.html", '<table class="dirtab"><tr><th>File in src</th></tr></table>'),
    ],
)
def test_doxygens_own_lists_are_not_taken_for_prose(name, content):
    page = read_page(name, doxygen_page("Title", content))
    assert page.kind == "index" or not summarise(page).has_prose


@pytest.mark.parametrize("caption", ["<b>Value:</b>", "<b>Wert:</b>", "<p><b>Initial value:</b></p>"])
def test_a_macros_code_is_shown_but_is_neither_its_brief_nor_searched_as_prose(caption):
    code = '<div class="fragment"><div class="line">{}</div></div>'
    block = (
        '<a id="a1"></a><div class="memitem"><div class="memproto">#define STEP</div><div class="memdoc">'
        f"{caption}{code.format('hidden()')}<p>Steps. <b>Example:</b></p>{code.format('STEP;')}</div></div>"
    )
    page = read_page("p.html", doxygen_page("Title", block))
    assert [passage.text for passage in passages(page)] == ["Steps. Example: STEP;"]
    assert [symbol.brief for symbol in summarise(page).members] == ["Steps."]
    assert "hidden()" in rendered(block).text
