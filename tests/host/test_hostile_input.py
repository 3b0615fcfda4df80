"""One site from the sample library and loose files, with markup and template syntax in their names."""

import html
import json
import re

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from mkdocs_reforge.formats.doxygen.graphs.dot import read_dot
from tests.support.inertness import active_parts
from tests.support.reading import write_files
from tests.support.sites import run_module

NAME = """Odd'"><img src=x onerror=ran()></script>{{7*7}}{%x%}\\"""
ESCAPED = html.escape(NAME).replace("\\", "&#92;")
LINK = "javascript:ran()"
MAP = (
    f'<map name="{ESCAPED}.c"><area id="node1" coords="5,5,90,32"/>\n'
    f'<area id="node2" href="{LINK}" alt="{ESCAPED}" title="{ESCAPED}" coords="5,80,90,107"/>\n</map>\n'
)
QUOTED = json.dumps(NAME)
FILES = {
    "loose/navtree.txt": f'var a_8h = [["{ESCAPED}", "{LINK}", null], ["{ESCAPED}2", "^{LINK}//://", null]];',
    "loose/map.txt": MAP,
    "loose/diff.txt": "--- a/a.map\n+++ b/a.map\n@@ -1,2 +1,3 @@\n {}\n+{}\n {}\n".format(*MAP.splitlines()),
    "loose/graph.txt": f'digraph {QUOTED} {{ a [label={QUOTED}, URL="{LINK}"]; a -> b [label={QUOTED}] }}',
    "loose/table.txt": f"Current view: top level - {NAME}.c\nFunction Name\tHit count\n{NAME}f\t1\n",
    "code/a.c": f"// {NAME}\n",
    "trace.info": f"TN:{NAME}\nSF:a.c\nFN:1,{NAME}\nFNDA:0,{NAME}\nBRDA:1,0,{NAME},1\nDA:1,1\nend_of_record\n"
    f"SF:{NAME}.c\nDA:1,1\nend_of_record\nSF:../../../up.c\nDA:1,1\nend_of_record\n",
}


def renamed(text):
    """With the name for a class, a file, a word of prose and the project, and a script in each page."""
    text = re.sub(r"(?<![\w/#$])(?:Gain|gain(?=\.h\b(?!\.))|factor|Ripple)\b", ESCAPED, text)
    return text.replace("</p>", f'<script>ran()</script><a href="{LINK}" onclick="ran()">a</a></p>')


@pytest.fixture(scope="module")
def inputs(sample, tmp_path_factory):
    paths = (path for folder in (sample.html, sample.coverage) for path in folder.rglob("*.*"))
    texts = {
        path.relative_to(sample.html.parent): renamed(path.read_text("utf-8"))
        for path in paths
        if path.suffix in (".html", ".js", ".map", ".svg")
    }
    return write_files(tmp_path_factory.mktemp("hostile"), texts | FILES)


@pytest.fixture(scope="module")
def site(inputs, build_site, serve):
    trace = {"path": inputs / "trace.info", "source_root": inputs / "code"}
    site = build_site([inputs / "html", inputs / "coverage", inputs / "loose", trace], site_name="")
    site.url = serve(site.folder)
    return site


def test_no_page_or_drawing_has_anything_active(site):
    for path in (*site.folder.rglob("*.html"), *site.folder.rglob("*.svg")):
        text = path.read_text("utf-8")
        assert "<img src=x" not in text, path
        assert active_parts(text, "article" if path.suffix == ".html" else "svg") == [], path


@pytest.mark.parametrize(
    "pattern",
    [
        *("api/classripple_1_1Gain.html", "api/annotated.html", "api/gain_8h_source.html"),
        *("coverage/src/gain.cpp.gcov.html", "trace/**/a.c.gcov.html"),
        *("loose/navtree.html", "loose/map.html", "loose/diff.html", "loose/table.html"),
    ],
)
def test_names_are_text_and_no_template(site, pattern):
    (path,) = site.folder.glob(pattern)
    assert NAME in site.soup(path).article.text


def test_nothing_is_written_outside_the_site_and_the_cache(site):
    assert {path.name for path in site.project.iterdir()} == {"docs", "mkdocs.yml", "site", ".cache"}
    assert not list(site.project.parent.glob("up.c*"))


def test_the_sidebar_previews_and_search_show_them_as_text(site, page):
    page.goto(f"{site.url}api/classripple_1_1Gain.html")
    expect(page.locator(".md-sidebar--primary").get_by_text(NAME, exact=True).first).to_be_visible()
    page.goto(f"{site.url}api/index.html")
    page.locator('.rf-prose a[href="classripple_1_1Gain.html"]').first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(NAME)
    for query in ("Odd", '"multiplies every sample"'):
        page.fill(".md-search__input", query)
        expect(page.locator(".md-search-result__item").first).to_contain_text(NAME)
    assert page.locator("img[src=x]").count() == 0


def test_a_diagram_its_list_and_its_dot_keep_them_as_text(site, page):
    page.goto(f"{site.url}loose/graph.html")
    page.get_by_role("button", name="List").click()
    expect(page.locator(".rf-graph-list")).to_contain_text(NAME)
    assert active_parts(page.content(), "figure") == []
    with page.expect_download() as download:
        page.get_by_role("link", name="DOT").click()
    graph = read_dot(download.value.path().read_text("utf-8"), "graph", None)
    assert [(node.label, node.url) for node in graph.nodes] == [(NAME, None), ("b", None)]


def test_the_exports_keep_them_as_text(inputs, tmp_path):
    paths = [inputs / name for name in ("html", "coverage", "loose")]
    model = json.loads(run_module(tmp_path, "mkdocs_reforge", "export", "json", *paths).stdout)
    assert NAME in {symbol["name"] for symbol in model["symbols"]}
    run_module(tmp_path, "mkdocs_reforge", "export", "markdown", *paths, "-o", "out")
    for path in (tmp_path / "out").rglob("*.md"):
        assert active_parts(MarkdownIt().enable("table").render(path.read_text("utf-8"))) == [], path
