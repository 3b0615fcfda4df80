"""What a source's `baseline` adds to the site: a page of changes, and badges on symbols."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from mkdocs_reforge.changes.comparing import Version, compare_diff
from mkdocs_reforge.changes.records import Changes
from mkdocs_reforge.changes.report.page import TITLE, render_changes
from mkdocs_reforge.changes.report.symbols import badge_of
from mkdocs_reforge.diagrams.drawing.files import diagram_of, plan_drawings
from mkdocs_reforge.diagrams.drawing.labels import CAPTIONS
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Output, PageOutput
from mkdocs_reforge.formats.doxygen.graphs.conventions import stem
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.loose.reading import LooseFiles
from mkdocs_reforge.model.documents import Additions, Badge
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, join, page_of
from mkdocs_reforge.sources.inputs import LOOSE

URL = "reforge/changes.html"


def baseline_additions(version: Version, changes: Changes) -> Additions:
    """The link to the page of changes, and a badge on each symbol that is new or changed."""
    added = Additions(links=[Link(TITLE, URL)])
    for change in changes.symbols:
        if change.new and isinstance(version, Tree):
            badge = badge_of(change, URL)
            if change.new.kind == "enumerator":  # It is a row of its enum's table.
                title = "Since the previous version: values changed"
                added.badges.setdefault(
                    _enum_of(version, change.new), [Badge("changed", "fair", title, badge.url)]
                )
            else:
                added.badges.setdefault(change.new.url, [badge])
            for symbol in change.inside:
                if not anchor_of(symbol.url):
                    added.badges.setdefault(symbol.url, [badge])
    return added


def plan_baseline(build: Build, version: Version, changes: Changes) -> Iterator[Output]:
    pages = set() if version.input.format == LOOSE else {"index.html"}
    pages.update(version.reference.pages if isinstance(version, Tree) else ())
    return _plan_changes(build, changes, version.input.mount, URL, pages.__contains__)


def plan_loose_diffs(build: Build, loose: LooseFiles) -> Iterator[Output]:
    for name, graphs in loose.graphs.items():
        if excerpts := loose.excerpts.get(name):
            changes = compare_diff(excerpts, graphs)
            yield from _plan_changes(build, changes, loose.input.mount, loose.urls[name], lambda _: False)


def _enum_of(tree: Tree, value: Symbol) -> str:
    members = tree.reference.pages[page_of(value.url)].members
    before = (symbol for symbol in reversed(members[: members.index(value)]) if symbol.kind != "enumerator")
    return next((symbol.url for symbol in before if symbol.kind == "enum"), value.url)


def _plan_changes(
    build: Build, changes: Changes, mount: str, url: str, has_page: Callable[[str], bool]
) -> Iterator[Output]:
    shown = [
        (replace(diagram_of(graph, f"{stem(url)}-{graph.name}", CAPTIONS[graph.kind], 1), tall=True), graph)
        for graph in changes.dependencies.graphs
    ]
    diagrams = [diagram for diagram, _ in shown]
    is_linked = has_page("index.html")
    yield PageOutput(
        join(mount, url),
        Call(render_changes, build.templates, url, changes, diagrams, is_linked).with_time_limit(None),
    )
    yield from plan_drawings(build, mount, shown, has_page)
