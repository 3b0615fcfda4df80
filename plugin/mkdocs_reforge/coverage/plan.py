"""Plans the pages of a report."""

import posixpath
import re
from collections.abc import Iterator
from html import escape, unescape

from msgspec.structs import replace

from mkdocs_reforge.coverage.colours import colour_lines
from mkdocs_reforge.coverage.join import ReportLinks
from mkdocs_reforge.coverage.pages import CoverageContext, badge_picture, directory_page, file_page
from mkdocs_reforge.coverage.report import PathEntry, Report
from mkdocs_reforge.coverage.revisions import same_text, source_lines
from mkdocs_reforge.coverage.trend.records import Trend
from mkdocs_reforge.coverage.trend.steps import key_of
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import FileOutput, ForwardOutput, Output, PageOutput, Plan
from mkdocs_reforge.model.documents import Additions, Document
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.urls import join, relative, resolve

_HREF = re.compile(r'(<a [^>]*?href=")([^"]*)')


def plan_report(
    build: Build, plan: Plan, report: Report, links: ReportLinks, added: Additions, trends: dict[str, Trend]
) -> None:
    mount = report.input.mount
    links = replace(links, related=links.related | {"": links.related.get("", []) + added.links})
    badge = badge_picture(build.templates, report.root.totals.lines, build.settings.thresholds)
    outputs = [
        *_plan_folder(build, report, links, trends, report.root, []),
        *(_forward(report, old) for old in report.forwards),
        FileOutput(join(mount, "badge.svg"), badge),
        *(PageOutput(join(mount, link.url or ""), page) for link, page in links.untested_pages.items()),
    ]
    entries = [NavEntry(link.label, link.url) for link in (*links.untested_pages, *added.links)]
    plan.add_with_sidebar(report.input, outputs, report.navigation + entries, {})


def _forward(report: Report, old: str) -> ForwardOutput:
    url, target = (join(report.input.mount, each) for each in (old, report.forwards[old]))
    if old not in report.orders:
        return ForwardOutput(url, target)
    return ForwardOutput(url, target, f"?sort={report.orders[old]}", "files")


def plan_pasted_table(build: Build, report: Report, url: str) -> Iterator[Output]:
    if len(report.files) > 1:
        folder = report.root.skipping_lone_folders()
        for entry in folder.walk():  # Nothing that a pasted index lists has a page.
            entry.url = ""
        context = _context(build, "", folder.path or report.input.title, [], [], None)
        yield PageOutput(url, Call(directory_page, context, folder, None, False))
    for path in report.files if len(report.files) == 1 else ():
        trail = [Link(name) for name in path.split("/")[:-1]]
        yield PageOutput(url, _file_document(build, report, ReportLinks(), path, trail, None))


def _context(
    build: Build, url: str, title: str, trail: list[Link], related: list[Link], trend: Trend | None
) -> CoverageContext:
    return CoverageContext(build.templates, build.settings.thresholds, url, title, trail, related, trend)


def _plan_folder(
    build: Build,
    report: Report,
    links: ReportLinks,
    trends: dict[str, Trend],
    folder: PathEntry,
    trail: list[Link],
) -> Iterator[Output]:
    title, is_root = folder.name or report.input.title, folder is report.root
    context = _context(
        build, folder.url, title, trail, links.related.get(folder.path, []), trends.get(key_of(folder))
    )
    has_text = (file.summary.has_source for file in report.files.values())
    lacks_sources = is_root and report.has_local_sources and not links.listings and not any(has_text)
    document = Call(directory_page, context, folder, report.about if is_root else None, lacks_sources)
    yield PageOutput(join(report.input.mount, folder.url), document.with_time_limit(None))

    trail = [*trail, Link(title, folder.url)]
    for child in folder.children or ():
        if child.children is None:
            document = _file_document(build, report, links, child.path, trail, trends.get(key_of(child)))
            yield PageOutput(join(report.input.mount, child.url), document)
        else:
            yield from _plan_folder(build, report, links, trends, child, trail)


def _file_document(
    build: Build, report: Report, links: ReportLinks, path: str, trail: list[Link], trend: Trend | None
) -> Call[Document]:
    file, name, highlight = report.files[path], posixpath.basename(path), build.settings.highlight
    # Apart from the page, so that new counts reuse the colours.
    listing = Call(_colour, posixpath.splitext(name)[1][1:], file.source, highlight)
    listing = listing if highlight else listing.uncached()
    if path in links.listings:
        (doxygens, doxygens_url), url = links.listings[path], join(report.input.mount, file.url)
        listing = Call(
            _with_links, result_of(listing), file.source, result_of(doxygens), doxygens_url, url
        ).uncached()
    context = _context(build, file.url, name, trail, links.related.get(path, []), trend)
    counts = result_of(file.coverage), result_of(file.summarising), result_of(listing)
    return Call(file_page, context, *counts, links.api.get(path, {}), report.has_local_sources)


def _colour(suffix: str, source: str, highlight: bool) -> Listing:
    lines = (
        colour_lines(suffix, source_lines(source)) if highlight else source_lines(escape(source, quote=False))
    )
    return Listing(list(range(1, len(lines) + 1)), lines)


def _with_links(ours: Listing, source: str, doxygens: Listing, doxygens_url: str, url: str) -> Listing:
    """Doxygen's lines link to symbols, but lack the documentation comments that ours have."""

    def moved(link: re.Match[str]) -> str:
        return link[1] + escape(relative(url, resolve(doxygens_url, unescape(link[2]))))

    text = dict(enumerate(source_lines(source), 1))
    lines = dict(zip(ours.numbers, ours.lines, strict=True))
    for number, html in zip(doxygens.numbers, doxygens.lines, strict=True):
        if not text or (number in text and same_text(html, text[number])):
            lines[number] = _HREF.sub(moved, html)
    return Listing(list(lines), list(lines.values()))
