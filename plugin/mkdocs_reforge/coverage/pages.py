"""Directories, files and the untested API, as documents."""

import heapq
from os.path import commonprefix

from markupsafe import Markup
from msgspec import Struct

from mkdocs_reforge.coverage.report import FileSummary, PathEntry
from mkdocs_reforge.coverage.rows import api_link, file_rows, function_rows, line_marks
from mkdocs_reforge.coverage.treemap import treemap
from mkdocs_reforge.coverage.trend.chart import render_trend
from mkdocs_reforge.coverage.trend.records import Trend
from mkdocs_reforge.model.coverage import About, FileCoverage, Tally, Thresholds, Totals
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.listing import render_listing
from mkdocs_reforge.rendering.templates import Templates

_MOST_MISSED = 8
KINDS = {"lines": "Lines", "functions": "Functions", "branches": "Branches", "conditions": "MC/DC"}


class CoverageContext(Struct):
    """What every page of a report is rendered with. URLs are from the report's mount."""

    templates: Templates
    thresholds: Thresholds
    url: str
    title: str
    trail: list[Link] = []
    #: Pages of the API that are about the same thing.
    related: list[Link] = []
    trend: Trend | None = None


def directory_page(
    place: CoverageContext, folder: PathEntry, about: About | None, lacks_sources: bool
) -> Document:
    """The report's overview if there is an `about`."""
    files = folder.files()
    missed = heapq.nlargest(_MOST_MISSED, files, key=lambda file: file.totals.lines.missed)
    return _document(
        "coverage/directory.html",
        place,
        folder.totals,
        folder=folder,
        about=about,
        lacks_sources=lacks_sources,
        file_count=len(files),
        has_subfolders=any(child.children is not None for child in folder.children or ()),
        own_lines=sum(
            (child.totals.lines for child in folder.children or () if child.children is None), Tally()
        ),
        tiles=treemap(folder) if len(files) > 1 else [],
        most_missed=[file for file in missed if file.totals.lines.missed] if len(files) > 1 else [],
        rows=Markup("".join(file_rows(folder, _kinds(folder.totals), place.thresholds))),
    )


def file_page(
    place: CoverageContext,
    coverage: FileCoverage,
    summary: FileSummary,
    listing: Listing,
    api: dict[str, str],
    hint: bool,
) -> Document:
    """`api` has the documentation's URL by function key. With `hint`, the page says how to add the source."""
    rows = _with_measured_lines(listing, coverage)
    scope = _common_scope([routine.name for routine in summary.routines])
    docs = {key: relative(place.url, url) for key, url in api.items()}
    marks = line_marks(coverage)
    for routine in summary.routines:
        if routine.line and routine.key in docs:
            marks[routine.line] = marks.get(routine.line, ">") + api_link(routine, docs[routine.key])
    routines = [each for routine in summary.routines for each in (routine, *routine.inner)]
    return _document(
        "coverage/file.html",
        place,
        coverage.totals,
        summary=summary,
        api=api,
        written=Tally.of(routine.ran for routine in routines if not routine.is_lambda),
        lambdas=Tally.of(routine.ran for routine in routines if routine.is_lambda),
        scope=scope,
        rows=Markup("".join(function_rows(summary, scope, place.thresholds, bool(rows.numbers), docs))),
        listing=render_listing(rows, marks, summary.anchor) if rows.numbers else "",
        has_text=bool(listing.numbers),
        hint=hint,
    )


def badge_picture(templates: Templates, lines: Tally, thresholds: Thresholds) -> str:
    return templates.render(
        "coverage/badge.svg", rate=lines.rate if lines.found else "none", tone=lines.tone(thresholds)
    )


def _with_measured_lines(listing: Listing, coverage: FileCoverage) -> Listing:
    """Whatever was measured has a row, even where the text lacks it."""
    absent = {
        *coverage.lines,
        *(branch.line for branch in coverage.branches),
        *(condition.line for condition in coverage.conditions),
        *(function.line for function in coverage.functions if function.line),
    }.difference(listing.numbers)
    if not absent:
        return listing
    rows = sorted([*zip(listing.numbers, listing.lines, strict=True), *((number, "") for number in absent)])
    return Listing([number for number, _ in rows], [code for _, code in rows])


def _kinds(totals: Totals) -> dict[str, str]:
    return {kind: label for kind, label in KINDS.items() if getattr(totals, kind).found}


def _document(template: str, place: CoverageContext, totals: Totals, **context: object) -> Document:
    kinds = _kinds(totals)
    trend = render_trend(place.templates, place.trend)
    content = place.templates.render(
        template, place=place, totals=totals, kinds=kinds, trend=trend, **context
    )
    rates = ", ".join(f"{label} {getattr(totals, kind).rate}" for kind, label in kinds.items())
    return Document(place.title, content, f"Test coverage of {place.title}. {rates}".strip())


def _common_scope(names: list[str]) -> str:
    """Such as `ns::detail::`, which a table says once."""
    shared = commonprefix(names) if len(names) > 1 else ""  # noqa: RUF071 (names, not paths)
    return "".join(shared.rpartition("::")[:2])
