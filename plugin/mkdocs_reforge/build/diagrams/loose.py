"""Maps, SVG and DOT files, and diffs of maps, that came without their tree."""

from collections.abc import Iterator
from itertools import chain, pairwise
from posixpath import basename, split

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.changes import compare_all, pair_graphs, subject_of
from mkdocs_reforge.analysis.graphs.facts import Facts
from mkdocs_reforge.analysis.graphs.recovery import recover
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.diagrams.publishing import diagram_of, plan_drawings
from mkdocs_reforge.build.outputs import Output, PageOutput
from mkdocs_reforge.doxygen.graphs.conventions import kind_by_name, stem
from mkdocs_reforge.doxygen.graphs.dot import read_dot
from mkdocs_reforge.doxygen.graphs.loose import link_subjects, read_outline_pairs, read_outlines
from mkdocs_reforge.doxygen.graphs.svg import read_svg
from mkdocs_reforge.doxygen.listed import read_excerpts
from mkdocs_reforge.model.graphs import INWARD_GRAPHS, Diagram, Graph, Outline
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.render.diagrams.captions import CAPTIONS
from mkdocs_reforge.render.diagrams.pages import Shown, render_loose
from mkdocs_reforge.sources.parts import Part


def read_loose_graphs(build: Build, part: Part) -> dict[str, list[Graph]]:
    """By file name."""
    calls = {}
    for name, file in part.files.items():
        if file.kind == "dot":
            calls[name] = Call(read_dot, file, stem(name), kind_by_name(name))
        elif file.kind == "svg":
            calls[name] = Call(read_svg, file, stem(name), kind_by_name(name), "")
    graphs = {name: [graph] for name, graph in build.read(calls).items()}
    files = part.files.values()
    graphs |= build.read({file.name: Call(read_states, file) for file in files if file.kind == "diff"})
    maps = build.read(
        {file.name: Call(read_outlines, file, file.name) for file in files if file.kind == "map"}
    )
    for recovered in build.read({part.title: Call(_recover_files, maps)} if maps else {}).values():
        graphs |= recovered
    return {name: graphs[name] for name in part.files if name in graphs}


def plan_loose_graph(build: Build, graphs: list[Graph], url: str) -> Iterator[Output]:
    folder, page = split(url)
    shown: list[tuple[Diagram, Graph]] = []

    def diagram(graph: Graph, caption: str) -> Diagram:
        key = f"{stem(page)}-{len(shown) + 1}"
        shown.append((replace(diagram_of(graph, key, caption, 1), tall=True), graph))
        return shown[-1][0]

    sections = []
    comparisons = iter(compare_all([pair for pair in pairwise(graphs) if pair[0].side == "old"]))
    for before, graph in zip([None, *graphs], graphs, strict=False):
        if graph.side is None:
            sections.append(Shown(graph, [diagram(graph, CAPTIONS[graph.kind])]))
        elif graph.side == "new" and before:
            found = next(comparisons)
            states = {"Changes": found.graph, "Before": before, "After": graph}
            diagrams = [diagram(state, caption) for caption, state in states.items() if state.nodes]
            sections.append(Shown(graph, diagrams, found, before))
    yield PageOutput(url, Call(render_loose, build.templates, page, sections))
    yield from plan_drawings(build, folder, shown, has_page=lambda _: False)


def _recover_together(outlines: list[Outline]) -> list[Graph]:
    linked = link_subjects(outlines)
    graphs = recover(linked, Facts(), [])
    for graph in graphs:
        if root := graph.subject:  # Its URL came from another map, only to tell which node there it is.
            root.url = None
    return graphs


def _recover_files(maps: dict[str, list[Outline]]) -> dict[str, list[Graph]]:
    graphs = iter(_recover_together([outline for outlines in maps.values() for outline in outlines]))
    return {name: [next(graphs) for _ in outlines] for name, outlines in maps.items()}


def read_states(text: str) -> list[Graph]:
    """The old and then the new state of each map in a diff."""
    try:
        outlines = read_outline_pairs(text)
    except InputError:
        if read_excerpts(text):
            return []
        raise InputError("is a diff, but of no image map or navtree array") from None
    olds, news = (_recover_together(list(side)) for side in zip(*outlines, strict=True))
    pairs = list(zip(olds, news, strict=True))
    states = zip(chain(*outlines), chain(*pairs), strict=True)
    pairs = _repaired(pairs, {id(graph) for outline, graph in states if not outline.map.boxes})
    return [state for old, new in pairs for state in (replace(old, side="old"), replace(new, side="new"))]


def _repaired(pairs: list[tuple[Graph, Graph]], absent: set[int]) -> list[tuple[Graph, Graph]]:
    """Other naming options, or mere numbers for names, put a graph's new state in another file.

    `absent` has the `id` of each graph that stands in for a file which one side lacks.
    """
    kept: list[tuple[Graph, Graph]] = []
    strays: list[tuple[Graph, Graph]] = []
    for old, new in pairs:
        is_one = subject_of(old) == subject_of(new) and absent.isdisjoint(map(id, (old, new)))
        (kept if len(pairs) == 1 or (is_one and new.kind != "hierarchy") else strays).append((old, new))
    olds, news = ([pair[side] for pair in strays if id(pair[side]) not in absent] for side in (0, 1))
    # Doxygen leaves out a graph that is too large, so a lone one counts only if its subject came or went.
    before, after = (
        {basename(node.label or "") for graph in side if id(graph) not in absent for node in graph.nodes}
        for side in zip(*pairs, strict=True)
    )
    lone = [
        (old, new)
        for old, new in strays
        if absent.intersection(map(id, (old, new)))
        and new.kind not in (*INWARD_GRAPHS, "directory")
        and basename(subject_of(new)) not in before & after
    ]
    return [*kept, *pair_graphs(olds, news), *lone]
