"""A function table or an index that was copied out of a browser as text."""

import posixpath
import re
from collections.abc import Iterator

from mkdocs_reforge.formats.lcov.values import read_count, read_header, stated_tally
from mkdocs_reforge.model.coverage import FileCoverage, Function, ParsedFile, Tally, Totals
from mkdocs_reforge.model.problems import InputError, Problem

_SORT = r"(?:[\s|,;\"]*Sort by (?:function )?(?:name|hit count|[\w/]+ coverage))?"
_HEADING = re.compile(
    rf"Function\s+Name\b[\s\S]{{0,80}}?Hit\s+count{_SORT}(?:[ \t|]+(?:Lines|Branches|MC/DC){_SORT})*",
    re.IGNORECASE,
)
_LABELS = ("function name", "hit count")
_FOOTER = re.compile(r"Generated\s+by:", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"^[ \t]*\d+(?:[ \t:|.]+|$)", re.MULTILINE)
#: A table that lost its line breaks.
_RUN_ON = re.compile(r"(?<=\d) (?=_Z|_R|\?)")
_PROPORTION = re.compile(r"[\d.]{1,8} ?% ?\(\d+ / \d+\)")
_SEPARATORS = ' |,;"`'
#: A spreadsheet may have grouped the digits. Counts are whole, so `1.200` is no fraction.
_COUNT = re.compile(
    r"(?<=[ |,;\"])(?:[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3}){0,5}|\d{1,30}(?:\.\d{1,20})?(?:[eE]\+\d\d?)?)$"
)
_CATEGORY = re.compile(r" (?:Hit|Missed|[GU][NIB]C|[CL]BC|E[UC]B)$")

_INDEX_HEADING = re.compile(r"\b(?:Filename|File|Directory) (?:Sort by [a-z ]{1,20})?Line Coverage\b")
#: In the order of `Totals`.
_INDEX_KINDS = ("Line", "Function", "Branch", "MC/DC")
#: `6 / 7` in version 1, and `7 6` in version 2. Neither may run into the next rate or name.
_CELL = re.compile(r" (?:(\d{1,3}(?:\.\d+)?) ?%|-)(?: (-?\d{1,15})(?: (/ )?(-?\d{1,15}))?)?(?= |$)")
#: A bar is copied as its rate, once for each of its two pictures.
_ROW = re.compile(rf"(?<!\S)(?P<name>[^\s%]+)(?: ?[\d.]{{1,6}}%){{0,2}}(?P<cells>(?:{_CELL.pattern})+)")


def read_table(name: str, text: str) -> ParsedFile:
    text = "\n".join(_two_columns(text.splitlines()))
    heading = _HEADING.search(text)
    start, end = heading.span() if heading else (len(text),) * 2 if "top level" in text else (0, 0)
    top, rest = text[:start], text[end:]
    numbered = heading and re.search(r"(?:^|\n)[ \t]*\d+[ \t:|.]+$", top[-20:])
    header = read_header(_LINE_NUMBER.sub("", top) if numbered else top)
    first_line = text.count("\n", 0, len(text) - len(rest)) + 1
    functions, problems = _read_rows(name, _FOOTER.split(rest)[0], first_line)
    if not functions and not header.totals:
        raise InputError("has no row with a function's name and its hit count")
    if not heading and top:
        problems.append(Problem(name, "is no function table or index, so only its totals are read"))

    counted = Tally.of(function.count for function in functions)
    totals = header.totals or Totals()
    if not totals.functions.found:
        totals = Totals(totals.lines, counted, totals.branches, totals.conditions)
    elif heading and counted.found < totals.functions.found:
        cause = f"lists {counted.found} of the {totals.functions.found} functions that its heading counts"
        problems.append(Problem(name, cause, lost=False))
    return ParsedFile(
        FileCoverage(totals, functions=functions), path=header.path, facts=header.facts, problems=problems
    )


def _two_columns(rows: list[str]) -> Iterator[str]:
    """If the tabs survived, columns are found by their headings, in any order and among other columns."""
    columns: list[int] = []
    width = 0
    for row in rows:
        cells = row.split("\t")
        labelled = [i for label in _LABELS for i, cell in enumerate(cells) if cell.lower().startswith(label)]
        if len(labelled) == len(_LABELS):
            columns, width = labelled, len(cells)
        yield "\t".join(cells[column] for column in columns) if len(cells) == width else row


def _read_rows(name: str, text: str, first_line: int) -> tuple[list[Function], list[Problem]]:
    # By name, since version 2 lists a group's leader with its sum, and then again with its own count.
    functions: dict[str, Function] = {}
    waiting: dict[int, str] = {}
    for number, line in enumerate(text.split("\n"), first_line):
        for row in _RUN_ON.split(" ".join(line.split())):
            row = _PROPORTION.sub("", row).strip(_SEPARATORS)
            if row.isdecimal() and number - 1 in waiting:  # Some browsers copy each cell to its own line.
                row = f"{waiting.pop(number - 1)} {row}"
            row = _LINE_NUMBER.sub("", row)
            count = _COUNT.search(row, max(0, len(row) - 60))
            if count and (function := _CATEGORY.sub("", row[: count.start()].strip(_SEPARATORS))):
                functions[function] = Function(function, read_count(count[0].replace(count[1] or ",", "")))
            elif any(map(str.isalpha, row)):
                waiting[number] = row
    problems = [
        Problem(name, f"row {row[:60]!r} has no hit count, and is left out", n) for n, row in waiting.items()
    ]
    return list(functions.values()), problems


def read_pasted_index(text: str) -> dict[str, Totals]:
    """The totals of each file or directory that it lists. Nothing if it is no index."""
    text = " ".join(text.split())
    if not (heading := _INDEX_HEADING.search(text)):
        return {}
    folder, table = (
        read_header(text[: heading.start()]).path,
        text[heading.start() :].partition("Generated by:")[0],
    )
    rows = list(_ROW.finditer(table))
    headings = table[: rows[0].start()] if rows else ""
    kinds = sorted((kind for kind in _INDEX_KINDS if kind in headings), key=headings.index)
    listed = {}
    for row in rows:
        tallies = dict(zip(kinds, (_tally(*cell) for cell in _CELL.findall(row["cells"])), strict=False))
        path = "/".join(name for name in posixpath.join(folder, row["name"]).split("/") if name.strip("."))
        listed[path or row["name"]] = Totals(*(tallies.get(kind, Tally()) for kind in _INDEX_KINDS))
    return listed


def _tally(percent: str, first: str, slash: str, second: str) -> Tally:
    hit, found = map(int, (first, second) if slash else (second or 0, first or 0))
    return stated_tally(found + hit if hit < 0 else hit, abs(found), percent)
