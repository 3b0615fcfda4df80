"""Renders the `@reforge` lines of the user's Markdown."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape

from markupsafe import Markup
from msgspec.structs import replace

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.coverage.report import PathEntry, Report
from mkdocs_reforge.coverage.rows import file_rows
from mkdocs_reforge.diagrams.drawing.files import diagram_of, plan_drawings
from mkdocs_reforge.diagrams.neighbours import within
from mkdocs_reforge.diagrams.page_diagrams import TreeDiagrams
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Plan
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.coverage import Thresholds
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.html import TAG, Html
from mkdocs_reforge.model.pages import Member, MemberRef, Page
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.urls import anchor_of, is_outside, join, page_of, relative, resolve
from mkdocs_reforge.names.resolver import Found, Names, split_mount
from mkdocs_reforge.reference.links import without_links_to
from mkdocs_reforge.reference.pages import PageContext
from mkdocs_reforge.reference.plan import PageExtras
from mkdocs_reforge.rendering.templates import Templates
from mkdocs_reforge.sources.inputs import Input

_OPTION = re.compile(r"\s+([a-z]+)=(\w[\w-]*)$")

#: HTML, and the page that its addresses start from.
Piece = tuple[str, Html]

_ADDRESS = re.compile(r'( (?:href|src|data|data-src)=")([^"]*)')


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
            own = (target for target in summary.targets if not target.startswith("../"))
            around = PageContext(
                url,
                summary.kind,
                summary.title,
                found[0].symbol,
                badges=self._extras[tree.input].badges.get(url, {}),
                absent=frozenset(target for target in own if join(mount, target) not in self.plan.outputs),
            )
            arguments = (self.build.templates, result_of(tree.pages[url]), around)
            call = (
                Call(render_members, *arguments, wanted) if wanted[0] else Call(render_compound, *arguments)
            )
            html = self.build.workers.result(call)
            if isinstance(html, Failure):
                raise InputError(f"{url} {html.cause}")
            yield join(mount, url), html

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
        has_page = tree.reference.pages.__contains__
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
            input, symbol = tree.input, found[0].symbol
            badges = (
                self._extras[tree.input].badges.get(page_of(symbol.url), {}).get(anchor_of(symbol.url), [])
            )
        else:
            badges = []
        if not badges:
            raise InputError(self._unmeasured(name))
        html = self.build.templates.render("embeds/badge.html", url="index.html", badges=badges)
        yield join(input.mount, "index.html"), html

    def _documented(self, name: str) -> tuple[Tree, list[Found]]:
        found = self.names.find(name)
        for tree in self.analysis.project.trees:
            if found and tree.input.mount == found[0].mount:
                return tree, found
        raise InputError(f"{name!r} does not name one documented symbol. {self.names.advice(name)}")

    def _measured(self, name: str) -> tuple[Report, PathEntry] | None:
        """A file or folder by its path or the end of it. No path is the whole report."""
        reports = self.analysis.project.reports
        mount, path = split_mount(name, [report.input.mount for report in reports])
        path = path.strip("/")
        for report in (report for report in reports if mount in (None, report.input.mount)):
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


def _kind(found: TreeDiagrams, diagram: Diagram) -> str:
    """Of Doxygen's picture with no graph behind it, only the caption is known."""
    return found.drawn[diagram.key].kind if diagram.data else diagram.caption.lower().replace(" ", "-")


def render_members(templates: Templates, page: Page, around: PageContext, anchors: list[str]) -> Html:
    """An enumerator is shown with its enum."""
    members = [
        member
        for member in page.members()
        if member.anchor in anchors or any(value.anchor in anchors for value in member.values)
    ]
    html = templates.render("embeds/members.html", members=members, around=around)
    return without_links_to(html, around.url, around.absent)


def render_compound(templates: Templates, page: Page, around: PageContext) -> Html:
    """Its description, and a row for each public member."""
    mentions = [
        MemberRef(item.signature, f"#{escape(item.anchor)}", item.brief) if isinstance(item, Member) else item
        for section in page.sections
        if section.access == "public"
        for item in section.items
    ]
    html = templates.render(
        "embeds/compound.html", page=page, symbol=around.symbol, around=around, mentions=mentions
    )
    return without_links_to(html, around.url, around.absent)


def render_counts(templates: Templates, folder: PathEntry, thresholds: Thresholds) -> Html:
    totals = folder.totals
    kinds = [kind for kind in totals.__struct_fields__ if getattr(totals, kind).found]
    rows = Markup("".join(file_rows(folder, kinds, thresholds)))
    return templates.render("embeds/coverage.html", labels=map(str.capitalize, kinds), rows=rows)


def moved(html: Html, origin: str, destination: str) -> Html:
    """HTML that was made for one page, with addresses that work in another. Both are from the site's root."""

    def address(found: re.Match[str]) -> str:
        url = unescape(found[2])
        return found[0] if is_outside(url) else found[1] + escape(relative(destination, resolve(origin, url)))

    return TAG.sub(lambda tag: _ADDRESS.sub(address, tag[0]), html)
