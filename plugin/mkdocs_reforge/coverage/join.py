"""Puts coverage beside the API that it measures, and links each to the other."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct, field

from mkdocs_reforge.coverage.functions import measure_unrecorded, summarise_file
from mkdocs_reforge.coverage.matching import (
    FileMatches,
    LocatedFunction,
    compiled_name,
    functions_of,
    match_directories,
    match_files,
    match_functions,
    match_scopes,
)
from mkdocs_reforge.coverage.pages import CoverageContext
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.coverage.revisions import listed_text, why_different
from mkdocs_reforge.coverage.rows import line_marks
from mkdocs_reforge.coverage.untested import Untested, group_unmeasured, untested_page
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.documents import Additions, Badge, Document
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.paths import folders_of, share_only_a_name
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import across, join, page_of
from mkdocs_reforge.sources.filters import with_scopes
from mkdocs_reforge.sources.inputs import Input


class MeasuredFunction(Struct, frozen=True):
    #: What its badges start with, which tells the reports apart.
    prefix: str
    lines: Tally
    ran: bool
    #: Its place in the report, from the tree's mount.
    url: str


class TreeCoverage(Struct):
    """What coverage adds to a tree's pages. Each dictionary is by page URL."""

    additions: Additions = field(default_factory=Additions)
    line_marks: dict[str, Call[dict[int, str]]] = {}
    #: For the pages of files and directories.
    lines: dict[str, Tally] = {}
    #: By the URL of the member, with one item for each report that measured it.
    functions: dict[str, list[MeasuredFunction]] = {}


class ReportLinks(Struct):
    """What the API adds to a report's pages. Each dictionary is by path, and URLs are from its mount."""

    related: dict[str, list[Link]] = {}
    #: The documentation of each function, by its key.
    api: dict[str, dict[str, str]] = {}
    #: Doxygen's listing of the same revision, and its URL from the site's root.
    listings: dict[str, tuple[Call[Listing], str]] = {}
    untested_pages: dict[Link, Call[Document]] = {}
    summaries: list[str] = []


class Joined(NamedTuple):
    trees: dict[Input, TreeCoverage]
    reports: dict[Input, ReportLinks]


def join_coverage(build: Build, trees: list[Tree], reports: list[Report]) -> Joined:
    result = Joined({t.input: TreeCoverage() for t in trees}, {r.input: ReportLinks() for r in reports})
    for tree in trees:
        joins = [_Join(build, tree, report, result) for report in reports]
        for each in joins:
            each.run()
        if joined := [each for each in joins if each.functions]:
            _list_untested(build, tree, joined)
    return result


