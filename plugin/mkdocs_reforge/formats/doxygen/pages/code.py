"""Code fragments and source listings."""

import re

from mkdocs_reforge.formats.doxygen.pages.tags import code_tags, start_tag
from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.pages import Listing

_LINE = start_tag("div", 'class="line"')
#: Lines in `div`s since 1.8.1, and in a `pre` before. Neither kind of line holds a `div` or a `pre`.
FRAGMENT = re.compile(
    start_tag("div", 'class="fragment"')
    + rf"((?:\s*+{_LINE}(?:[^<]++|<(?!/div>))*+</div>)++)\s*</div>|"
    + start_tag("pre", 'class="fragment"')
    + "(.*?)</pre>",
    re.DOTALL,
)
#: Links are many, so only an empty `a` has all of its attributes searched.
_ANCHOR = r'<a (?:(?=[^>]*+>\s*+</a>)[^>]*? )??(?:id|name)="l(\d+)"[^>]*+>\s*+</a>'
_NUMBER = start_tag("span", 'class="lineno"') + r"[^<]*+(?:<a [^>]*+>[^<]*+</a>\s*+)?</span>(?:&nbsp;)?"
_OLD_NUMBER = r"(?:<a [^>]*>\d+</a>|\d{5,}) ?"
_LINE_START = re.compile(rf"{_ANCHOR}(?:\s*{_NUMBER}|{_OLD_NUMBER})?")
_LINE_NUMBER = re.compile(_NUMBER)
_BETWEEN_LINES = re.compile(rf"</div>\s*{_LINE}")
_SPAN = re.compile(r"<span[^>]*>|</span>")


def fragment_text(fragment: re.Match[str], *, numbered: bool = False) -> str:
    """A match of `FRAGMENT` as lines of text, still in Doxygen's inline tags."""
    if fragment[1] is None:
        return fragment[2].strip("\n")
    lines = fragment[1].strip().partition(">")[2].removesuffix("</div>")
    lines = _LINE_NUMBER.sub(_line_number if numbered else "", lines)
    return "\n".join(line.replace("\n", "") for line in _BETWEEN_LINES.split(lines))


def _line_number(number: re.Match[str]) -> str:
    """As Material writes it, so that it is shown but not copied."""
    return f'<span data-linenos="{plain(number[0]):>3} "></span>'


def read_listing(html: str, depth: int) -> Listing:
    """The inside of a fragment whose lines each start with their anchor."""
    pieces = _LINE_START.split(html.replace("\n", ""))
    code = code_tags(depth)("\0".join(pieces[2::2]))
    if code.count("\0") < len(pieces) // 2 - 1:  # A comment or a stray bracket ran over a line's end.
        code = "\0".join(map(code_tags(depth), pieces[2::2]))
    listing = listing_from(pieces[1::2], code.replace("&nbsp;", " "))
    return Listing(listing.numbers, _closed(listing.lines)) if "<pre" in pieces[0] else listing


def listing_from(numbers: list[str], code: Html) -> Listing:
    """`code` has a null character between its lines."""
    lines = code.replace("\n", "").replace('<span class="c"></span>', "").split("\0")
    return Listing(list(map(int, numbers)), list(map(str.rstrip, lines)))


def _closed(lines: list[Html]) -> list[Html]:
    """In a `pre`, a colour may run over several lines. Ours each stand alone."""
    closed: list[Html] = []
    open_spans: list[str] = []
    for line in lines:
        start = "".join(open_spans)
        for tag in _SPAN.findall(line):
            open_spans = open_spans[:-1] if tag == "</span>" else [*open_spans, tag]
        closed.append(start + line + "</span>" * len(open_spans))
    return closed
