"""Groups the functions that a compiler made by the source function that they came from."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate
from math import inf
from zlib import crc32

from mkdocs_reforge.coverage.bodies import Bodies, is_c_family
from mkdocs_reforge.coverage.counts import summarise_counts
from mkdocs_reforge.coverage.report import FileSummary, SourceFunction, Variant
from mkdocs_reforge.model.coverage import FileCoverage, ParsedFile, Tally
from mkdocs_reforge.names.demangling import CompiledName, Step, read_name

_LONGEST_SHOWN = 1000
#: Between two functions, there is usually a closing brace and a blank line.
_WIDEST_GAP = 2


def summarise_file(parsed: ParsedFile, path: str, source: str, listing: str = "") -> FileSummary:
    """Without the source, the text of Doxygen's `listing` shows where the functions end."""
    summary = summarise_counts(parsed, path, source)
    text = "" if summary.stale else source or listing
    summary.routines = fold_functions(parsed.coverage, parsed.path or path, text)
    return summary


def fold_functions(coverage: FileCoverage, path: str = "", source: str = "") -> list[SourceFunction]:
    folded: dict[Hashable, tuple[CompiledName, SourceFunction]] = {}
    for function in coverage.functions:
        name = read_name(function.name)
        key = _identity(name, function.line)
        if key not in folded:
            step = name.inner or name.outer
            parameters = None if step.parameters is None else list(step.parameters)
            folded[key] = (
                name,
                SourceFunction(
                    _cut(step.name), parameters, step.const, function.line, [], is_lambda=name.is_lambda
                ),
            )
        routine = folded[key][1]
        routine.variants.append(Variant(function.name, _cut(name.demangled, tell_apart=True), function.count))
        routine.end = max(routine.end, function.end)
    routines = _nest(list(folded.values()))
    _measure(routines, coverage, path, source)
    return routines


def _identity(name: CompiledName, line: int) -> Hashable:
    """The instantiations of a template differ in their parameter types, so only the count is compared."""

    def shape(step: Step) -> Hashable:
        types = len(step.parameters or ()) if name.is_template else step.parameters
        return step.name, step.const, None if line and name.is_template else types

    return (
        line,
        shape(name.outer),
        name.inner and (name.inner.name if line and name.is_lambda else shape(name.inner)),
    )


def _cut(text: str, tell_apart: bool = False) -> str:
    if len(text) <= _LONGEST_SHOWN:
        return text
    return text[:_LONGEST_SHOWN] + (f"… ({crc32(text.encode()):08x})" if tell_apart else "…")


def _nest(folded: list[tuple[CompiledName, SourceFunction]]) -> list[SourceFunction]:
    routines = [routine for name, routine in folded if not name.inner]
    by_name = defaultdict(list)
    for routine in routines:
        by_name[routine.name].append(routine)
    for name, routine in folded:
        if not name.inner:
            continue
        if owners := [owner for owner in by_name[name.outer.name] if owner.line <= routine.line]:
            types = list(name.outer.parameters or ())
            max(owners, key=lambda owner: (owner.line, owner.parameters == types)).inner.append(routine)
        else:
            routine.name = f"{_cut(name.outer.name)} / {routine.name}".removeprefix(" / ")
            routines.append(routine)
    for group in (routines, *(routine.inner for routine in routines)):
        group.sort(
            key=lambda routine: (
                routine.line,
                routine.name.rstrip("0123456789"),
                len(routine.name),
                routine.name,
            )
        )
    return routines


def _measure(routines: list[SourceFunction], coverage: FileCoverage, path: str, source: str) -> None:
    """A function's end comes from its record, or else from the source. Without one, it has no rate."""
    placed = [each for outer in routines for each in (outer, *outer.inner) if each.line]
    if source and (open_ended := [routine for routine in placed if not routine.end]):
        bodies = Bodies(path, source)
        for routine in open_ended:
            routine.end = bodies.end_of(routine.name, routine.line, routine.is_lambda)
    if is_c_family(path):  # In Python or JavaScript, a function's first line runs when it is defined.
        _find_inlined(placed, coverage)
    numbers = list(coverage.lines)
    hit_before = [0, *accumulate(map(bool, coverage.lines.values()))]
    starts = [*sorted({routine.line for routine in routines if not routine.is_lambda}), inf]
    for routine in (routine for routine in placed if routine.end or not routine.is_lambda):
        end = routine.end or starts[bisect_right(starts, routine.line)] - 1
        first, last = bisect_left(numbers, routine.line), bisect_right(numbers, end)
        if first < last:
            if routine.end:
                routine.lines = Tally(hit_before[last] - hit_before[first], last - first)
            routine.end = numbers[last - 1]


def _find_inlined(routines: list[SourceFunction], coverage: FileCoverage) -> None:
    """A function ran if one of its lines did, unless it shares that line with a function that was called."""
    numbers = list(coverage.lines)
    starts = {routine.line for routine in routines}
    shared = {line for routine in routines if routine.ran for line in (routine.line, routine.end)}
    called = {(routine.line, routine.end) for routine in routines if routine.ran}
    for routine in (routine for routine in routines if (routine.line, routine.end) not in called):
        first = bisect_left(numbers, routine.line)
        if routine.end:
            own = set(numbers[first : bisect_right(numbers, routine.end)])
        else:
            own = set(_opening_lines(routine.line, coverage, starts))
        if routine.is_lambda:  # The function around it runs its first and last lines.
            own = own - {routine.line, routine.end} if routine.end else set()
        routine.is_inlined = any(coverage.lines[line] for line in own - shared)


def _opening_lines(start: int, coverage: FileCoverage, starts: set[int]) -> Iterator[int]:
    """Where a function's end is unknown, its measured lines up to the first gap that could hide that end."""
    line = last = start
    while line - last <= _WIDEST_GAP and (line == start or line not in starts):
        if line in coverage.lines:
            yield (last := line)
        line += 1


def measure_unrecorded(
    parsed: ParsedFile, summary: FileSummary, path: str, source: str, places: list[tuple[str, int]]
) -> list[SourceFunction | None]:
    """For each name and first line, the function that has line counts but no record of its own, if any."""
    routines = [SourceFunction(name, None, False, line, []) for name, line in places]
    _measure(routines, parsed.coverage, path, source)
    recorded = sorted(each.line for each in summary.routines if not each.is_lambda)
    ends = {each.end for each in summary.routines if each.lines.found and not each.is_lambda}
    for routine in routines:
        routine.is_inlined = bool(routine.lines.hit)

    def is_alone(routine: SourceFunction) -> bool:
        overlaps = bisect_left(recorded, routine.line) < bisect_right(recorded, routine.end)
        return not overlaps and routine.end not in ends

    return [routine if routine.lines.found and is_alone(routine) else None for routine in routines]
