"""Coverage as Cobertura XML, which GitLab, Jenkins and Azure DevOps show."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from mkdocs_reforge.coverage.export import note_partial_files
from mkdocs_reforge.coverage.report import FileSummary, Report
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.cobertura.reader import class_name
from mkdocs_reforge.model.coverage import Branch, Count, FileCoverage, Tally, Totals

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SIGNATURE = re.compile(r"\((?:[^()]|\([^()]*\))*\)(?: ?(?:const|volatile|&))*$")


def export_cobertura(build: Build, reports: Iterable[Report]) -> str:
    packages = defaultdict(list)
    for report in reports:
        names = {
            path: _filename(file.location, build.settings.project_dir) for path, file in report.files.items()
        }
        calls = {
            path: Call(_class, names[path], result_of(file.coverage), result_of(file.summarising)).uncached()
            for path, file in report.files.items()
        }
        results = build.read(calls)
        for path, result in results.items():
            packages[posixpath.dirname(path).replace("/", ".")].append(result)
        note_partial_files(
            build, report, {path: totals for path, (_, totals) in results.items()}, "Cobertura"
        )
    return "".join(f"{line}\n" for line in _document(packages))


def _filename(location: str, project: Path) -> str:
    """From the project's folder if it is inside that, as GitLab needs it."""
    return location.removeprefix(f"{project.as_posix()}/")


def _document(packages: dict[str, list[tuple[str, Totals]]]) -> Iterator[str]:
    totals = sum((totals for classes in packages.values() for _, totals in classes), Totals())
    counts = " ".join(
        f'{kind}-covered="{tally.hit}" {kind}-valid="{tally.found}"'
        for kind, tally in (("lines", totals.lines), ("branches", totals.branches))
    )
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield f'<coverage {_rates(totals)} {counts} version="mkdocs-reforge" timestamp="0">'
    yield "<sources><source>.</source></sources>\n<packages>"
    for name, classes in sorted(packages.items()):
        rates = _rates(sum((each for _, each in classes), Totals()))
        yield f"<package name={_quoted(name)} {rates}><classes>"
        yield from (text for text, _ in classes)
        yield "</classes></package>"
    yield "</packages>\n</coverage>"


def _class(filename: str, coverage: FileCoverage, summary: FileSummary) -> tuple[str, Totals]:
    """Its XML, and the totals of what that lists."""
    branches = defaultdict(list)
    for branch in (branch for branch in coverage.branches if not branch.unreachable):
        branches[branch.line].append(branch)
    # Cobertura has no branch without a line, so such a branch goes to the measured line before it.
    numbers = list(coverage.lines)
    for line in sorted(branches.keys() - coverage.lines.keys()) if numbers else ():
        branches[numbers[max(bisect_left(numbers, line) - 1, 0)]] += branches.pop(line)
    lines = [
        _line(number, count, branches[number] if index == 0 else [])
        for number, total in coverage.lines.items()
        for index, count in enumerate(coverage.repeats.get(number, [total]))
    ]
    totals = coverage.counted() if numbers else Totals()
    head = f"<class name={_quoted(class_name(filename))} filename={_quoted(filename)} {_rates(totals)}>"
    parts = [head, "<methods>", *_methods(coverage, summary), "</methods>", "<lines>", *lines, "</lines>"]
    return "\n".join([*parts, "</class>"]), totals


def _methods(coverage: FileCoverage, summary: FileSummary) -> Iterator[str]:
    numbers = list(coverage.lines)
    for routine in (each for outer in summary.routines for each in (outer, *outer.inner)):
        end = routine.end if routine.lines.found else 0
        rest = numbers[bisect_right(numbers, routine.line) : bisect_right(numbers, end)]
        for variant in routine.variants:
            signature = found[0] if (found := _SIGNATURE.search(variant.demangled)) else ""
            name = variant.demangled.removesuffix(signature)
            counts = {routine.line: variant.count} if routine.line else {}
            # The lines of a template have the counts of all its instantiations.
            counts |= {line: coverage.lines[line] if variant.count else 0 for line in rest}
            rates = _rates(Totals(Tally.of(counts.values())))
            hits = "" if counts else f' hits="{int(variant.count)}"'
            yield f"<method name={_quoted(name)} signature={_quoted(signature)} {rates}{hits}><lines>"
            yield from (_line(line, count, []) for line, count in counts.items())
            yield "</lines></method>"


def _line(number: int, count: Count, branches: list[Branch]) -> str:
    start = f'<line number="{number}" hits="{int(count) or int(bool(count))}"'
    if not branches:
        return f'{start} branch="false"/>'
    tally = Tally.of(branch.taken for branch in branches)
    percent = tally.hit * 100 // tally.found
    return f'{start} branch="true" condition-coverage="{percent}% ({tally.hit}/{tally.found})"/>'


def _rates(totals: Totals) -> str:
    line, branch = (
        tally.hit / tally.found if tally.found else 1 for tally in (totals.lines, totals.branches)
    )
    return f'line-rate="{line:.6f}" branch-rate="{branch:.6f}" complexity="0"'


def _quoted(text: str) -> str:
    return quoteattr(_NOT_XML.sub("\ufffd", text))
