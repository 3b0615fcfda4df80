"""Summarises a file as far as a gate needs it."""

from mkdocs_reforge.coverage.report import FileSummary
from mkdocs_reforge.coverage.revisions import why_stale
from mkdocs_reforge.model.coverage import ParsedFile


def summarise_counts(parsed: ParsedFile, _path: str, source: str) -> FileSummary:
    """A summary that lists no functions."""
    return FileSummary(
        totals=parsed.coverage.totals,
        routines=[],
        anchor=parsed.anchor,
        has_source=bool(source),
        stale=why_stale(parsed, source),
        path=parsed.path,
        facts=parsed.facts,
        problems=parsed.problems,
    )
