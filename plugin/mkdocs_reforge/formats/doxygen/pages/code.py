"""Code fragments and source listings."""

import re

from mkdocs_reforge.formats.doxygen.pages.tags import code_tags
from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.pages import Listing

#: Lines in `div`s since 1.8.1, and in a `pre` before. Neither kind of line holds a `div` or a `pre`.
FRAGMENT = re.compile(
    r'<div class="fragment">((?:\s*+<div class="line">(?:[^<]++|<(?!/div>))*+</div>)++)\s*</div>'
    r'|<pre class="fragment">(.*?)</pre>',
    re.DOTALL,
)
_ANCHOR = r'<a (?:id|name)="l(\d+)"[^>]*+>\s*+</a>'
_NUMBER = r'<span class="lineno">[^<]*+(?:<a [^>]*+>[^<]*+</a>\s*+)?</span>(?:&nbsp;)?'
_OLD_NUMBER = r"(?:<a [^>]*>\d+</a>|\d{5,}) ?"
_LINE_START = re.compile(rf"{_ANCHOR}(?:\s*{_NUMBER}|{_OLD_NUMBER})?")
_LINE_NUMBER = re.compile(_NUMBER)
_BETWEEN_LINES = re.compile(r'</div>\s*<div class="line">')
_SPAN = re.compile(r"<span[^>]*>|</span>")


def fragment_text(fragment: re.Match[str]) -> str:
    """A match of `FRAGMENT` as lines of text, still in Doxygen's inline tags."""
    if fragment[1] is None:
        return fragment[2].strip("\n")
    lines = fragment[1].strip().removeprefix('<div class="line">').removesuffix("</div>")
    return "\n".join(line.replace("\n", "") for line in _BETWEEN_LINES.split(_LINE_NUMBER.sub("", lines)))


def read_listing(html: str, depth: int) -> Listing:
    """The inside of a fragment whose lines each start with their anchor."""
    pieces = _LINE_START.split(html.replace("\n", ""))
    code = code_tags(depth)("\0".join(pieces[2::2]))
    if code.count("\0") < len(pieces) // 2 - 1:  # A comment or a stray bracket ran over a line's end.
        code = "\0".join(map(code_tags(depth), pieces[2::2]))
    code = code.replace("\n", "").replace("&nbsp;", " ")
    lines = [line.rstrip() for line in code.replace('<span class="c"></span>', "").split("\0")]
    return Listing(list(map(int, pieces[1::2])), _closed(lines) if "<pre" in pieces[0] else lines)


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
