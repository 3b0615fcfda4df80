"""The index pages of a genhtml report, and what all of its pages have in common."""

import posixpath
import re
from collections import defaultdict
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.html_parser import parse_html, words
from mkdocs_reforge.formats.lcov.values import Header, read_header, stated_tally
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.problems import Problem

Role = Literal["source", "functions", "frame", "index", "descriptions"]

_ROLES: dict[Role, str] = {
    "source": r"(.+)\.gcov",
    "frame": r"(.+)\.gcov\.(?:frameset|overview)",
    "functions": r"(.+)\.func(?:-sort)?(?:-\w)?",
    "index": r"(?:(.+)/)?index(?:-[\w-]+)?",
    "descriptions": r"()descriptions",
}

_SORTED = re.compile(r"(?:-sort|\.func)-(\w)\.\w+$")
_ORDERS = {"l": "lines", "f": "functions", "b": "branches", "m": "mcdc", "c": "calls"}

#: How the headings start, in the order of `Totals`.
_KINDS = ("Line", "Function", "Branch", "MC/DC")
_FRACTION = re.compile(r"(-?\d{1,15}) / (\d{1,15})")
_NUMBER = re.compile(r"-?\d{1,15}")
_RATE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?%")
_GO_TO = "Click to go to file "
#: In a differential report, genhtml 2.0 leaves quotes open in these links, which then swallow cells.
_LINE_LINK = re.compile(r'<a href="[^"<]*#L\d+" (?:class="tla|title="Go to first |(?=</a>))[^<>]*>?')


def role_of(name: str) -> tuple[Role, str] | None:
    """What a page shows, and the path of the file or directory that it is about."""
    for role, pattern in _ROLES.items():
        if match := re.fullmatch(rf"{pattern}\.\w+", name, re.IGNORECASE):
            return role, match[1] or ""
    return None


def order_of(name: str) -> str:
    """The column that a sorted page is sorted by."""
    match = _SORTED.search(name)
    return _ORDERS.get(match[1], "") if match else ""


def cells(row: LexborNode) -> list[LexborNode]:
    return [child for child in row.iter() if child.tag in ("td", "th")]


def page_header(page: LexborHTMLParser) -> Header:
    return read_header(" ".join(map(words, page.css("td[class^=header]"))))


def cut_short(name: str, page: LexborHTMLParser) -> list[Problem]:
    whole = page.css_first("td.versionInfo")
    return [] if whole else [Problem(name, "has no footer, so it seems to be cut short")]


def role_by_content(text: str) -> tuple[Role, str]:
    """As `role_of`, for a page that was saved under another name."""
    page = parse_html(text)
    path = _plain_path(page_header(page).path)
    if page.css_first("pre.source"):
        return "source", path or "source"
    return ("functions", path or "source") if page.css_first("td.coverFn") else ("index", path)


class IndexRow(Struct):
    totals: Totals
    #: The file's path where it was measured, as far as the page gives it.
    origin: str
    #: Whether the report had a page for it.
    linked: bool


class Index(Struct):
    header: Header
    #: By path from the report's root.
    files: dict[str, IndexRow]
    problems: list[Problem]
    #: The folders whose index pages it links to, from its own.
    folders: list[str] = []


def read_index(name: str, folder: str, text: str) -> Index:
    page = parse_html(_LINE_LINK.sub("", text))
    index = Index(page_header(page), {}, cut_short(name, page))
    columns = _columns(page)
    for first in page.css("td.coverFile, td.coverDirectory"):
        link = first.css_first("a[href]")
        target = role_of(unquote((link.attrs["href"] or "").partition("#")[0])) if link else None
        if target and target[0] == "index" and (inner := _plain_path(target[1])):
            index.folders.append(inner)
        if first.parent is None or (link and (not target or target[0] == "index")):
            continue
        label = words(first)
        path = _plain_path(posixpath.join(folder, target[1] if target and ":" not in target[1] else label))
        title = (link.attrs.get("title") or "") if link else ""
        origin = (
            title[len(_GO_TO) :] if title.startswith(_GO_TO) else posixpath.join(index.header.path, label)
        )
        values = [words(cell) for cell in cells(first.parent) for _ in range(_span(cell))]
        by_kind: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for (kind, heading), value in zip(columns, values, strict=False):
            by_kind[kind].append((heading, value))
        if path:
            index.files[path] = IndexRow(
                Totals(*(_row_tally(by_kind[kind]) for kind in _KINDS)), origin, bool(link)
            )
    return index


def _plain_path(path: str) -> str:
    return "/".join(name for name in path.split("/") if name.strip("."))


def read_descriptions(text: str) -> list[tuple[str, str]]:
    page = parse_html(text)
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


def _row_tally(values: list[tuple[str, str]]) -> Tally:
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
