"""Pages that were cut off, or that another tool has rewritten."""

import re

import pytest

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from tests.sample.generate import LIBRARY, OUTPUT
from tests.support.reading import read, write_files

START_TAG = re.compile(r'<(\w+)((?:\s+[\w:-]+="[^"]*")+)\s*(/?)>')
ATTRIBUTE = re.compile(r'[\w:-]+="[^"]*"')
PAGES = [*(OUTPUT / "html").glob("*.html"), *(LIBRARY.parent / "doxygen-1.3").glob("*.html")]


@pytest.mark.parametrize(
    "rewrite",
    [reversed, sorted, lambda attributes: ['data-first="1"', *attributes, 'data-last="2"']],
    ids=["reversed", "sorted", "added"],
)
def test_the_order_of_attributes_does_not_matter(rewrite):
    def rewritten(tag):
        return f"<{tag[1]} {' '.join(rewrite(ATTRIBUTE.findall(tag[2])))}{tag[3]}>"

    def model(name, text):
        page = repr(read_page(name, text))
        return START_TAG.sub(lambda tag: f"<{tag[1]} {sorted(ATTRIBUTE.findall(tag[2]))}>", page)

    for path in PAGES:
        text = path.read_text(encoding="latin-1")
        assert model(path.name, START_TAG.sub(rewritten, text)) == model(path.name, text), path.name


def test_a_page_that_is_cut_anywhere_before_the_end_of_its_content_is_noticed():
    text = (OUTPUT / "html/files.html").read_text(encoding="utf-8")
    ends = range(1, text.rindex("</div><!-- contents -->"))
    assert [text[:end][-40:] for end in ends if not read_page("files.html", text[:end]).cut_off] == []


@pytest.mark.parametrize("size", [1, 10, 100, 700])
def test_a_page_that_is_cut_inside_its_head_is_named(tmp_path, size):
    text = (OUTPUT / "html/files.html").read_text(encoding="utf-8")
    project = read(write_files(tmp_path, {"index.html": text, "cut.html": text[:size]}))
    assert [problem.cause[:10] for problem in project.problems if problem.file.endswith("cut.html")] == [
        "is cut off"
    ]


def test_a_minified_page_is_whole():
    text = (OUTPUT / "html/files.html").read_text(encoding="utf-8")
    assert not read_page("files.html", re.sub(r"<!--.*?-->|</(?:head|body|html)>", "", text)).cut_off


def test_an_old_page_can_be_read_wherever_it_is_cut():
    text = (LIBRARY.parent / "doxygen-1.3/classOven.html").read_text(encoding="latin-1")
    ends = (tag.end() for tag in re.finditer(">", text))
    assert {read_page("classOven.html", text[:end]).name for end in ends} == {"classOven.html"}