class _Join:
    """One report and one tree."""

    def __init__(self, build: Build, tree: Tree, report: Report, result: Joined) -> None:
        self.build, self.tree, self.report = build, tree, report
        self.coverage, self.links = result.trees[tree.input], result.reports[report.input]
        #: Where there are several reports, a badge says whose it is.
        self.prefix = f"{report.input.title}: " if len(result.reports) > 1 else ""
        self.origins = {path: file.origin for path, file in report.files.items()}
        self.functions: list[tuple[Symbol, LocatedFunction]] = []

    def run(self) -> None:
        files = match_files(self.tree.reference, self.origins)
        refused = self._refuse(files)
        self._end_functions_by_listings(files)
        routines = [
            LocatedFunction(path, routine)
            for path, file in self.report.files.items()
            for routine in file.summary.routines
        ]
        self._join_files(files)
        self._join_directories(files)
        self.functions = [
            pair
            for pair in match_functions(self.tree.reference, files, routines)
            if pair[1].path not in refused
        ]
        unrecorded = self._unrecorded_functions(files)
        self.functions += unrecorded
        self._join_scopes(routines + [placed for _, placed in unrecorded], refused)
        for symbol, placed in self.functions:
            self._join_function(symbol, placed)
        if (joined := {*files.pages, *files.listings}) or self.functions or refused:
            summary = (
                f"joined to {self.tree.input.title}: {len(joined):,} files, {len(self.functions):,} functions"
            )
            self.links.summaries.append(
                summary + (f", {len(refused):,} files left unjoined" if refused else "")
            )

    def to_report(self, url: str) -> str:
        return across(self.tree.input.mount, self.report.input.mount, url)

    def to_tree(self, url: str) -> str:
        return across(self.report.input.mount, self.tree.input.mount, url)

    def _refuse(self, files: FileMatches) -> dict[str, str]:
        """Removes the doubtful matches, and returns the reason for each."""
        measured, reference = self.report.files, self.tree.reference
        comparisons = {
            path: Call(
                why_different,
                result_of(self.tree.listing(url)),
                measured[path].source,
                result_of(measured[path].parsed),
                result_of(measured[path].summarising),
            )
            for path, url in files.listings.items()
        }
        differences = self.build.read(comparisons)
        refused = dict.fromkeys(files.ambiguous, "its path matches more than one file equally")
        for path, url in (files.pages | files.listings).items():
            page = reference.pages[url]
            theirs = reference.listings.get(url) or (page.symbol.qualified if page.symbol else "")
            compared = path in files.listings and measured[path].summary.has_source
            if why := measured[path].summary.stale:
                refused[path] = f"its source has changed since it was measured: {why}"
            elif path in comparisons and (why := differences.get(path, "they could not be compared")):
                refused[path] = f"the two listings show different revisions: {why}"
            elif not compared and share_only_a_name(self.origins[path], theirs):
                refused[path] = f"{theirs} has its name, but is in another folder"
        for path, why in sorted(refused.items()):
            files.pages.pop(path, None)
            files.listings.pop(path, None)
            self.build.problems.append(
                Problem(path, f"is not joined to {self.tree.input.title}: {why}", lost=False)
            )
        return refused

    def _text(self, path: str, files: FileMatches) -> str:
        """For use as a call's argument."""
        if self.report.files[path].summary.has_source:
            return self.report.files[path].source
        return result_of(Call(listed_text, result_of(self.tree.listing(files.listings[path]))).uncached())

    def _end_functions_by_listings(self, files: FileMatches) -> None:
        """Where the coverage data has no source, Doxygen's listing shows where each function ends."""
        calls = {
            path: Call(summarise_file, result_of(file.parsed), path, "", self._text(path, files))
            for path, file in self.report.files.items()
            if path in files.listings and not file.summary.has_source
        }
        for path, summary in self.build.read(calls).items():
            self.report.files[path].summarising, self.report.files[path].summary = calls[path], summary

    def _unrecorded_functions(self, files: FileMatches) -> list[tuple[Symbol, LocatedFunction]]:
        """A function that was inlined everywhere may have line counts but no record. Doxygen has its line."""
        joined = {symbol.url for symbol, _ in self.functions}
        paths = {url: path for path, url in files.listings.items()}
        wanted = defaultdict(list)
        for symbol in functions_of(self.tree.reference):
            defined = symbol.defined
            path = defined and paths.get(page_of(defined.url or ""))
            if defined and defined.line and path and symbol.url not in joined and not self.excludes(symbol):
                wanted[path].append((symbol, (compiled_name(symbol), defined.line)))
        calls = {
            path: Call(
                measure_unrecorded,
                result_of(self.report.files[path].parsed),
                result_of(self.report.files[path].summarising),
                path,
                self._text(path, files),
                [place for _, place in found],
            )
            for path, found in wanted.items()
        }
        return [
            (symbol, LocatedFunction(path, routine))
            for path, routines in self.build.read(calls).items()
            for (symbol, _), routine in zip(wanted[path], routines, strict=True)
            if routine
        ]

    def excludes(self, symbol: Symbol) -> bool:
        patterns = self.report.input.filter
        return patterns.has_patterns and patterns.excludes(*with_scopes(compiled_name(symbol)))

    def _join_files(self, files: FileMatches) -> None:
        for path, url in (*files.pages.items(), *files.listings.items()):
            file = self.report.files[path]
            self._rate(url, file.summary.totals.lines, file.url)
            self.links.related.setdefault(path, [Link("API reference", self.to_tree(url))])
        for path, url in files.listings.items():
            marks = Call(line_marks, result_of(self.report.files[path].coverage)).uncached()
            self.coverage.line_marks.setdefault(url, marks)
            self.links.listings.setdefault(path, (self.tree.listing(url), join(self.tree.input.mount, url)))

    def _join_directories(self, files: FileMatches) -> None:
        folders = {entry.path: entry for entry in self.report.root.walk() if entry.children}
        for url, path in match_directories(self.tree.reference, files, self.origins).items():
            self._rate(url, folders[path].totals.lines, folders[path].url)
            self.links.related.setdefault(path, []).append(Link("API reference", self.to_tree(url)))

    def _join_scopes(self, routines: list[LocatedFunction], refused: dict[str, str]) -> None:
        folders = {entry.path: entry.url for entry in self.report.root.walk() if entry.children}
        for scope in match_scopes(self.tree.reference, routines, refused):
            # A class links to its function with the most missed lines, and a namespace to its folder.
            worst = max(
                scope.routines, key=lambda placed: (placed.routine.lines.missed, placed.routine.lines.found)
            )
            target = self.report.files[worst.path].url_of(worst.routine)
            if (
                scope.symbol.kind == "namespace"
                and len(paths := {placed.path for placed in scope.routines}) > 1
            ):
                target = folders[max(set.intersection(*(set(folders_of(path)) for path in paths)), key=len)]
            if scope.lines.found:
                self._badge_lines(scope.symbol.url, scope.lines, target)

    def _join_function(self, symbol: Symbol, placed: LocatedFunction) -> None:
        file, routine = self.report.files[placed.path], placed.routine
        self.links.api.setdefault(placed.path, {}).setdefault(routine.key, self.to_tree(symbol.url))
        target, instantiations = file.url_of(routine), routine.instantiations
        measured = MeasuredFunction(self.prefix, routine.lines, routine.ran, self.to_report(target))
        self.coverage.functions.setdefault(symbol.url, []).append(measured)
        if not routine.ran:
            self._badge(symbol.url, Badge("never ran", "poor", "No test ran this function", target))
        elif routine.lines.hit:
            note = f"; {instantiations.hit} of {instantiations.found} instantiations ran" * (
                instantiations.found > 1 and not routine.is_inlined
            )
            self._badge_lines(symbol.url, routine.lines, target, note)
        else:
            self._badge(symbol.url, Badge("ran", "good", "A test ran this function", target))

    def _rate(self, url: str, lines: Tally, target: str) -> None:
        if lines.found:
            self.coverage.lines.setdefault(url, lines)
            self._badge_lines(url, lines, target)

    def _badge_lines(self, url: str, lines: Tally, target: str, note: str = "") -> None:
        title = f"{lines.hit:,} of {lines.found:,} measured lines ran{note}"
        self._badge(
            url, Badge(f"{lines.rate} covered", lines.tone(self.build.settings.thresholds), title, target)
        )

    def _badge(self, url: str, badge: Badge) -> None:
        badge = Badge(self.prefix + badge.text, badge.tone, badge.title, self.to_report(badge.url or ""))
        self.coverage.additions.add_badge(url, badge)


