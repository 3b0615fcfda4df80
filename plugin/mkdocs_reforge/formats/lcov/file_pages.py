"""One file of a genhtml report, from its source page and its function table."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.html_parser import parse_html, words
from mkdocs_reforge.formats.lcov.index_pages import cells, cut_short, page_header
from mkdocs_reforge.formats.lcov.values import BRANCH_KINDS, read_count, read_line_number
from mkdocs_reforge.formats.merging import add
from mkdocs_reforge.model.coverage import Branch, Condition, Count, FileCoverage, Function, ParsedFile, Totals
from mkdocs_reforge.model.problems import Problem

#: A function's link points this many lines early, but never before the first.
_LINK_OFFSET = 2
_LINKED_LINE = re.compile(r"#L?(\d{1,8})$")
_CALLED = re.compile(r"(\w+)\s*\(")

# Noncharacters, which stand in the text for the start of a row, a branch and a condition.
_ROW, _BRANCH, _CONDITION = "\ufdd0", "\ufdd1", "\ufdd2"
#: A bracket opens a block of branches, or a decision's conditions.
_MARK = re.compile(rf"(\[ *)?([{_BRANCH}{_CONDITION}])")
_BRANCH_TITLE = re.compile(
    r'(?:\w+: )?(?:(?P<kind>exception|fallthrough) )?[Bb]ranch (?:"(?P<expression>.*)"|(?P<number>\d+)) '
    r"(?:was taken (?P<count>\d{1,30}(?:\.\d+)?(?:e\+\d\d)?) times?|was not (?P<not>taken|executed)"
    r"|(?P<unreachable>marked unreachable))(?: \(previously .*)?"
)
_CONDITION_TITLE = re.compile(
    r'(?:\w+: )?(?P<sense>True|False) sense of expression "(?P<expression>.*?)" (?:in group "\d+" )?'
    r"(?P<state>was sensitized|was not sensitized|was dropped|marked unreachable)(?: \(previously .*)?"
)
#: The count that a differential report shows in brackets is the baseline's.
_COUNT = re.compile(r"\s*(?:[A-Z]{3})?\s*(?:(\(.*\))|>(\d+)\*10\^(\d\d?)|(\S+))?\s*")
#: Lines that a page skips are shown blank, so one number could make a vast page.
_MOST_SKIPPED = 100_000
_EXCLUDED = ("EUB", "ECB", "DUB", "DCB")
_INVENTED = re.compile(
    r"/\* (?:EOF|\.\.\.|.* not found|\(content generated from .*|(?:BEGIN|END): function .*) \*/"
)

#: The number of its bracket in the row, and its title.
_Mark = tuple[int, re.Match[str]]


def read_file(
    source_name: str, source_text: str, table_name: str, table_text: str, listed: Totals | None
) -> ParsedFile:
    """Either page may be missing, and then has no name. `listed` is the file's row in its index."""
    parsed = ParsedFile(FileCoverage(Totals()))
    stated = listed
    if source_name:
        page = parse_html(source_text)
        parsed = read_source(source_name, page)
        parsed.problems += cut_short(source_name, page)
        stated = page_header(page).totals or stated
    if table_name:
        page = parse_html(table_text)
        parsed.coverage.functions = sorted(
            _functions(table_name, page, parsed), key=lambda f: (f.line, f.name)
        )
        parsed.problems += cut_short(table_name, page)
        stated = stated or page_header(page).totals
    # A count of hits may have been worked out from a rounded rate, so whole records are better.
    counted = parsed.coverage.counted()
    pairs = zip(counted, stated or counted, strict=True)
    parsed.coverage.totals = Totals(*(own if own.found == theirs.found else theirs for own, theirs in pairs))
    return parsed


def _functions(name: str, page: LexborHTMLParser, parsed: ParsedFile) -> Iterator[Function]:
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
            parsed.problems.append(Problem(name, f"{function[:60]!r} has no hit count, and is left out"))
            continue
        link = row[0].css_first("a[href]")
        linked = int(match[1]) if link and (match := _LINKED_LINE.search(link.attrs["href"] or "")) else 0
        line = _early_line(function, parsed) if linked == 1 else linked and linked + _LINK_OFFSET
        yield Function(function, max(count, 0), line)


def _early_line(function: str, parsed: ParsedFile) -> int:
    """Finds which of the first lines a function starts on: the measured one that best matches its name."""
    lines = dict(enumerate(parsed.source.split("\n", _LINK_OFFSET + 1), 1))

    def similarity(line: int) -> tuple[bool, int]:
        names = _CALLED.findall(lines.get(line, "")[:1000])
        return line in parsed.coverage.lines, max(
            (len(name) for name in names if name in function), default=0
        )

    return max(range(1, _LINK_OFFSET + 2), key=similarity)


