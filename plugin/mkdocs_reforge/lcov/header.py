"""The box at the top of each genhtml page, read as text so that a pasted one reads the same."""

import re

from msgspec import Struct

from mkdocs_reforge.lcov.values import stated_tally
from mkdocs_reforge.model.coverage import Tally, Totals

_LABEL = r"(?:(?:Test|Current|Baseline)(?: Date)?|Date|Legend|Lines|Functions|Branches|MC/DC):"
_FACT = re.compile(
    rf"\b((?:Test |Current |Baseline )?Date|Test|Current|Baseline): (.*?) ?(?=\( ?view desc|{_LABEL}|$)"
)
_COLUMNS = r"(?:Hit|Found) (?:Total|Hit)\b|Coverage Total\b|Total (?:Hit|Missed)\b"
_VIEW = re.compile(rf"top level\b(.*?) ?(?:\( ?source\b|{_COLUMNS}|{_LABEL}|$)")
_DASH = re.compile(" [-\N{EN DASH}] ")
#: The rate comes first in version 2, and last in version 1. An empty cell is a 0.
_TALLY = r"\b{}: ?(?:(\d{{1,3}}(?:\.\d+)?) ?% ?|- )?(\d{{1,15}})(?: (?:/ )?-?(\d{{1,15}}))?\b(?!\.)"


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
