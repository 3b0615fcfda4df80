"""What an `@reforge` line in Markdown stands for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.depth import within
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report
from mkdocs_reforge.build.diagrams.publishing import diagram_of, plan_drawings
from mkdocs_reforge.build.names import Found, Names, split_mount
from mkdocs_reforge.build.plan import Plan
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.build.workers import Failure
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.reports import Entry
from mkdocs_reforge.model.urls import anchor_of, join, page_of
from mkdocs_reforge.render.embeds import moved, render_compound, render_counts, render_members
from mkdocs_reforge.render.reference.pages import Surroundings

_OPTION = re.compile(r"\s+([a-z]+)=(\w[\w-]*)$")

#: HTML, and the page that its addresses start from.
Piece = tuple[str, Html]


@dataclass
class Embeds:
    build: Build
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

    def _symbol(self, name: str) -> Iterator[Piece]:
        tree, found = self._documented(name)
        mount, anchors = tree.part.mount, defaultdict(list)
        for _, symbol in found:
            anchors[page_of(symbol.url)].append(anchor_of(symbol.url))
        for url, wanted in anchors.items():
            summary = tree.reference.pages[url]
            own = (target for target in summary.targets if not target.startswith("../"))
            around = Surroundings(
                url,
                summary.kind,
                summary.title,
                found[0].symbol,
                badges=tree.badges.get(url, {}),
                absent=frozenset(target for target in own if join(mount, target) not in self.plan.outputs),
            )
            arguments = (self.build.templates, tree.page(url), around)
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
        urls = (symbol.url for _, symbol in found)
        shown = next(filter(None, (tree.diagrams.get(page_of(u), {}).get(anchor_of(u)) for u in urls)), [])
        kinds = {diagram: _kind(tree, diagram) for diagram in shown if not diagram.answer}
        diagrams = [diagram for diagram in kinds if kind in ("", kinds[diagram])]
        if not diagrams:
            others = f" It has: {', '.join(dict.fromkeys(kinds.values()))}." if kinds else ""
            raise InputError(f"{name!r} has no {kind and f'{kind} '}diagram.{others}")
        diagrams = [self._cut(tree, d, int(depth)) if depth and d.data else d for d in diagrams]
        html = self.build.templates.render("embeds/diagram.html", url="index.html", diagrams=diagrams)
        yield join(tree.part.mount, "index.html"), html

    def _cut(self, tree: Tree, diagram: Diagram, depth: int) -> Diagram:
        graph = within(tree.drawn[diagram.key], depth)
        cut = diagram_of(graph, f"{depth}-deep-{diagram.key}", diagram.caption, 1)
        has_page = tree.reference.pages.__contains__
        drawings = plan_drawings(self.build, tree.part.mount, [(cut, graph)], has_page, bool(tree.rates))
        self.plan.add(tree.part, drawings)
        return cut

    def _coverage(self, name: str) -> Iterator[Piece]:
        if not (measured := self._measured(name)):
            raise InputError(self._unmeasured(name))
        report, entry = measured
        if entry.children is None:
            entry = replace(entry, path=entry.path.rpartition("/")[0], children=[entry])
        html = render_counts(self.build.templates, entry, self.build.settings.thresholds)
        yield join(report.part.mount, entry.url), html

    def _badge(self, name: str) -> Iterator[Piece]:
        if measured := self._measured(name):
            part, entry = measured[0].part, measured[1]
            lines = entry.totals.lines
            title = f"{lines.hit:,} of {lines.found:,} lines ran"
            badges = [
                Badge(f"{lines.rate} covered", lines.tone(self.build.settings.thresholds), title, entry.url)
            ]
        elif self.names.find(name):
            tree, [(part, symbol), *_] = self._documented(name)
            badges = tree.badges.get(page_of(symbol.url), {}).get(anchor_of(symbol.url), [])
        else:
            badges = []
        if not badges:
            raise InputError(self._unmeasured(name))
        html = self.build.templates.render("embeds/badge.html", url="index.html", badges=badges)
        yield join(part.mount, "index.html"), html

    def _documented(self, name: str) -> tuple[Tree, list[Found]]:
        found = self.names.find(name)
        for tree in self.names.project.trees:
            if found and tree.part is found[0].part:
                return tree, found
        raise InputError(f"{name!r} does not name one documented symbol. {self.names.advice(name)}")

    def _measured(self, name: str) -> tuple[Report, Entry] | None:
        """A file or folder by its path or the end of it. No path is the whole report."""
        reports = self.names.project.reports
        mount, path = split_mount(name, [report.part.mount for report in reports])
        path = path.strip("/")
        for report in (report for report in reports if mount in (None, report.part.mount)):
            entries = [entry for entry in report.root.walk() if f"/{entry.path}".endswith(f"/{path}")]
            entries = [entry for entry in entries if entry.path == path] or entries
            if len(entries) == 1:
                return report, entries[0]
        return None

    def _unmeasured(self, name: str) -> str:
        if not self.names.project.reports:
            return "No source has coverage."
        advice = "" if self.names.find(name) else self.names.advice(name)
        return f"{name!r} does not name one thing that was measured. {advice}"


def _kind(tree: Tree, diagram: Diagram) -> str:
    """Of Doxygen's picture with no graph behind it, only the caption is known."""
    return tree.drawn[diagram.key].kind if diagram.data else diagram.caption.lower().replace(" ", "-")
