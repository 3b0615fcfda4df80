"""The rows of the pages that list classes, files, groups or members."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from mkdocs_reforge.doxygen.pages.layout import remove, words
from mkdocs_reforge.doxygen.pages.markup import Markup
from mkdocs_reforge.model.pages import Row
from mkdocs_reforge.model.urls import resolve

_TABLES = "table.directory, table:has(> tbody > tr > td.indexkey), table:has(> tbody > tr.memlist)"
#: Before 1.8 these are bare lists. No option changes their names.
_LISTS = re.compile(r"(hierarchy|modules|dirs|pages|examples)\.\w+")


def take_rows(content: LexborNode, page: str, markup: Markup) -> list[Row]:
    if tables := content.css(_TABLES):
        rows = [_row(row, page, markup) for table in tables for body in table.iter() for row in body.iter()]
        remove(tables)
    elif _LISTS.fullmatch(page) and (outermost := content.css_first("ul")):
        rows = list(_items(outermost, 0, page, markup))
        remove([outermost])
    else:
        return []
    return [row for row in rows if row.label]


def _row(row: LexborNode, page: str, markup: Markup) -> Row:
    first, *others = list(row.iter()) or [row]
    source = first.css_first("a[href]:not([class])")
    source_url = resolve(page, source.attrs["href"] or "") if source else None
    remove(first.css("span, img, a:not([class])") if row.id or source else [])
    depth = max(0, (row.id or "").count("_") - 2)  # row_0_1_ is under row_0_
    found = _labelled(first, depth, page, markup)
    found.cells += [markup.prose(cell.inner_html or "") for cell in others]
    found.source_url = source_url
    return found


def _items(items: LexborNode, depth: int, page: str, markup: Markup) -> Iterator[Row]:
    for item in items.iter():
        lists = [item] if item.tag == "ul" else [child for child in item.iter() if child.tag == "ul"]
        below = [row for inner in lists for row in _items(inner, depth + 1, page, markup)]
        if item.tag == "li":
            remove(lists)
            yield _labelled(item, depth, page, markup)
        yield from below


def _labelled(node: LexborNode, depth: int, page: str, markup: Markup) -> Row:
    link = node.css_first("a[href]")
    url = resolve(page, link.attrs["href"] or "") if link else None
    return Row(
        depth, words(node).removesuffix(" []"), url, [markup.line(node.inner_html or "").removesuffix(" []")]
    )
