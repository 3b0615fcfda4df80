"""Index pages, which hold all that a report without source has."""

import posixpath
import re
from collections import defaultdict
from urllib.parse import unquote

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.lcov.genhtml.names import role_of
from mkdocs_reforge.lcov.genhtml.page import cells, cut_short, page_header, words
from mkdocs_reforge.lcov.header import Header
from mkdocs_reforge.lcov.values import stated_tally
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.problems import Problem

#: How the headings start, in the order of `Totals`.
_KINDS = ("Line", "Function", "Branch", "MC/DC")
_FRACTION = re.compile(r"(-?\d{1,15}) / (\d{1,15})")
_NUMBER = re.compile(r"-?\d{1,15}")
_RATE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?%")
_GO_TO = "Click to go to file "


class Row(Struct):
    totals: Totals
    #: The file's path where it was measured, as far as the page tells it.
    origin: str
    #: Whether the report had a page for it.
    linked: bool


class Index(Struct):
    header: Header
    #: By path from the report's root.
    files: dict[str, Row]
    problems: list[Problem]


def read_index(name: str, folder: str, text: str) -> Index:
    page = LexborHTMLParser(text)
    index = Index(page_header(page), {}, cut_short(name, page))
    columns = _columns(page)
    for first in page.css("td.coverFile"):
        link = first.css_first("a[href]")
        target = role_of(unquote((link.attrs["href"] or "").partition("#")[0])) if link else None
        if first.parent is None or (link and (not target or target[0] == "index")):
            continue
        label = words(first)
        steps = posixpath.join(folder, target[1] if target and ":" not in target[1] else label).split("/")
        path = "/".join(step for step in steps if step.strip("."))
        title = (link.attrs.get("title") or "") if link else ""
        origin = (
            title[len(_GO_TO) :] if title.startswith(_GO_TO) else posixpath.join(index.header.path, label)
        )
        values = [words(cell) for cell in cells(first.parent) for _ in range(_span(cell))]
        by_kind: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for (kind, heading), value in zip(columns, values, strict=False):
            by_kind[kind].append((heading, value))
        if path:
            index.files[path] = Row(Totals(*(_tally(by_kind[kind]) for kind in _KINDS)), origin, bool(link))
    return index


def read_descriptions(text: str) -> list[tuple[str, str]]:
    page = LexborHTMLParser(text)
    return list(zip(map(words, page.css("dt")), map(words, page.css("dd")), strict=False))


def _columns(page: LexborHTMLParser) -> list[tuple[str, str]]:
    """Each column's kind of coverage and, in version 2, its own heading."""
    rows = [cells(row) for row in page.css("tr:has(> td.tableHead)")]
    lower = iter([words(cell) for cell in rows[1] for _ in range(_span(cell))] if len(rows) > 1 else [])
    return [
        (
            next((kind for kind in _KINDS if words(cell).startswith(kind)), ""),
            "" if "rowspan" in cell.attrs else next(lower, ""),
        )
        for cell in (rows[0] if rows else [])
        for _ in range(_span(cell))
    ]


def _span(cell: LexborNode) -> int:
    span = cell.attrs.get("colspan") or ""
    return int(span[:2]) if span.isdecimal() else 1


def _tally(values: list[tuple[str, str]]) -> Tally:
    text = " ".join(value for _, value in values)
    numbers = {heading: int(value) for heading, value in values if _NUMBER.fullmatch(value)}
    rate = _RATE.search(text)
    if fraction := _FRACTION.search(text):
        count, found = int(fraction[1]), int(fraction[2])
        hit = found + count if count < 0 else count  # `--missed` writes negative numbers.
    else:
        found = abs(numbers.get("Total", 0))
        hit = numbers.get("Hit", found - abs(numbers.get("Missed", found)))
    return stated_tally(hit, found, rate[1] if rate else None)