def _list_untested(build: Build, tree: Tree, joins: list[_Join]) -> None:
    """A function is untested if some report measured it and none saw it run."""
    public = {symbol.url: symbol for symbol in functions_of(tree.reference) if symbol.access == "public"}
    pairs = [
        (each, symbol, placed) for each in joins for symbol, placed in each.functions if symbol.url in public
    ]
    ran = {symbol.url for _, symbol, placed in pairs if placed.routine.ran}
    home, links = joins[0].report, joins[0].links  # The page is one of the first report's.
    untested = {}
    for each, symbol, placed in pairs:
        if symbol.url not in ran:
            lines = each.report.files[placed.path].url_of(placed.routine)
            place = f"{placed.path.rpartition('/')[2]}:{placed.routine.line}".removesuffix(":0")
            link = Link(place, across(home.input.mount, each.report.input.mount, lines))
            untested[symbol.url] = Untested(symbol, joins[0].to_tree(symbol.url), link, placed.routine.lines)
    rows = sorted(untested.values(), key=lambda row: (row.symbol.qualified, row.url))
    measured = ran | untested.keys()

    def owner(symbol: Symbol) -> Link:
        page = tree.reference.pages[page_of(symbol.url)]
        return Link(page.symbol.qualified if page.symbol else page.title, joins[0].to_tree(page.url))

    groups = group_unmeasured(
        (
            (owner(symbol), Link(_short_signature(symbol), joins[0].to_tree(url)))
            for url, symbol in public.items()
            if url not in measured and not any(each.excludes(symbol) for each in joins)
        ),
        (owner(public[url]) for url in measured),
    )

    title, url = "Untested public API", "untested-api.html"
    if links.untested_pages:
        title, url = f"{title} of {tree.input.title}", f"untested-api-{len(links.untested_pages) + 1}.html"
    page = CoverageContext(
        build.templates, build.settings.thresholds, url, title, [Link(home.input.title, "index.html")]
    )
    links.untested_pages[Link(title, url)] = Call(untested_page, page, rows, len(measured), groups)
    links.related.setdefault("", []).append(Link(title, url))
    joins[0].coverage.additions.links.append(Link(title, joins[0].to_report(url)))


def _short_signature(symbol: Symbol) -> str:
    types = ", ".join(parameter.type for parameter in symbol.parameters)
    return f"{symbol.name}({types}){' const' * ('const' in symbol.qualifiers)}"
