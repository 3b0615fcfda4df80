"""Leaves out the functions that an `exclude` pattern names."""

from msgspec.structs import replace

from mkdocs_reforge.coverage.report import FileSummary
from mkdocs_reforge.model.coverage import ParsedFile, Tally
from mkdocs_reforge.sources.filters import Filter, with_scopes


def excluded_functions(summary: FileSummary, patterns: Filter) -> list[str]:
    """Their compiled names. A function's lambdas and local classes go with it."""
    return [
        variant.raw
        for routine in summary.routines
        if patterns.excludes(*with_scopes(routine.name.partition(" / ")[0]))
        for each in (routine, *routine.inner)
        for variant in each.variants
    ]


def without_functions(parsed: ParsedFile, names: list[str]) -> ParsedFile:
    """Their lines stay, since they are part of a file that is published."""
    coverage, excluded = parsed.coverage, set(names)
    kept = [function for function in coverage.functions if function.name not in excluded]
    totals = replace(coverage.totals, functions=Tally.of(function.count for function in kept))
    return replace(parsed, coverage=replace(coverage, functions=kept, totals=totals))
