"""The trend of a report over the releases that have it."""

from mkdocs_reforge.coverage.report import PathEntry, Report
from mkdocs_reforge.coverage.trend.paths import joined_paths
from mkdocs_reforge.coverage.trend.records import Point, Trend
from mkdocs_reforge.coverage.trend.steps import ROOT, find_changes, key_of, keys_above, make_trends


def trace_releases(reports: dict[str, Report]) -> list[dict[str, Trend]]:
    """For the report of each release, oldest first, the trends of its pages.

    A file has the same trend in each release, so that equal pages are still stored once.
    """
    paths: list[dict[str, str]] = []
    known: set[str] = set()
    for report in reversed(reports.values()):
        paths.insert(0, joined_paths({path: file.origin for path, file in report.files.items()}, known))
        known.update(paths[0].values())
    pairs = list(zip(reports.values(), paths, strict=True))
    changes = find_changes(
        {joined[path]: file.summary.totals for path, file in report.files.items()} for report, joined in pairs
    )
    trends = make_trends(changes, changes, [Point(name) for name in reports], {}, "release")
    return [
        {key_of(entry): trends[key] for entry in report.root.walk() if (key := _key(entry, joined)) in trends}
        for report, joined in pairs
    ]


def _key(entry: PathEntry, joined: dict[str, str]) -> str:
    """Its key in the newest release. A folder has none if that release's root lies inside it."""
    if entry.children is None:
        return joined[entry.path]
    if not entry.path:
        return ROOT
    keys = {_ancestor(joined[file.path], file.path[len(entry.path) :].count("/")) for file in entry.files()}
    return keys.pop() if len(keys) == 1 else ""


def _ancestor(path: str, levels: int) -> str:
    above = keys_above(path)[1:]
    return above[-levels] if levels <= len(above) else ""
