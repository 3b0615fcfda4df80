"""One file of a report, from its source page and its function table."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.lcov.genhtml.page import cells, cut_short, page_header, words
from mkdocs_reforge.lcov.genhtml.source import read_source
from mkdocs_reforge.lcov.values import read_count
from mkdocs_reforge.model.coverage import FileCoverage, Function, Totals
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.reports import Reading

#: A function's link points this many lines early, but never before the first.
_LINK_OFFSET = 2
_LINKED_LINE = re.compile(r"#L?(\d{1,8})$")
_CALLED = re.compile(r"(\w+)\s*\(")


def read_file(
    source_name: str, source_text: str, table_name: str, table_text: str, listed: Totals | None
) -> Reading:
    """Either page may be missing, and then has no name. `listed` is the file's row in its index."""
    reading = Reading(FileCoverage(Totals()))
    stated = listed
    if source_name:
        page = LexborHTMLParser(source_text)
        reading = read_source(source_name, page)
        reading.problems += cut_short(source_name, page)
        stated = page_header(page).totals or stated
    if table_name:
        page = LexborHTMLParser(table_text)
        reading.coverage.functions = sorted(
            _functions(table_name, page, reading), key=lambda f: (f.line, f.name)
        )
        reading.problems += cut_short(table_name, page)
        stated = stated or page_header(page).totals
    # A count of hits may have been worked out from a rounded rate, so whole records are better.
    counted = reading.coverage.counted()
    pairs = zip(counted, stated or counted, strict=True)
    reading.coverage.totals = Totals(*(own if own.found == theirs.found else theirs for own, theirs in pairs))
    return reading


def _functions(name: str, page: LexborHTMLParser, reading: Reading) -> Iterator[Function]:
    rows = [row for tr in page.css("tr:has(> td[class^=coverFn])") if (row := cells(tr))]
    is_alias = [row[0].attrs.get("class") == "coverFnAlias" for row in rows]
    for row, alias, has_aliases in zip(rows, is_alias, [*is_alias[1:], False], strict=False):
        if has_aliases and not alias:  # It sums the rows below, which include itself.
            continue
        function = words(row[0])
        try:
            count = read_count(
                next(words(c) for c in row if (c.attrs.get("class") or "").endswith(("Hi", "Lo")))
            )
        except (ValueError, StopIteration):
            reading.problems.append(Problem(name, f"{function[:60]!r} has no hit count, and is left out"))
            continue
        link = row[0].css_first("a[href]")
        linked = int(match[1]) if link and (match := _LINKED_LINE.search(link.attrs["href"] or "")) else 0
        line = _early_line(function, reading) if linked == 1 else linked and linked + _LINK_OFFSET
        yield Function(function, max(count, 0), line)


def _early_line(function: str, reading: Reading) -> int:
    """Which of the first lines a function starts on: the measured one that has the most of its name."""
    lines = dict(enumerate(reading.source.split("\n", _LINK_OFFSET + 1), 1))

    def likeness(line: int) -> tuple[bool, int]:
        names = _CALLED.findall(lines.get(line, "")[:1000])
        return line in reading.coverage.lines, max(
            (len(name) for name in names if name in function), default=0
        )

    return max(range(1, _LINK_OFFSET + 2), key=likeness)
