"""The rows of the pages that list classes, files, groups or members."""

import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.markup import Markup
from mkdocs_reforge.formats.doxygen.pages.tags import start_tag
from mkdocs_reforge.formats.html_parser import remove
from mkdocs_reforge.model.html import Html, plain, starts_with_word
from mkdocs_reforge.model.pages import Row

_OLD_TABLES = "table:not([class]):has(> tbody > tr:is(.memlist, :has(> td.indexkey)))"
#: Before 1.8 these are bare lists. No option changes their names.
_LISTS = re.compile(r"(hierarchy|modules|dirs|pages|examples)\.\w+")
_CELL_TAG = re.compile(
    r"</td>(?=\s*(?:<td [^>]*?class=|$))|" + start_tag("td", 'class="(?:desc|entry|indexvalue)"')
)
_LINK = re.compile(r'<a href="([^"]*)"')
#: "[code]", after a file's name before 1.8.
_TO_LISTING = re.compile(r'\s*<a href="[^"]*">\[[^<\]]*\]</a>\s*$')
#: What stands before a name in a tree: indents, arrows, and icons, of which a file's leads to its listing.
_ORNAMENTS = re.compile(r'.*?(?=<a [^>]*?class="el|<b>)', re.DOTALL)


def take_rows(content: LexborNode, tables: list[LexborNode], page: str, markup: Markup) -> list[Row]:
    if tables := tables or content.css(_OLD_TABLES):
        nodes = (row for table in tables for body in table.iter() for row in body.iter())
        rows = [_row(row.inner_html or "", row.id or "", markup) for row in nodes]
        remove(tables)
    elif _LISTS.fullmatch(page) and (outermost := content.css_first("ul")):
        rows = list(_items(outermost, 0, markup))
        remove([outermost])
    else:
        return []
    return [row for row in rows if row.label]


@lru_cache(maxsize=1 << 15)  # The lists of members of derived classes repeat their bases' rows.
def _row(html: str, row_id: str, markup: Markup) -> Row:
    name, _, rest = html.partition("</td>")
    # Objective-C has a cell for the sign of a method.
    if not row_id and not starts_with_word(name) and plain(name) in ("", "-", "+"):
        name, _, rest = rest.partition("</td>")
    ornaments = _ORNAMENTS.match(name) if row_id else None
    source = ornaments and _href(markup.code(ornaments[0]))
    if not row_id and "]</a>" in name and (listing := _TO_LISTING.search(name)):
        name, source = name[: listing.start()], _href(markup.code(listing[0]))
    name = markup.line(name[ornaments.end() :] if ornaments else name).removesuffix(" []")
    depth = max(0, row_id.count("_") - 2)  # row_0_1_ is under row_0_
    return Row(depth, plain(name), name, _description(rest, markup), _href(name), source)


@lru_cache(maxsize=1 << 12)
def _description(cells: str, markup: Markup) -> Html:
    return markup.prose(_CELL_TAG.sub(" ", cells))


def _items(items: LexborNode, depth: int, markup: Markup) -> Iterator[Row]:
    for item in items.iter():
        lists = [item] if item.tag == "ul" else [child for child in item.iter() if child.tag == "ul"]
        below = [row for inner in lists for row in _items(inner, depth + 1, markup)]
        if item.tag == "li":
            remove(lists)
            name = markup.line(item.inner_html or "")
            yield Row(depth, plain(name), name, "", _href(name))
        yield from below


def _href(html: Html) -> Html | None:
    link = _LINK.search(html)
    return link[1] if link else None
