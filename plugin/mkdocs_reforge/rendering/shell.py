"""Whole HTML files: a document stamped into the theme, and the page that forwards from an old URL."""

import json
import re
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from msgspec import Struct

from mkdocs_reforge.model.documents import Document, Heading

#: The space makes a minifier keep an attribute's quotes.
TITLE, DESCRIPTION, URL, CONTENT, OUTLINE = (
    f"reforge {n} marker" for n in ("title", "about", "url", "body", "toc")
)
#: The theme puts the title into the URLs of the feedback widget.
_TITLE_IN_URL = quote(TITLE)
OUTLINE_ANCHOR = "reforge-start"
#: The outline as a phone's drawer has it, and the attribute that has Material follow the outline.
SECTIONS, SCROLL_SPY = "reforge sections marker", "reforge spy marker"

_OUTLINE_ITEM = re.compile(rf"<li\b(?:(?!<li\b).)*?{OUTLINE}.*?</li>", re.DOTALL)
MARKERS = re.compile(
    f"({'|'.join((TITLE, _TITLE_IN_URL, DESCRIPTION, URL, CONTENT, OUTLINE, SECTIONS, SCROLL_SPY))})"
)
_SPY_ATTRIBUTE = re.compile(r'data-md-component="?toc"?')
_INDENT = re.compile(r"(<(pre|textarea|script)\b.*?</\2>)|\n\s+", re.DOTALL)
#: Material measures every target of an outline on each resize, which holds up a phone past this many.
_SPIED_HEADINGS = 100


class Shell(Struct, frozen=True):
    #: Text and markers by turns.
    pieces: tuple[str, ...]
    #: For a page that has no description of its own.
    description: str

    @classmethod
    def cut(cls, html: str, description: str) -> "Shell":
        # The theme adds a heading of its own to content that has none.
        html = html.replace(f"<h1>{CONTENT}</h1>", CONTENT)
        html = _INDENT.sub(lambda found: found[1] or "\n", _OUTLINE_ITEM.sub(OUTLINE, html))
        html = _SPY_ATTRIBUTE.sub(
            SCROLL_SPY, html.replace(OUTLINE, SECTIONS, max(0, html.count(OUTLINE) - 1))
        )
        return cls(tuple(MARKERS.split(html)), description)

    def values(self, document: Document, url: str, mount: str, place: str) -> dict[str, str]:
        """The HTML for each marker. `place` is where the page stands in its mount's sidebar."""
        url = document.canonical or url
        attributes = f'id="{OUTLINE_ANCHOR}" data-mount="{escape(mount)}" data-place="{place}"'
        is_spied = sum(1 + len(heading.children) for heading in document.outline) <= _SPIED_HEADINGS
        return {
            TITLE: escape(document.title),
            _TITLE_IN_URL: quote(document.title),
            DESCRIPTION: escape(document.description or self.description),
            URL: quote(url.removesuffix("index.html") if f"/{url}".endswith("/index.html") else url),
            CONTENT: f'<div class="rf-page" {attributes}>{document.content}</div>',
            OUTLINE: _outline(document.outline, depth=2),
            SECTIONS: _outline(document.outline, depth=0),
            SCROLL_SPY: 'data-md-component="toc"' * is_spied,
        }

    def stamp(self, values: dict[str, str]) -> str:
        return filled(self.pieces, values)


def filled(pieces: Sequence[str], values: dict[str, str]) -> str:
    parts = list(pieces)
    parts[1::2] = [values[marker] for marker in pieces[1::2]]
    return "".join(parts)


def _outline(headings: list[Heading], depth: int) -> str:
    items = []
    for heading in headings:
        below = _outline(heading.children, depth - 1) if depth and heading.children else ""
        items.append(
            f'<li class="md-nav__item"><a href="#{escape(heading.anchor)}" class="md-nav__link">'
            f"{escape(heading.label)}</a>{below and f'<ul class=md-nav__list>{below}</ul>'}</li>"
        )
    return "".join(items)


def render_forward(href: str, query: str = "", default_anchor: str = "") -> str:
    """It is well-formed XML too, since that is how browsers read `.xhtml`.

    The visitor's own anchor is kept, unless `href` has one. Only the target's scripts understand `query`
    and `default_anchor`, so only the script adds them.
    """
    anchor = f"(location.hash||{_literal('#' + default_anchor)})" if default_anchor else "location.hash"
    page, mark, fragment = href.partition("#")
    parts = (page + query + mark + fragment,) if mark else filter(None, (href, query))
    destination = "+".join([*map(_literal, parts), *(() if mark else (anchor,))])
    link = escape(href)
    return (
        '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head><meta charset="utf-8"/>'
        f"<title>Moved</title><script>location.replace({destination})</script>"
        f'<meta http-equiv="refresh" content="0;url={link}"/></head>'
        f'<body><a href="{link}">This page has moved.</a></body></html>'
    )


def _literal(text: str) -> str:
    return json.dumps(text).replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")
