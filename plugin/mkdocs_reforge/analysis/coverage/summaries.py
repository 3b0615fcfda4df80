"""The little that the rest of a site needs to know of a measured file."""

from mkdocs_reforge.analysis.coverage.revisions import why_stale
from mkdocs_reforge.analysis.coverage.routines import fold_functions
from mkdocs_reforge.model.reports import FileSummary, Reading


def summarise(reading: Reading, source: str) -> FileSummary:
    return FileSummary(
        totals=reading.coverage.totals,
        routines=fold_functions(reading.coverage),
        anchor=reading.anchor,
        has_source=bool(source),
        stale=why_stale(reading, source),
        path=reading.path,
        facts=reading.facts,
        problems=reading.problems,
    )
