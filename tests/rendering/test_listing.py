from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.coverage.rows import line_marks
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.rendering.listing import render_listing
from tests.support.coverage import read_records


def rows_of(listing, coverage=None, *more):
    return LexborHTMLParser(render_listing(listing, coverage and line_marks(coverage), *more)).css("li")


def test_numbering_restarts_after_a_gap_and_in_each_block():
    numbers = [1, 2, *range(7, 300)]
    rows = rows_of(Listing(numbers, ["x"] * len(numbers)))
    assert [row.id for row in rows] == [f"l{number:05}" for number in numbers]
    assert [row.attrs["style"] for row in rows if "style" in row.attrs] == ["--l:1", "--l:7", "--l:205"]


def test_counts_and_branches():
    records = "DA:1,0|DA:2,3|DA:3,1234567|BRDA:2,0,a<b>,3|BRDA:2,e0,1,0|BRDA:2,0,2,-|BRDA:2,U0,3,0"
    rows = rows_of(Listing([1, 2, 3, 4], list("wxyz")), read_records(records).coverage)
    assert [row.attrs.get("class") for row in rows] == ["rf-missed", "rf-partly", "rf-ran", None]
    assert rows[2].css_first("b").html == '<b title="1234567">1M</b>'
    assert rows[1].css_first("summary").text() == "1/3 branches"
    assert rows[1].css_first("details").text(deep=False).split("\n") == [
        "✓ “a<b>”: taken 3 times",
        "✗ branch 1 (exception): never taken",
        "✗ branch 2: never reached",
        "· branch 3: marked unreachable",
    ]


def test_only_a_long_listing_lets_the_parser_pause():
    def parsed(length):
        numbers = list(range(1, length + 1))
        return LexborHTMLParser(str(render_listing(Listing(numbers, list(map(str, numbers))))))

    assert not parsed(2000).css("script")
    listing = parsed(4001)
    assert [script.html for script in listing.css(".rf-listing > script")] == ["<script></script>"] * 2
    assert [int(line.text()) for line in listing.css("ol > li")] == list(range(1, 4002))
