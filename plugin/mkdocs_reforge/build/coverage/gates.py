"""The coverage that a build must reach."""

from collections.abc import Iterable

from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.model.coverage import Tally


def check_coverage(reports: Iterable[Report], least: float) -> str | None:
    """Why the reports together cover less than `least` percent of their lines, if they do."""
    lines = sum((report.root.totals.lines for report in reports), Tally())
    if lines.percent is None:
        return f"no lines were measured, so line coverage does not reach {least:g}%"
    # The exact rate decides, as in lcov: 79.96% is shown as 80.0%, but is under 80.
    if lines.hit * 100 >= round(least * lines.found, 6):
        return None
    rate = lines.rate if lines.percent < least else f"{lines.hit / lines.found:.4%}"
    return f"line coverage is {rate} ({lines.hit:,} of {lines.found:,}), under the required {least:g}%"
