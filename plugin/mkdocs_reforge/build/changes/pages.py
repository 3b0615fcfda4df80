"""Plans a page that says what changed, with its drawings."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.diagrams.publishing import diagram_of, plan_drawings
from mkdocs_reforge.build.outputs import Output, PageOutput
from mkdocs_reforge.doxygen.graphs.conventions import stem
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.render.changes.page import render_changes
from mkdocs_reforge.render.diagrams.captions import CAPTIONS


def plan_changes(
    build: Build, changes: Changes, mount: str, url: str, has_page: Callable[[str], bool]
) -> Iterator[Output]:
    shown = [
        (replace(diagram_of(graph, f"{stem(url)}-{graph.name}", CAPTIONS[graph.kind], 1), tall=True), graph)
        for graph in changes.dependencies.graphs
    ]
    diagrams = [diagram for diagram, _ in shown]
    is_linked = has_page("index.html")
    yield PageOutput(
        join(mount, url), Call(render_changes, build.templates, url, changes, diagrams, is_linked)
    )
    yield from plan_drawings(build, mount, shown, has_page)
