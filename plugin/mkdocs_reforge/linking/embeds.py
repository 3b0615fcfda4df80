"""Renders the `@reforge` lines of the user's Markdown."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.coverage.join import MeasuredFunction
from mkdocs_reforge.coverage.report import PathEntry, Report
from mkdocs_reforge.diagrams.drawing.files import diagram_of, plan_drawings
from mkdocs_reforge.diagrams.neighbours import within
from mkdocs_reforge.diagrams.page_diagrams import TreeDiagrams
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Plan
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.linking.embed_html import (
    moved,
    render_compound,
    render_counts,
    render_members,
    render_prose,
)
from mkdocs_reforge.model.coverage import Tally, Thresholds
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.symbols import CLASS_KINDS, TITLE_KINDS
from mkdocs_reforge.model.urls import across, anchor_of, join, page_of
from mkdocs_reforge.names.resolver import Found, Names
from mkdocs_reforge.reference.links import relocated_targets
from mkdocs_reforge.reference.pages import PageContext
from mkdocs_reforge.reference.plan import PageExtras
from mkdocs_reforge.sources.inputs import Input

_OPTION = re.compile(r"\s+([a-z]+)=(\w[\w-]*)$")

#: HTML, and the page that its addresses start from.
Piece = tuple[str, Html]


@dataclass
class Embeds:
    build: Build
    analysis: Analysis
    names: Names
    plan: Plan

    def render(self, directive: str, page: str) -> Html:
        """`directive` is `WHAT NAME option=value`. Raises `InputError` if there is nothing to show."""
        options = {}
        while option := _OPTION.search(directive):
            options[option[1]], directive = option[2], directive[: option.start()]
        what, _, name = " ".join(directive.split()).partition(" ")
        makers: dict[str, tuple[Callable[..., Iterator[Piece]], list[str]]] = {
            "symbol": (self._symbol, []),
            "diagram": (self._diagram, ["kind", "depth"]),
            "coverage": (self._coverage, []),
            "badge": (self._badge, []),
        }
        if what not in makers:
            raise InputError(f"Expected one of these after @reforge: {', '.join(makers)}.")
        make, known = makers[what]
        if unknown := sorted(options.keys() - known):
            raise InputError(f"There is no option {unknown[0]!r}. It has: {', '.join(known) or 'none'}.")
        html = "".join(moved(html, origin, page) for origin, html in make(name.strip("`"), **options))
        return f'<div class="rf-embed">{html}</div>'

    @cached_property
    def _extras(self) -> dict[Input, PageExtras]:
        return {tree.input: self.analysis.extras(tree) for tree in self.analysis.project.trees}

    def _symbol(self, name: str) -> Iterator[Piece]:
        tree, found = self._documented(name)
        mount, anchors = tree.input.mount, defaultdict(list)
        for *_, symbol in found:
            anchors[page_of(symbol.url)].append(anchor_of(symbol.url))
        for url, wanted in anchors.items():
            summary = tree.reference.pages[url]
            relocated = relocated_targets(tree.reference, summary)
            stored = {target: self.plan.stored_at.get(join(mount, target)) for target in summary.targets}
            relocated |= {target: across(mount, "", url) for target, url in stored.items() if url}
            own = (t for t in summary.targets if not t.startswith("../") and t not in relocated)
            around = PageContext(
                url,
                summary.kind,
                summary.title,
                found[0].symbol,
                relocated=relocated,
                badges=self._extras[tree.input].badges.get(url, {}),
                histories=self._extras[tree.input].histories.get(url, {}),
                absent=frozenset(target for target in own if join(mount, target) not in self.plan.outputs),
            )
            arguments = (self.build.templates, result_of(tree.pages[url]), around)
            if found[0].symbol.kind in TITLE_KINDS:
                call = Call(render_prose, *arguments, wanted[0])
            elif wanted[0]:
                call = Call(render_members, *arguments, wanted, self._owner(found[0]))
            else:
                call = Call(render_compound, *arguments)
            html = self.build.workers.result(call)
            if isinstance(html, Failure):
                raise InputError(f"{url} {html.cause}")
            yield join(mount, url), html

    def _owner(self, member: Found) -> Link | None:
        """The class that a member belongs to."""
        scope = member.symbol.qualified.removesuffix(member.symbol.name).rstrip(":.")
        owners = self.names.find(f"{member.mount}:{scope}") if scope else []
        classes = (each.symbol for each in owners if each.symbol.kind in CLASS_KINDS)
        return next((Link(symbol.qualified, symbol.url) for symbol in classes), None)

    def _diagram(self, name: str, kind: str = "", depth: str = "") -> Iterator[Piece]:
        if depth and not re.fullmatch("[1-9][0-9]{0,5}", depth):
            raise InputError("Expected a depth of 1 or more.")
        tree, found = self._documented(name)
        urls = (symbol.url for *_, symbol in found)
        shown = next(
            filter(
                None, (self._extras[tree.input].diagrams.get(page_of(u), {}).get(anchor_of(u)) for u in urls)
            ),
            [],
        )
        kinds = {
            diagram: _kind(self.analysis.diagrams[tree.input], diagram)
            for diagram in shown
            if not diagram.answer
        }
        diagrams = [diagram for diagram in kinds if kind in ("", kinds[diagram])]
        if not diagrams:
            others = f" It has: {', '.join(dict.fromkeys(kinds.values()))}." if kinds else ""
            raise InputError(f"{name!r} has no {kind and f'{kind} '}diagram.{others}")
        diagrams = [self._cut(tree, d, int(depth)) if depth and d.data else d for d in diagrams]
        html = self.build.templates.render("embeds/diagram.html", url="index.html", diagrams=diagrams)
        yield join(tree.input.mount, "index.html"), html

    def _cut(self, tree: Tree, diagram: Diagram, depth: int) -> Diagram:
        graph = within(self.analysis.diagrams[tree.input].drawn[diagram.key], depth)
        cut = diagram_of(graph, f"{depth}-deep-{diagram.key}", diagram.caption, 1)
        has_page = tree.reference.linkable_pages().__contains__
        drawings = plan_drawings(
            self.build,
            tree.input.mount,
            [(cut, graph)],
            has_page,
            bool(self.analysis.coverage.trees[tree.input].lines),
        )
        self.plan.add(tree.input, drawings)
        return cut

    def _coverage(self, name: str) -> Iterator[Piece]:
        if not (measured := self._measured(name)):
            raise InputError(self._unmeasured(name))
        report, entry = measured
        if entry.children is None:
            entry = replace(entry, path=entry.path.rpartition("/")[0], children=[entry])
        html = render_counts(self.build.templates, entry, self.build.settings.thresholds)
        yield join(report.input.mount, entry.url), html

    def _badge(self, name: str) -> Iterator[Piece]:
        if measured := self._measured(name):
            input, entry = measured[0].input, measured[1]
            lines = entry.totals.lines
            title = f"{lines.hit:,} of {lines.found:,} lines ran"
            badges = [
                Badge(f"{lines.rate} covered", lines.tone(self.build.settings.thresholds), title, entry.url)
            ]
        elif self.names.find(name):
            tree, found = self._documented(name)
            input, badges = tree.input, self._symbol_badges(tree, [symbol.url for *_, symbol in found])
        else:
            badges = []
        if not badges:
            raise InputError(self._unmeasured(name))
        html = self.build.templates.render("embeds/badge.html", url="index.html", badges=badges)
        yield join(input.mount, "index.html"), html

    def _symbol_badges(self, tree: Tree, urls: list[str]) -> list[Badge]:
        functions = self.analysis.coverage.trees[tree.input].functions
        by_report = defaultdict(list)
        for function in dict.fromkeys(each for url in urls for each in functions.get(url, ())):
            by_report[function.prefix].append(function)
        if len(urls) > 1 and by_report:
            return [_badge_of(each, len(urls), self.build.settings.thresholds) for each in by_report.values()]
        return self._extras[tree.input].badges.get(page_of(urls[0]), {}).get(anchor_of(urls[0]), [])

    def _documented(self, name: str) -> tuple[Tree, list[Found]]:
        found = self.names.find(name)
        for tree in self.analysis.project.trees:
            if found and tree.input.mount == found[0].mount:
                return tree, found
        raise InputError(f"{name!r} does not name one documented symbol. {self.names.advice(name)}")

    def _measured(self, name: str) -> tuple[Report, PathEntry] | None:
        """A file or folder by its path or the end of it. No path is the whole report."""
        reports = self.analysis.project.reports
        mount, path = self.names.split(name)
        path = path.strip("/")
        for report in (report for report in reports if self.names.is_meant(report.input.mount, mount)):
            entries = [entry for entry in report.root.walk() if f"/{entry.path}".endswith(f"/{path}")]
            entries = [entry for entry in entries if entry.path == path] or entries
            if len(entries) == 1:
                return report, entries[0]
        return None

    def _unmeasured(self, name: str) -> str:
        if not self.analysis.project.reports:
            return "No source has coverage."
        advice = "" if self.names.find(name) else self.names.advice(name)
        return f"{name!r} does not name one thing that was measured. {advice}"


def _badge_of(overloads: list[MeasuredFunction], count: int, thresholds: Thresholds) -> Badge:
    """For the overloads that a report measured, of `count` in all. It leads to the least covered."""
    lines = sum((overload.lines for overload in overloads), Tally())
    worst = max(overloads, key=lambda overload: (overload.lines.missed, not overload.ran))
    measured = f"{len(overloads)} of {count} overloads were measured"
    if lines.found:
        text, title = f"{lines.rate} covered", f"{lines.hit:,} of {lines.found:,} lines ran; {measured}"
        return Badge(worst.prefix + text, lines.tone(thresholds), title, worst.url)
    ran = Tally(sum(overload.ran for overload in overloads), len(overloads))
    return Badge(f"{worst.prefix}{ran.hit} of {ran.found} ran", ran.tone(thresholds), measured, worst.url)


def _kind(found: TreeDiagrams, diagram: Diagram) -> str:
    """Of Doxygen's picture with no graph behind it, only the caption is known."""
    return found.drawn[diagram.key].kind if diagram.data else diagram.caption.lower().replace(" ", "-")
