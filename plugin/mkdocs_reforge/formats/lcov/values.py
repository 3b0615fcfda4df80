"""Counts as tracefiles and reports write them, and the totals at the top of a genhtml page."""

import re
from functools import lru_cache

from msgspec import Struct

from mkdocs_reforge.formats.merging import LARGEST_INTEGER, add
from mkdocs_reforge.model.coverage import BranchKind, Count, Tally, Totals

MAX_LINE = 10_000_000
BRANCH_KINDS: dict[str, BranchKind] = {"": "", "e": "exception", "f": "fallthrough"}
_LARGEST_COUNT = 1e200

_LABEL = r"(?:(?:Test|Current|Baseline)(?: Date)?|Date|Legend|Lines|Functions|Branches|MC/DC):"
_FACT = re.compile(
    rf"\b((?:Test |Current |Baseline )?Date|Test|Current|Baseline): (.*?) ?(?=\( ?view desc|{_LABEL}|$)"
)
_COLUMNS = r"(?:Hit|Found) (?:Total|Hit)\b|Coverage Total\b|Total (?:Hit|Missed)\b"
_VIEW = re.compile(rf"top level\b(.*?) ?(?:\( ?source\b|{_COLUMNS}|{_LABEL}|$)")
_DASH = re.compile(" [-\N{EN DASH}] ")
#: The rate comes first in version 2, and last in version 1. An empty cell is a 0.
_TALLY = r"\b{}: ?(?:(\d{{1,3}}(?:\.\d+)?) ?% ?|- )?(\d{{1,15}})(?: (?:/ )?-?(\d{{1,15}}))?\b(?!\.)"


# The same few numbers come again and again, and a cache is quicker than a call.
@lru_cache(maxsize=1 << 14)
def read_count(text: str) -> Count:
    """Raises `ValueError` for anything but a finite number."""
    try:
        count: Count = int(text)
    except ValueError:
        count = float(text)
        count = int(count) if count.is_integer() and abs(count) < LARGEST_INTEGER else count
    if not -_LARGEST_COUNT < count < _LARGEST_COUNT:
        raise ValueError(text)
    return add(0, count)


@lru_cache(maxsize=1 << 14)
def read_line_number(text: str) -> int:
    if not 0 <= (number := int(text)) <= MAX_LINE:
        raise ValueError(text)
    return number


def stated_tally(hit: int, found: int, percent: str | None) -> Tally:
    """Where a count contradicts its rate, the rate is right: genhtml 2.5 counts some branches twice."""
    if percent:
        expected, precision = float(percent) * found / 100, 10 ** -len(percent.partition(".")[2])
        if abs(hit - expected) > precision * found / 100:
            hit = round(expected)
    return Tally(min(max(hit, 0), found), found)


class Header(Struct):
    #: Of the file or directory that the page is about.
    path: str
    #: None if it states none.
    totals: Totals | None
    facts: list[tuple[str, str]]


def read_header(text: str) -> Header:
    text = " ".join(text.split())
    view = _VIEW.search(text)
    path = (
        "/".join(step.strip().rstrip("/") for step in _DASH.split(f"{view[1]} ") if step.strip())
        if view
        else ""
    )
    missed = "Total Missed" in text
    tallies = [_tally(text, label, missed) for label in ("Lines", "Functions", "Branches", "MC/DC")]
    totals = Totals(*(tally or Tally() for tally in tallies)) if any(tallies) else None
    return Header(path, totals, [(label, value) for label, value in _FACT.findall(text) if value])


def _tally(text: str, label: str, missed: bool) -> Tally | None:
    if not (match := re.search(_TALLY.format(label), text)):
        return None
    percent, first, second = match[1], int(match[2]), int(match[3] or 0)
    if percent:
        return stated_tally(first - second if missed else second, first, percent)
    return Tally(min(first, second), max(first, second)) if match[3] else None
