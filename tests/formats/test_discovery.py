import gzip
import shutil

import pytest

from mkdocs_reforge.formats.detection import kind_of
from mkdocs_reforge.model.problems import BuildError
from tests.support.reading import doxygen_page, read, write_files

PAGE = doxygen_page("Start", "<p>Hello</p>")
TRACEFILE = "SF:src/a.c\nDA:1,1\nend_of_record\n"
ARRAY = 'var a_8h = [ [ "f", "a_8h.html#a1", null ] ];'


def inputs(*paths):
    return [(input.format, input.mount) for input in read(*paths).inputs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (PAGE, "doxygen-page"),
        (PAGE.upper(), "doxygen-page"),
        ("<html><body>Hello", "page"),
        (TRACEFILE, "tracefile"),
        ("\n".join(map(str, range(3000))) + "\n|\n" + ARRAY, "navtree"),
        ('<map id="a" name="a">\n<area shape="rect"/>', "map"),
        ('diff --git a/a.map b/a.map\n-<map id="a">', "diff"),
        ("digraph G {\n}", "dot"),
        ("<svg><circle/></svg>", "other"),
        ("Shopping list", "other"),
        ('/*! A library */\n(function(d){d.write("<!doctype html>"+"<html><body>")})', "other"),
        ("""function show() { write('<html><link href="doxygen.css">') }""", "other"),
        ("Not found\n<html><body>", "page"),
    ],
    ids=lambda value: value[:12],
)
def test_the_kind_is_detected_from_the_content(text, kind, encoding):
    assert kind_of(text.replace("\n", "\r\n").encode(encoding)) == kind


@pytest.mark.parametrize("padding", [0, 5000])
@pytest.mark.parametrize(
    "header",
    [
        '<html><head><link href="$relpath^doxygen.css" rel="stylesheet"></head><body>',
        '---\ntitle: API\n---\n<html><head><link href="{{ site.baseurl }}/doxygen.css"></head><body>',
    ],
    ids=["doxygen", "jekyll"],
)
def test_a_header_is_a_template_and_a_page_that_starts_with_it_is_not(header, padding):
    header += " " * padding
    assert kind_of(header.encode()) == "template"
    assert kind_of((header + PAGE.partition("<body>")[2]).encode()) == "doxygen-page"


def test_default_mounts(tmp_path):
    write_files(
        tmp_path,
        {"one/index.html": PAGE, "two/index.html": PAGE, "a.info": TRACEFILE, "unit.info": TRACEFILE},
    )
    found = inputs(*(tmp_path / name for name in ("one", "a.info", "two", "unit.info")))
    assert found == [
        ("doxygen", "api"),
        ("tracefiles", "coverage"),
        ("doxygen", "two"),
        ("tracefiles", "unit"),
    ]


def test_a_path_that_is_too_high_means_its_one_tree(tmp_path):
    write_files(tmp_path, {"doc/html/index.html": PAGE, "doc/latex/refman.tex": "x"})
    assert list(read(tmp_path).trees[0].reference.pages) == ["index.html"]


def test_a_checkout_keeps_its_trees_and_reports_in_their_places(tmp_path, sample):
    write_files(tmp_path, {"v1/index.html": PAGE, "v2/index.html": PAGE, "v2/d4/dc7/a.html": PAGE})
    shutil.copytree(sample.coverage, tmp_path / "cov")
    (tmp_path / "latest").symlink_to("v2")
    assert inputs(tmp_path) == [
        ("loose", "api"),
        ("genhtml", "api/cov"),
        ("doxygen", "api/v1"),
        ("doxygen", "api/v2"),
    ]
    assert [alias.mount for alias in read(tmp_path).series[0].aliases] == ["api/latest"]


def test_a_gzipped_page_has_its_unpacked_name(tmp_path):
    write_files(tmp_path, {"index.html": PAGE, "news.html.gz": gzip.compress(PAGE.encode())})
    assert list(read(tmp_path).trees[0].reference.pages) == ["index.html", "news.html"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        ("Shopping list", "contains no Doxygen HTML or coverage data"),
        (ARRAY[:-9], "cut off"),
        (gzip.compress(TRACEFILE.encode(), mtime=0)[:-12], "cannot be read"),
    ],
)
def test_an_unusable_path_is_named_with_the_cause(tmp_path, content, cause):
    write_files(tmp_path, {} if content is None else {"input": content})
    with pytest.raises(BuildError, match=f"input: .*{cause}"):
        read(tmp_path / "input")
