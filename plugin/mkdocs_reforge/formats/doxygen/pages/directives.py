"""The `#include` lines of a source listing, and the `#if` blocks around them."""

import html
import re
from dataclasses import dataclass

from mkdocs_reforge.formats.doxygen.graphs.conventions import link
from mkdocs_reforge.model.graphs import IncludeLine
from mkdocs_reforge.model.html import CODE_COMMENT, TAG
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.names.conditions import DIRECTIVE, Conditions
from mkdocs_reforge.names.parser import without_comments

_INCLUDES = ("include", "include_next", "import")
_HREF = re.compile(r'href="([^"]*)"')
_HEADER = re.compile(r'"([^"]+)"|<([^>]+)>')
_NOT_DEFINED = re.compile(r"(?:ifndef |if !\s*defined\b[\s(]*)(\w+)[\s)]*")


@dataclass
class _Directive:
    #: The index of its line in the listing.
    line: int
    name: str
    argument: str


def read_include_lines(listing: Listing, page: str) -> list[IncludeLine]:
    """All but those under `#if 0`. An include guard is not a condition."""
    directives = _directives(listing)
    includes: list[IncludeLine] = []
    conditions = Conditions()
    for index, directive in enumerate(directives):
        is_guard = not conditions.depth and _is_guard(directives, index, listing)
        conditions.follow(directive.name, directive.argument, holds=is_guard)
        header = directive.name in _INCLUDES and _HEADER.match(directive.argument)
        if header and not conditions.is_skipped:
            href = _HREF.search(listing.lines[directive.line])
            url = link(page, html.unescape(href[1])) if href else None
            is_quoted = bool(header[1])
            includes.append(IncludeLine(header[1] or header[2], url, is_quoted, not conditions.is_certain))
    return includes


def _code(line: str) -> str:
    return html.unescape(TAG.sub("", CODE_COMMENT.sub("", line)))


def _directives(listing: Listing) -> list[_Directive]:
    lines = ((n, line) for n, line in enumerate(listing.lines) if "#" in line)
    # Each link has a `#` too, but a directive's comes before any link.
    matches = ((n, DIRECTIVE.match(_code(line))) for n, line in lines if "#" in line.partition("<a ")[0])
    return [_Directive(n, found[1], found[2]) for n, found in matches if found and found[1] != "pragma"]


def _is_guard(directives: list[_Directive], start: int, listing: Listing) -> bool:
    """A guard defines the macro that it tests, and surrounds the file's code or all of its directives."""
    opening = directives[start]
    test = opening.name.startswith("if") and f"{opening.name} {without_comments(opening.argument)}"
    if not (test and (tested := _NOT_DEFINED.fullmatch(test))):
        return False
    depth, defines, end = 0, False, start
    for end in range(start, len(directives)):
        name, argument = directives[end].name, directives[end].argument
        depth += name.startswith("if") - (name == "endif")
        defines |= depth == 1 and name == "define" and argument.split()[:1] == [tested[1]]
        if not depth:
            break
    if not defines or (start == 0 and end == len(directives) - 1):
        return defines
    lines = (_code(line).strip() for line in listing.lines[opening.line : directives[end].line])
    return any(line and not line.startswith("#") for line in lines)
