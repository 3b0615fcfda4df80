"""Reads a tracefile of any producer. Each source file's sections are read and cached on their own."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from msgspec import Struct

from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.lcov.values import BRANCH_KINDS, read_count, read_line_number
from mkdocs_reforge.formats.merging import add, add_branch, merge_branches
from mkdocs_reforge.formats.results import CoverageData
from mkdocs_reforge.formats.source_paths import normalised_path
from mkdocs_reforge.model.coverage import (
    Branch,
    BranchKind,
    Condition,
    Count,
    FileCoverage,
    Function,
    ParsedFile,
    Tally,
    Totals,
)
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.inputs import Input

#: What a web viewer or a careless paste leaves before a record.
MARGIN = r"[ \t\ufeff\xa0]*(?:\d+[ \t\xa0:|.]+)?"
_START = re.compile(rf"\n{MARGIN}[SK]F:([^\n]*)")
_COUNTS = re.compile(rf"^{MARGIN}(DA|FN|FNDA|FNL|FNA|BRDA|BA|MCDC):", re.MULTILINE)
_SUMMARY = re.compile(r"\b(?:L|FN|BR)F:0*[1-9]")
_CUT_BETWEEN_SECTIONS = re.compile(r"end_of_record\s+TN:?.*\s*\Z")

#: Records as producers nearly always write them. Their numbers, and any sum of them, are within the limits.
_LINE, _HITS = "[0-9]{1,7}+", "[0-9]{1,11}+"
_PLAIN_LINE = re.compile(rf"\nDA:({_LINE}),({_HITS})(?=\n)")
_PLAIN_BRANCH = re.compile(rf"\nBRDA:({_LINE}),([ef]?U?{_HITS}),({_HITS}),(-|{_HITS})(?=\n)")
_PLAIN_FUNCTION = re.compile(rf"\nFN(?::({_LINE})(?:,({_LINE}))?|DA:({_HITS})),([A-Za-z_][!-~]*+)(?=\n)")

_MAX_PROBLEMS = 20
_MARGIN = re.compile(MARGIN)
_FUNCTION = re.compile(r"(\d+),(?:(\d+),)?(.+)")
_BLOCK = re.compile(r"([ef]?)(U?)(-?\d{1,18})")
_CONDITION = re.compile(r"(\d+),(U?)(\d{1,9}),([tf]),([^,]+),(\d{1,9}),(.*)")
#: Bazel's: not evaluated, not taken, taken.
_BAZEL_STATES = {"0": "-", "1": "0", "2": "1"}
#: In the order of `Totals`.
_SUMMARIES = (("LH", "LF"), ("FNH", "FNF"), ("BRH", "BRF"), ("MCH", "MCF"))


class TraceSection(Struct, array_like=True, gc=False):
    tracefile: str
    #: The line of its `SF` record.
    line: int
    #: All that follows, up to the next one.
    text: str


class Tracefile(Struct):
    by_path: dict[str, list[TraceSection]]
    problems: list[Problem]


def read_tracefiles(build: Build, input: Input) -> CoverageData:
    calls = {
        name: Call(split_tracefile, name, text_of(file)).uncached() for name, file in input.files.items()
    }
    sections: defaultdict[str, list[TraceSection]] = defaultdict(list)
    for _, tracefile in sorted(build.read(calls).items()):
        build.problems += input.located(tracefile.problems)
        for origin, found in tracefile.by_path.items():
            sections[origin] += found
    return CoverageData(input, {origin: Call(read_sections, found) for origin, found in sections.items()})


def split_tracefile(name: str, text: str) -> Tracefile:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    preamble, *pieces = _START.split("\n" + text)
    if not pieces:
        raise InputError("has no SF record, so it names no source file")
    result = Tracefile({}, [])
    if stray := _COUNTS.search(preamble):
        cause = f"{stray[1]} record before the first SF record; it is left out"
        result.problems.append(Problem(name, cause, preamble.count("\n", 0, stray.end())))
    line = preamble.count("\n")
    for written, body in zip(pieces[::2], pieces[1::2], strict=True):
        line += 1
        try:
            result.by_path.setdefault(normalised_path(written), []).append(TraceSection(name, line, body))
        except InputError as error:
            result.problems.append(Problem(name, f"SF record {error}; its section is left out", line))
        line += body.count("\n")
    if not _COUNTS.search(text) and not _SUMMARY.search(text):
        result.problems.append(Problem(name, "measures nothing: it has no counts"))
    elif _CUT_BETWEEN_SECTIONS.search(text[-1000:]):
        result.problems.append(Problem(name, "ends before a section's SF record, so it is cut short", line))
    return result


def read_sections(sections: list[TraceSection]) -> ParsedFile:
    reader = _Reader()
    for section in sections:
        reader.read(section)
    return reader.result()


class _Reader:
    def __init__(self) -> None:
        self.lines: dict[int, Count] = {}
        self.checksums: dict[int, str] = {}
        self.version = ""
        #: JavaScript has several functions of one name.
        self.functions: defaultdict[str, list[Function]] = defaultdict(list)
        #: Of each section.
        self.runs: list[list[Branch]] = []
        self.conditions: dict[tuple[int, int, int, bool], Condition] = {}
        self.summaries: Counter[str] = Counter()
        self.problems: list[Problem] = []

    def read(self, section: TraceSection) -> None:
        self.tracefile = section.tracefile
        self.places: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.calls: defaultdict[str, list[Count]] = defaultdict(list)
        self.leaders: dict[str, tuple[int, int]] = {}
        self.branches: dict[tuple[int, int, str], Branch] = {}
        self.bazel_branches: Counter[str] = Counter()
        records: dict[str, Callable[[str], None]] = {
            "DA": self._line,
            "BRDA": self._branch,
            "BA": self._bazel_branch,
            "FN": self._function,
            "FNDA": self._function_count,
            "FNL": self._leader,
            "FNA": self._alias,
            "MCDC": self._condition,
            "VER": self._version,
        }
        ended = False
        rows = self._plain_functions(self._plain_branches(self._plain_lines(section.text))).split("\n")
        for self.number, row in compress(enumerate(rows, section.line), rows):
            kind, _, value = row.partition(":")
            if kind not in records:
                row = _MARGIN.sub("", row, count=1).strip()
                kind, _, value = row.partition(":")
            try:
                if kind in records and not ended:
                    records[kind](value.strip())
                elif row == "end_of_record":
                    ended = True
                elif any(kind in pair for pair in _SUMMARIES):
                    self.summaries[kind] = max(self.summaries[kind], read_line_number(value))
                elif kind in records:
                    self._report(f"{kind} record after end_of_record is left out")
                elif row and kind != "TN" and not row.startswith(("#", "```")) and not row.isdigit():
                    self._report(f"unknown record {row[:60]!r} is left out")
            except (ValueError, KeyError):
                self._report(f"malformed {kind} record {row.strip()[:60]!r} is left out")
        if not ended:
            self.number = section.line
            self._report("this section has no end_of_record, so the file may be cut short")
        self._pair_functions()
        self.runs.append(list(self.branches.values()))

    def _plain_lines(self, text: str) -> str:
        """Reads most DA records at once, which is several times faster. Returns the text without them."""
        (numbers, counts), rest = _take_columns(_PLAIN_LINE, text)
        lines: dict[int, Count] = {}
        for line, count in zip(map(read_line_number, numbers), map(read_count, counts), strict=True):
            lines[line] = lines[line] + count if line in lines else count
        self.lines |= lines | {n: add(self.lines[n], lines[n]) for n in self.lines.keys() & lines.keys()}
        return rest

    def _plain_branches(self, text: str) -> str:
        """The same for BRDA records. Their order matters, so it reads either all of them or none."""
        (numbers, blocks, names, counts), rest = _take_columns(_PLAIN_BRANCH, text)
        if not numbers or "BRDA:" in rest or "BA:" in rest:
            return text
        lines = list(map(read_line_number, numbers))
        kinds, unreachable, indexes = zip(*map(_block, blocks), strict=True)
        branches = map(Branch, lines, indexes, names, map(_taken, counts), kinds, unreachable)
        self._add_branches(zip(lines, indexes, names, strict=True), branches)
        return rest

    def _plain_functions(self, text: str) -> str:
        """The same for FN and FNDA records."""
        columns, rest = _take_columns(_PLAIN_FUNCTION, text)
        if "FN:" in rest or "FNDA:" in rest or "FNA:" in rest:
            return text
        for line, end, count, name in zip(*columns, strict=True):
            if count:
                self.calls[name].append(int(count))
            else:
                self.places[name][int(line)] = int(end or 0)
        return rest

    def result(self) -> ParsedFile:
        functions = [function for named in self.functions.values() for function in named]
        stated = ((self.summaries[hit], self.summaries[found]) for hit, found in _SUMMARIES)
        coverage = FileCoverage(
            Totals(*(Tally(min(hit, found), found) for hit, found in stated)),
            dict(sorted(self.lines.items())),
            sorted(functions, key=attrgetter("line", "name")),
            merge_branches(self.runs),
            sorted(self.conditions.values(), key=lambda condition: (condition.line, condition.size)),
        )
        # Producers' summaries are often wrong, so they are used only where there are no records.
        coverage.totals = coverage.recounted()
        if (more := len(self.problems) - _MAX_PROBLEMS) > 1:
            first = self.problems[_MAX_PROBLEMS]
            cause = f"{more} more faulty records of the same source file start here"
            self.problems[_MAX_PROBLEMS:] = [Problem(first.file, cause, first.line)]
        return ParsedFile(coverage, checksums=self.checksums, problems=self.problems)

    def _report(self, cause: str) -> None:
        self.problems.append(Problem(self.tracefile, cause, self.number))

    def _count(self, text: str) -> Count:
        if (count := read_count(text)) >= 0:
            return count
        self._report(f"negative count {text} is taken as 0")
        return 0

    def _line(self, value: str) -> None:
        number, _, count = value.partition(",")
        count, _, checksum = count.partition(",")
        line, hits = read_line_number(number), self._count(count)
        self.lines[line] = add(self.lines[line], hits) if line in self.lines else hits
        if checksum and self.checksums.setdefault(line, checksum) != checksum:
            self._report(f"line {line} had another checksum before, so the counts are of different revisions")

    def _version(self, value: str) -> None:
        if self.version not in ("", value):
            self._report("the file had another version before, so the counts are of different revisions")
        self.version = value

    def _branch(self, value: str) -> None:
        number, block, rest = value.split(",", 2)
        name, taken = rest.rsplit(",", 1)  # An expression may contain commas.
        kind, unreachable, index = _block(block)
        count = None if taken.strip() == "-" else self._count(taken)
        key = (read_line_number(number), index, name.strip())
        self._add_branches([key], [Branch(*key, count, kind, unreachable)])

    def _add_branches(self, keys: Iterable[tuple[int, int, str]], branches: Iterable[Branch]) -> None:
        for key, branch in zip(keys, branches, strict=True):
            if (first := self.branches.setdefault(key, branch)) is not branch:
                add_branch(first, branch)

    def _bazel_branch(self, value: str) -> None:
        line, state = value.split(",")
        self._branch(f"{line},0,{self.bazel_branches[line]},{_BAZEL_STATES[state]}")
        self.bazel_branches[line] += 1

    def _condition(self, value: str) -> None:
        line, unreachable, size, sense, taken, index, expression = _groups(_CONDITION, value)
        key, count = (read_line_number(line), int(size), int(index), sense == "t"), self._count(taken)
        condition = self.conditions.setdefault(key, Condition(*key, 0, expression))
        condition.unreachable |= bool(unreachable)
        condition.taken = add(condition.taken, count)

    def _function(self, value: str) -> None:
        line, end, name = _groups(_FUNCTION, value)
        start, last = read_line_number(line), read_line_number(end or "0")
        self.places[name.strip()][start] = last

    def _function_count(self, value: str) -> None:
        count, name = value.split(",", 1)
        if not name:
            raise ValueError(value)
        calls = self._count(count)
        self.calls[name.strip()].append(calls)

    def _leader(self, value: str) -> None:
        index, line, *end = value.split(",", 2)
        self.leaders[index] = (read_line_number(line), read_line_number(end[0] if end else "0"))

    def _alias(self, value: str) -> None:
        index, counted = value.split(",", 1)
        line, end = self.leaders[index]
        self._function_count(counted)
        self.places[counted.partition(",")[2].strip()][line] = end

    def _pair_functions(self) -> None:
        """Pairs functions of one name with their counts, and with those of earlier sections, in order."""
        for name in self.places | self.calls:
            places, counts, known = self.places[name] or {0: 0}, self.calls[name], self.functions[name]
            if not known and len(places) == len(counts) == 1:
                known.append(Function(name, counts[0], *places.popitem()))
                continue
            known += (Function(name) for _ in range(len(places) - len(known)))
            for function, (line, end) in zip(known, places.items(), strict=False):
                function.line, function.end = function.line or line, max(function.end, end)
            for index, count in enumerate(counts):
                function = known[index % len(places)]
                function.count = add(function.count, count)


def _take_columns(record: re.Pattern[str], text: str) -> tuple[list[list[str]], str]:
    """The fields of a section's matching records, and its text with empty rows in their place."""
    body, *end = text.partition("end_of_record")
    pieces = record.split(body)
    between, *columns = (pieces[start :: record.groups + 1] for start in range(record.groups + 1))
    return columns, "\n".join(between) + "".join(end)


@lru_cache(maxsize=1 << 14)
def _taken(text: str) -> Count | None:
    return None if text == "-" else read_count(text)


@lru_cache(maxsize=1024)
def _block(text: str) -> tuple[BranchKind, bool, int]:
    kind, unreachable, index = _groups(_BLOCK, text.strip())
    return BRANCH_KINDS[kind], bool(unreachable), int(index)


def _groups(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if not (match := pattern.fullmatch(text)):
        raise ValueError(text)
    return match.groups("")
