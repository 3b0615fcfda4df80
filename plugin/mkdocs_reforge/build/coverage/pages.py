"""Plans the pages of a report."""

import posixpath
import re
from collections.abc import Iterator
from html import escape, unescape

from mkdocs_reforge.analysis.coverage.revisions import same_text, source_lines
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.reports import MeasuredFile, Report
from mkdocs_reforge.build.outputs import FileOutput, ForwardOutput, Output, PageOutput
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.listings import Listing
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.reports import Entry
from mkdocs_reforge.model.urls import join, relative, resolve
from mkdocs_reforge.render.coverage.pages import Place, badge_picture, directory_page, file_page

_HREF = re.compile(r'(<a [^>]*?href=")([^"]*)')


def plan_report(build: Build, report: Report) -> list[Output]:
    mount = report.part.mount
    badge = badge_picture(build.templates, report.root.totals.lines, build.settings.thresholds)
    return [
        *_plan_folder(build, report, report.root, []),
        *(ForwardOutput(join(mount, old), join(mount, new)) for old, new in report.forwards.items()),
        FileOutput(join(mount, "badge.svg"), badge),
        *(PageOutput(join(mount, link.url or ""), page) for link, page in report.extra_pages.items()),
    ]


def plan_function_table(build: Build, report: Report, url: str) -> list[Output]:
    if len(report.files) > 1:
        folder = report.root.skipping_lone_folders()
        for entry in folder.walk():  # Nothing that a pasted index lists has a page.
            entry.url = ""
        place = Place(build.templates, build.settings.thresholds, "", folder.path or report.part.title)
        return [PageOutput(url, Call(directory_page, place, folder, None, False))]
    outputs: list[Output] = []
    for path, file in report.files.items():
        trail = [Link(name) for name in path.split("/")[:-1]]
        outputs.append(PageOutput(url, _file_document(build, report, file, posixpath.basename(path), trail)))
    return outputs


def _plan_folder(build: Build, report: Report, folder: Entry, trail: list[Link]) -> Iterator[Output]:
    title = folder.name or report.part.title
    place = Place(
        build.templates,
        build.settings.thresholds,
        folder.url,
        title,
        trail,
        report.related.get(folder.path, []),
    )
    is_root = folder is report.root
    has_text = (file.summary.has_source or file.listing for file in report.files.values())
    lacks_sources = is_root and report.part.kind == "tracefiles" and not any(has_text)
    document = Call(directory_page, place, folder, report.about if is_root else None, lacks_sources)
    yield PageOutput(join(report.part.mount, folder.url), document)

    trail = [*trail, Link(title, folder.url)]
    for child in folder.children or ():
        if child.children is None:
            document = _file_document(build, report, report.files[child.path], child.name, trail)
            yield PageOutput(join(report.part.mount, child.url), document)
        else:
            yield from _plan_folder(build, report, child, trail)


def _file_document(
    build: Build, report: Report, file: MeasuredFile, name: str, trail: list[Link]
) -> Call[Document]:
    highlight = build.settings.highlight
    # Apart from the page, so that new counts reuse the colours.
    listing = Call(_colour, posixpath.splitext(name)[1][1:], file.source, highlight, keep=highlight)
    if file.listing:
        listing = Call(
            _with_links, listing, file.source, *file.listing, join(report.part.mount, file.url), keep=False
        )
    place = Place(build.templates, build.settings.thresholds, file.url, name, trail, file.related)
    return Call(
        file_page, place, file.coverage, file.summarising, listing, file.api, report.part.kind == "tracefiles"
    )


def _colour(suffix: str, source: str, highlight: bool) -> Listing:
    if highlight:
        from mkdocs_reforge.render.coverage.colours import colour_lines  # Pygments is slow to import.

        lines = colour_lines(suffix, source_lines(source))
    else:
        lines = source_lines(escape(source, quote=False))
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
