import shutil

import pytest

from mkdocs_reforge.formats.html_parser import MAX_DEPTH, parse_html
from mkdocs_reforge.model.problems import InputError
from tests.support.reading import read

CAUSE = "nests deeper than the limit of 5,000"


@pytest.mark.parametrize("tags", ["<div>", "<DIV/>", "<div><p>", "<ul><li>", "<table><td>", "<b><br><br>"])
def test_deep_nesting_is_refused(tags):
    with pytest.raises(InputError, match=CAUSE):
        parse_html(tags * 100_000 + "</div>" * 100_000)


@pytest.mark.parametrize("tags", ["<br>", "<p>a", "<li>a", "<!-- <div> -->", "<p><b>a</p>", "<tr><td><i>a"])
def test_tags_that_need_no_end_are_not_nesting(tags):
    assert parse_html(f"<table><td>{tags * 4 * MAX_DEPTH}<hr>").css_first("hr")


def test_nesting_within_the_limit_is_read():
    assert len(parse_html("<div>" * (MAX_DEPTH - 2) + "<br>" * 10).css("div")) == MAX_DEPTH - 2


@pytest.mark.parametrize(
    ("folder", "name", "tag"),
    [
        ("html", "files.html", "body"),
        ("html", "buffer_8cpp__incl.svg", "svg"),
        ("coverage", "src/gain.cpp.gcov.html", "body"),
        ("coverage", "src/index.html", "body"),
    ],
)
def test_the_file_is_named(sample, tmp_path, folder, name, tag):
    path = shutil.copytree(getattr(sample, folder), tmp_path / folder) / name
    path.write_bytes(path.read_bytes().replace(f"</{tag}>".encode(), f"{'<div>' * 100_000}</{tag}>".encode()))
    problems = read(tmp_path / folder).problems
    assert any(problem.file.endswith(name) and CAUSE in problem.cause for problem in problems)
