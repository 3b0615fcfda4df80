"""Moves the parts of the theme that every page repeats into one script, which writes them into each page."""

import json
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from mkdocs_reforge.rendering.shell import CONTENT, MARKERS, OUTLINE, Shell, filled

_ARTICLE = re.compile(
    rf"</head>.*?<body\b[^>]*>(.*)<article\b.*?{CONTENT}.*?</article>(.*)</body>", re.DOTALL
)
#: The starts of the elements that do nothing without JavaScript.
_NEEDS_SCRIPTS = re.compile(
    r'<(?=(\w+))(?:\w+ [^>]*data-md-component="?(?:palette|search|dialog)["\s>]'
    r'|label [^>]*for="?__search\b|script>var palette|script id="?__config\b)'
)


class _Parts(NamedTuple):
    """Each part has text and markers by turns."""

    #: One more than are moved, since they stand around those.
    kept: list[list[str]]
    moved: list[list[str]]
    #: Those that the moved parts need.
    markers: list[str]


@cache
def _parts(shell: Shell, whole: bool) -> _Parts:
    """`whole` moves all but the head and the article. Otherwise a page without JavaScript looks the same."""
    html = "".join(shell.pieces)
    found = whole and _ARTICLE.search(html)
    cuts = [*found.span(1), *found.span(2)] if found else _scripted_spans(html)
    parts = [MARKERS.split(html[start:end]) for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    return _Parts(parts[::2], parts[1::2], sorted({marker for part in parts[1::2] for marker in part[1::2]}))


def _scripted_spans(html: str) -> list[int]:
    """The start and the end of each run of elements."""
    cuts: list[int] = []
    while found := _NEEDS_SCRIPTS.search(html, cuts[-1] if cuts else 0):
        if not (end := next(_ends(html, found[1], found.start()), None)):
            break
        follows_another = cuts and not html[cuts[-1] : found.start()].strip()
        cuts[-1:] = [end] if follows_another else [*cuts[-1:], found.start(), end]
    return cuts


def _ends(html: str, name: str, start: int) -> Iterator[int]:
    depth = 0
    for tag in re.compile(rf"<(/?){name}\b[^>]*>").finditer(html, start):
        depth += -1 if tag[1] else 1
        if not depth:
            yield tag.end()


def theme_script(shells: tuple[Shell, Shell], whole: bool) -> str:
    """For pages without an outline and with one."""
    themes = [(parts.markers, parts.moved) for parts in (_parts(shell, whole) for shell in shells)]
    script = (files("mkdocs_reforge.site_templates") / "theme.js").read_text("utf-8")
    return f"{script}writeTheme({json.dumps(themes)}, {json.dumps(whole)});\n"


def page_with_script(shell: Shell, values: dict[str, str], script: str, whole: bool) -> str:
    kept, _, markers = _parts(shell, whole)
    own = json.dumps(
        [int(bool(values[OUTLINE])), *(values[marker] for marker in markers)], ensure_ascii=False
    )
    own = own.replace("&", "&amp;").replace("'", "&#39;")
    first, *rest = (filled(part, values) for part in kept)
    start = f"<script src=\"{escape(script)}\" data-values='{own}'></script>" * bool(rest)
    return first + start + "<script>reforgeTheme()</script>".join(rest)
