"""Usual markup skips the parser or the sanitiser. The result must be what they would have given."""

import random

import pytest

from mkdocs_reforge.formats.doxygen.pages import tags
from mkdocs_reforge.formats.doxygen.pages.plain_listing import read_plain_listing
from mkdocs_reforge.formats.doxygen.pages.plain_prose import is_plain_prose
from mkdocs_reforge.formats.doxygen.pages.reader import _parse_page, read_page
from mkdocs_reforge.names.parser import split_list
from tests.sample.generate import OUTPUT

CODE = [
    *("int x;", " ", "&lt;", "&gt;", "&amp;", "&quot;", "&#39;", "&#160;", "\xa0", "é", "&amp;quot;"),
    '<span class="keyword">if</span>',
    '<span class="comment"></span>',
    '<span class="comment">see <a class="code" href="a.xhtml#b">b</a></span>',
    '<a class="code hl_class" href="../a.html" title="A &quot;b&quot;">A</a>',
]
TAGS = "p div dl dt dd table tbody tr td th ul li h3 code b em span a"
ODD_CODE = [
    *("<", ">", "> <", "&", "&copy;", "&#0;", "\r", "\0", "\n", "</span>", "</a>", "</div>", "<!--", "<br/>"),
    '<span class="comment">',
    '<a class="code" href="javascript:go()">x</a>',
    "<script>go()</script>",
]


def listing_page(lines, before=""):
    divs = "".join(
        f'<div class="line"><a id="l{n:05}" name="l{n:05}"></a><span class="lineno">{n}</span>{code}</div>\n'
        for n, code in enumerate(lines, 1)
    )
    tooltip = '<div class="ttc" id="a"><div class="ttname">Tooltip</div></div>\n'
    fragment = f'<div class="fragment">{divs}{tooltip}</div><!-- fragment -->'
    return f'<html><body><div class="contents">{before}{fragment}</div><!-- contents --></body></html>'


def parsed(name, text):
    return _parse_page(name, text, False, {})


def test_the_listings_of_the_sample_need_no_parser():
    pages = sorted((OUTPUT / "html").glob("*_source.html"))
    assert pages
    for page in pages:
        assert read_plain_listing(page.read_text(), 0)
        assert read_page(page.name, page.read_text()) == parsed(page.name, page.read_text())


def test_any_listing_reads_as_the_parser_reads_it():
    draw, plain = random.Random(1), 0
    for _ in range(600):
        pieces = CODE * 3 + [draw.choice(ODD_CODE)]
        lines = ["".join(draw.choices(pieces, k=draw.randrange(6))) for _ in range(draw.randint(1, 9))]
        text = listing_page(lines, before=" " * 1000)
        plain += bool(read_plain_listing(text, 0))
        assert read_page("a_source.html", text) == parsed("a_source.html", text), lines
    assert 200 < plain < 550


def test_an_example_with_a_description_keeps_all_its_lines():
    page = read_page("a-example.html", listing_page(["first", "second"], before="<p>About it.</p>"))
    assert all(words in page.description for words in ("About it.", "first", "second"))


def random_prose(draw, depth):
    parts = []
    for name in draw.choices([*TAGS.split(), "text", "text", "text"], k=draw.randrange(3)):
        if name == "text" or not depth:
            parts.append(draw.choice(["a b", "\n", "&amp;", "&nbsp;", "&copy;", "<br>", "</p>", "<b>"]))
        else:
            attribute = ' href="a.html#b"' if name == "a" else draw.choice(["", ' class="rf-facts"'])
            parts.append(f"<{name}{attribute}>{random_prose(draw, depth - 1)}</{name}>")
    return "".join(parts)


def test_the_sanitiser_would_not_change_plain_prose():
    draw = random.Random(1)
    plain = {html for _ in range(30_000) if is_plain_prose(html := random_prose(draw, 4))}
    assert len(plain) > 500
    assert [html for html in plain if tags._CLEANER.clean(html) != html] == []


@pytest.mark.parametrize(
    "html",
    [
        '<a href="javascript:go()">x</a>',
        '<p onclick="go()">x</p>',
        '<p class="a" onclick="go()">x</p>',
        "<p><script>go()</script></p>",
        "<p>x</p></div>",
        "<div>x",
    ],
)
def test_anything_else_is_sanitised(html):
    assert not is_plain_prose(html)
    assert tags.sanitise(html) != html


def test_a_list_of_parameters_splits_the_same_with_and_without_its_shortcut():
    draw = random.Random(1)
    pieces = ["int", " ", "a", ",", "*", "&amp;", " = ", '<a href="a.html#b">B</a>', "operator", "-", "::"]
    for _ in range(2000):
        items = "".join(draw.choices(pieces, k=draw.randrange(9)))
        found, rest = split_list(f"({items}) const", html=True)
        with_brackets = split_list(f"(int b[2], {items}) const", html=True)
        assert with_brackets == (("int b[2]", *found), rest)