def read_source(name: str, page: LexborHTMLParser) -> ParsedFile:
    if not (listing := page.css_first("pre.source")):
        problem = Problem(name, "is named as a source page of genhtml, but has no source")
        return ParsedFile(FileCoverage(Totals()), problems=[problem])
    heading = "".join(node.text() for node in page.css("pre.sourceHeading"))
    columns = ("Branch" in heading) + ("MC/DC" in heading)
    layout = re.compile(r"\s*(\d+)" + r"[^:\n]*:" * columns + r"([^:\n]*): ?(.*)")
    coverage = FileCoverage(Totals(), changes=_changes(listing) if "TLA" in heading else {})
    parsed = ParsedFile(coverage, anchor="%d" if listing.css_first("a[name]") else "L%d")
    titles = iter(_take_titles(listing))
    for number in listing.css("span[class^=lineNum]"):
        if number.text().strip().isdecimal():
            number.insert_before(_ROW)

    lines: list[str] = []
    rows = listing.text().split(_ROW)[1:]
    for row in rows:
        marks = list(_marks(row, titles)) if _BRANCH in row or _CONDITION in row else []
        try:
            if not (fields := layout.match(row)):
                raise ValueError(row)
            line, count = read_line_number(fields[1]), _read_count(fields[2])
            if line > len(rows) + _MOST_SKIPPED:
                raise ValueError(row)
        except ValueError:
            parsed.problems.append(Problem(name, f"row {row.strip()[:60]!r} cannot be read, and is left out"))
            continue
        lines += [""] * (line - len(lines) - 1)
        lines.append(fields[3])
        if count is not None and coverage.changes.get(line) not in _EXCLUDED:
            coverage.lines[line] = count
        if marks:
            coverage.branches += _branches(line, [mark for mark in marks if mark[1].re is _BRANCH_TITLE])
            coverage.conditions += _conditions(
                line, [mark for mark in marks if mark[1].re is _CONDITION_TITLE]
            )
    while lines and _INVENTED.fullmatch(lines[-1].strip()):
        lines.pop()
    parsed.source = "".join(f"{line}\n" for line in lines)
    return parsed


def _changes(listing: LexborNode) -> dict[int, str]:
    changes = {}
    for row in listing.css("span[id^=L]"):
        number = (row.id or "")[1:9]
        # The last such span has the count and the code; those before it are branches.
        if number.isdecimal() and (spans := row.css("span[class^=tla]")) and " : " in spans[-1].text():
            changes[int(number)] = (spans[-1].attrs["class"] or "")[3:6]
    return changes


def _take_titles(listing: LexborNode) -> list[re.Match[str]]:
    """Returns the title of each branch and condition, and leaves a mark in its place."""
    titles = []
    for node in listing.css("[title]"):
        title = node.attrs["title"] or ""
        if match := _BRANCH_TITLE.fullmatch(title) or _CONDITION_TITLE.fullmatch(title):
            titles.append(match)
            node.insert_before(_BRANCH if match.re is _BRANCH_TITLE else _CONDITION)
    return titles


def _marks(row: str, titles: Iterator[re.Match[str]]) -> Iterator[_Mark]:
    groups: Counter[str] = Counter()
    for bracket, kind in _MARK.findall(row):
        groups[kind] += bool(bracket)
        if (title := next(titles, None)) and not title.string.startswith(_EXCLUDED):
            yield max(groups[kind] - 1, 0), title


def _read_count(text: str) -> Count | None:
    if not (match := _COUNT.fullmatch(text)):
        raise ValueError(text)
    baseline, digits, exponent, exact = match.groups()
    if baseline:
        return 0
    if digits:
        return add(0, read_count(digits) * 10 ** int(exponent))
    return max(read_count(exact), 0) if exact else None


def _branches(line: int, marks: list[_Mark]) -> Iterator[Branch]:
    for block, title in marks:
        taken = None if title["not"] == "executed" else read_count(title["count"] or "0")
        name, kind = title["number"] or title["expression"], BRANCH_KINDS[(title["kind"] or "")[:1]]
        yield Branch(line, block, name, taken, kind, bool(title["unreachable"]))


def _conditions(line: int, marks: list[_Mark]) -> Iterator[Condition]:
    """A report says whether a condition was met, but not how often."""
    senses = Counter(group for group, _ in marks)
    seen: Counter[int] = Counter()
    for group, title in marks:
        state, size, index = title["state"], (senses[group] + 1) // 2, seen[group] // 2
        seen[group] += 1
        if state != "was dropped":
            taken, unreachable = int(state == "was sensitized"), state == "marked unreachable"
            yield Condition(
                line, size, index, title["sense"] == "True", taken, title["expression"], unreachable
            )
