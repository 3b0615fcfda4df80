import re
from html import escape

import markdown
import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mkdocs_reforge.export.block_markdown import markdown_page
from mkdocs_reforge.export.inline_markdown import ExportPaths
from mkdocs_reforge.model.documents import Document
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import dead_links, run_module, run_program
from tests.support.tools import REPOSITORY

PLACES = ExportPaths(
    {"a.html": "a.md", "b.html": "b.md", "old.xhtml": "b.md", "c.html": "c.md"}, frozenset({"c.html"})
)
READERS = (
    lambda text: markdown.markdown(text, extensions=["extra"]),
    MarkdownIt("commonmark").enable("table").render,
)
PIECES = [
    *'\\`*_[](){}<>#+-=!|&:~."',
    " ",
    "a",
    "1. ",
    "<b>",
    "&lt;",
    "](x)",
    "{: onclick=x }",
    "a::b::c",
    "```",
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)


def converted(html):
    return markdown_page(Document("T", f"<h1>T</h1>{html}"), "a.html", PLACES).removeprefix("# T\n\n").strip()


@pytest.fixture(scope="module")
def exported(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    run_module(folder, "mkdocs_reforge", "export", "markdown", sample.html, sample.coverage, "-o", "docs")
    return folder


def test_zensical_builds_it_with_every_link_working(exported):
    manual = (REPOSITORY / "docs/publishing.md").read_text(encoding="utf-8")
    (exported / "zensical.toml").write_text(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[-1])
    run_program(exported, "zensical", "build", "--strict")
    assert dead_links(exported / "site") == []
    page = BeautifulSoup((exported / "site/api/classripple_1_1Gain.html").read_bytes(), "html.parser").article
    assert "Multiplies every sample by a factor." in page.text
    assert "void process(Block &block) override" in [code.text.strip() for code in page.select("pre")]
    assert page.select_one("img[alt=Inheritance]")
    assert page.select_one("a[href*='gain.cpp.gcov.html']")


def test_no_word_of_a_page_is_lost(exported, sample_site):
    for url in (
        "api/classripple_1_1Pipeline",
        "api/group__stages",
        "api/gain_8h_source",
        "coverage/src/gain.cpp.gcov",
    ):
        page = sample_site.soup(f"{url}.html").select_one(".rf-page")
        for extra in page.select(".rf-diagrams, .rf-listing :is(details, b)"):
            extra.extract()
        text = (exported / f"docs/{url}.md").read_text(encoding="utf-8").replace("\\", "")
        assert [word for word in re.findall(r"\w+", page.get_text(" ")) if word not in text] == []


def test_coverage_stands_beside_the_source(exported):
    text = (exported / "docs/coverage/src/gain.cpp.gcov.md").read_text(encoding="utf-8")
    assert re.search(r"^ +4 +11: static ", text, re.MULTILINE)
    assert re.search(r"^ ##### +\d+: ", text, re.MULTILINE)


def test_llms_txt_lists_pages_that_exist(exported):
    text = (exported / "docs/llms.txt").read_text(encoding="utf-8")
    assert text.startswith("# Ripple\n\n> ")
    assert (
        "- [ripple::Buffer](api/classripple_1_1Buffer.md): A block of samples that owns its memory." in text
    )
    assert all((exported / "docs" / name).exists() for name in re.findall(r"\]\((.*?)\)", text))


def test_a_stale_page_is_removed_only_by_a_run_that_succeeds(tmp_path):
    write_files(tmp_path, {"in/index.html": doxygen_page("Start", "Hello")})

    def export(path):
        return run_module(
            tmp_path, "mkdocs_reforge", "export", "markdown", path, "-o", "out", check=False
        ).returncode

    write_files(tmp_path, {"in/stale.html": doxygen_page("Stale", "Old")})
    assert export("in") == 0
    (tmp_path / "in/stale.html").unlink()
    assert (export("absent"), (tmp_path / "out/stale.md").exists()) == (1, True)
    assert (export("in"), (tmp_path / "out/stale.md").exists()) == (0, False)
    assert "Hello" in (tmp_path / "out/index.md").read_text()


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<a href="b.html#x">b</a> <a href="gone.html">gone</a>', "[b](b.md#x) gone"),
        ("<p>[An aside]</p>", r"&#91;An aside\]"),
        ('<a href="c.html#l00012">line</a>', "[line](c.md)"),
        ('<a href="https://example.org/a_(b)">out</a>', "[out](https://example.org/a_%28b%29)"),
        ("<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>", "- a\n\n    1. b\n\n- c"),
        ("<pre>a\n```\n b</pre>", "````\na\n```\n b\n````"),
        (
            '<table><tr><td colspan="2">a</td></tr><tr><td>b</td><td>c</td></tr></table>',
            "|  |  |\n| --- | --- |\n| a |  |\n| b | c |",
        ),
    ],
)
def test_shapes(html, text):
    assert converted(html) == text


@example("~#", "<h2>{0}</h2>")
@example("1. _", "<p><b>{0}</b>{0}</p>")
@given(
    texts,
    st.sampled_from(
        [
            "<p>{0}</p>",
            "<h2>{0}</h2>",
            "<p><b>{0}</b>{0}</p>",
            "<p><code>{0}</code>{0}</p>",
            '<p>{0}<a href="b.html">{0}</a>{0}</p>',
            "<pre>{0}</pre>",
            "<ul><li>{0}<pre>{0}</pre></li></ul>",
            "<table><tr><th>{0}</th></tr><tr><td><code>{0}</code></td></tr></table>",
        ]
    ),
)
def test_text_stays_text_in_both_dialects(text, template):
    html = template.format(escape(text))
    for read in READERS:
        page = BeautifulSoup(read(converted(html)), "html.parser")
        assert re.sub(r"[\s\u200b]", "", page.text) == text.replace(" ", "") * template.count("{0}")
        assert all(set(node.attrs) <= {"href"} for node in page.find_all())
