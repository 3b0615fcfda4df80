"""Groups the functions that a compiler made by the source function that they came from."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from itertools import accumulate
from zlib import crc32

from mkdocs_reforge.coverage.report import FileSummary, SourceFunction, Variant
from mkdocs_reforge.coverage.revisions import why_stale
from mkdocs_reforge.model.coverage import FileCoverage, ParsedFile, Tally
from mkdocs_reforge.names.demangling import CompiledName, Step, read_name

_LONGEST_SHOWN = 1000


def summarise_file(parsed: ParsedFile, source: str) -> FileSummary:
    return FileSummary(
        totals=parsed.coverage.totals,
        routines=fold_functions(parsed.coverage),
        anchor=parsed.anchor,
        has_source=bool(source),
        stale=why_stale(parsed, source),
        path=parsed.path,
        facts=parsed.facts,
        problems=parsed.problems,
    )


def fold_functions(coverage: FileCoverage) -> list[SourceFunction]:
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
    _measure(routines, coverage)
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


def _measure(routines: list[SourceFunction], coverage: FileCoverage) -> None:
    """If a function's end is not recorded, it gets the measured lines up to the next one, as in lcov."""
    numbers = list(coverage.lines)
    hit_before = [0, *accumulate(map(bool, coverage.lines.values()))]
    starts = sorted({routine.line for routine in routines if not routine.is_lambda})
    for routine in (each for outer in routines for each in (outer, *outer.inner)):
        if not routine.line or (routine.is_lambda and not routine.end):
            continue
        following = bisect_right(starts, routine.line)
        end = routine.end or (
            starts[following] - 1 if following < len(starts) else max(numbers[-1:], default=0)
        )
        first, last = bisect_left(numbers, routine.line), bisect_right(numbers, end)
        if first < last:
            routine.end, routine.lines = (
                numbers[last - 1],
                Tally(hit_before[last] - hit_before[first], last - first),
            )
