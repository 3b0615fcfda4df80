"""Coverage as JSON records, and as a tracefile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from mkdocs_reforge.coverage.report import FileSummary, Report, SourceFunction
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.model.coverage import Branch, FileCoverage, Tally, Totals
from mkdocs_reforge.model.problems import Problem


def coverage_record(path: str, url: str, summary: FileSummary) -> dict[str, object]:
    return {
        "path": path,
        "url": url,
        **totals_record(summary.totals),
        "routines": [_routine(routine) for routine in summary.routines],
    }


def tracefile_section(path: str, coverage: FileCoverage, extended: bool) -> str:
    """Unless `extended`, it leaves out the syntax of lcov 2 that version 1 would silently miscount."""
    return "".join(f"{record}\n" for record in _records(path, coverage, extended))


def totals_record(totals: Totals) -> dict[str, dict[str, int]]:
    return dict(zip(totals.__struct_fields__, map(tally_record, totals), strict=True))


def tally_record(tally: Tally) -> dict[str, int]:
    return {"hit": tally.hit, "found": tally.found}


def _routine(routine: SourceFunction) -> dict[str, object]:
    return {
        "name": routine.name + routine.suffix,
        "line": routine.line or None,
        "lines": tally_record(routine.lines),
        "ran": routine.ran,
        "variants": [{"name": v.raw, "demangled": v.demangled, "count": v.count} for v in routine.variants],
        "inner": [_routine(inner) for inner in routine.inner],
    }


def _records(path: str, coverage: FileCoverage, extended: bool) -> Iterator[str]:
    totals = coverage.recounted()
    yield "TN:"
    yield f"SF:{path}"
    for function in coverage.functions:
        if function.line:
            end = f"{function.end}," if extended and function.end else ""
            yield f"FN:{function.line},{end}{function.name}"
    yield from (f"FNDA:{function.count},{function.name}" for function in coverage.functions)
    yield from _summary("FN", totals.functions)
    yield from map(_extended_branch, coverage.branches) if extended else _plain_branches(coverage.branches)
    yield from _summary("BR", totals.branches)
    for each in coverage.conditions:
        size, sense = f"{'U' * each.unreachable}{each.size}", "t" if each.sense else "f"
        yield f"MCDC:{each.line},{size},{sense},{each.taken},{each.index},{each.expression}"
    yield from _summary("MC", totals.conditions)
    yield from (f"DA:{line},{count}" for line, count in coverage.lines.items())
    yield from _summary("L", totals.lines)
    yield "end_of_record"


def _summary(kind: str, tally: Tally) -> list[str]:
    return [f"{kind}F:{tally.found}", f"{kind}H:{tally.hit}"] if tally.found else []


def _extended_branch(branch: Branch) -> str:
    return _branch(branch, f"{branch.kind[:1]}{'U' * branch.unreachable}{branch.block}", branch.name)


def _plain_branches(branches: list[Branch]) -> Iterator[str]:
    blocks = defaultdict(list)
    for branch in branches:
        if not branch.unreachable:
            blocks[branch.line, branch.block].append(branch)
    for block in blocks.values():
        numbered = all(branch.name.isdecimal() for branch in block)
        for index, branch in enumerate(block):
            yield _branch(branch, str(branch.block), branch.name if numbered else str(index))


def _branch(branch: Branch, block: str, name: str) -> str:
    return f"BRDA:{branch.line},{block},{name},{'-' if branch.taken is None else branch.taken}"


def coverage_records(report: Report) -> list[dict[str, object]]:
    return [coverage_record(path, file.url, file.summary) for path, file in report.files.items()]


def export_tracefile(build: Build, reports: Iterable[Report], *, extended: bool = False) -> str:
    sections = []
    for report in reports:
        calls = {
            path: Call(_section, file.origin, result_of(file.coverage), extended).uncached()
            for path, file in report.files.items()
        }
        results = build.read(calls)
        sections += [text for text, _ in results.values()]
        note_partial_files(build, report, {path: totals for path, (_, totals) in results.items()}, "lcov")
    return "".join(sections)


def note_partial_files(build: Build, report: Report, written: dict[str, Totals], reader: str) -> None:
    """`written` has the totals of the records that were exported of each file."""
    partial = [
        path
        for path, totals in written.items()
        if any(
            own.found < stated.found
            for own, stated in zip(totals, report.files[path].summary.totals, strict=True)
        )
    ]
    if partial:
        cause = f"{len(partial):,} files, such as {partial[0]}, have fewer records than they count"
        advice = f"{reader} will not count the rest"
        build.problems.append(Problem(str(report.input.source.paths[0]), f"{cause}; {advice}", lost=False))


def _section(path: str, coverage: FileCoverage, extended: bool) -> tuple[str, Totals]:
    coverage = replace(coverage, repeats={})  # A tracefile has each line once.
    return tracefile_section(path, coverage, extended), coverage.counted()
