"""Maps, SVG and DOT files, and diffs of maps, that came without their tree."""

from collections.abc import Iterator
from itertools import chain, pairwise
from posixpath import basename, split

from msgspec.structs import replace

from mkdocs_reforge.diagrams.comparing import compare_all, pair_graphs, subject_of
from mkdocs_reforge.diagrams.drawing.files import diagram_of, plan_drawings
from mkdocs_reforge.diagrams.drawing.labels import CAPTIONS
from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.pages import GraphSection, render_loose
from mkdocs_reforge.diagrams.recovery.recover import recover
from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Output, PageOutput
from mkdocs_reforge.formats.doxygen.graphs.conventions import kind_by_name, stem
from mkdocs_reforge.formats.doxygen.graphs.dot import read_dot
from mkdocs_reforge.formats.doxygen.graphs.maps import link_subjects, read_loose_maps, read_map_pairs
from mkdocs_reforge.formats.doxygen.graphs.svg import read_svg
from mkdocs_reforge.formats.doxygen.navtree import read_excerpts
from mkdocs_reforge.model.graphs import INWARD_GRAPHS, Diagram, Graph, MappedGraph
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.inputs import Input


def read_loose_graphs(build: Build, input: Input) -> dict[str, list[Graph]]:
    """By file name."""
    calls = {}
    for name, file in input.files.items():
        if file.kind == "dot":
            calls[name] = Call(read_dot, text_of(file), stem(name), kind_by_name(name))
        elif file.kind == "svg":
            calls[name] = Call(read_svg, text_of(file), stem(name), kind_by_name(name), "")
    graphs = {name: [graph] for name, graph in build.read(calls).items()}
    files = input.files.values()
    graphs |= build.read(
        {file.name: Call(read_states, text_of(file)) for file in files if file.kind == "diff"}
    )
    maps = build.read(
        {file.name: Call(read_loose_maps, text_of(file), file.name) for file in files if file.kind == "map"}
    )
    for recovered in build.read(
        {input.title: Call(_recover_files, maps).with_time_limit(None)} if maps else {}
    ).values():
        graphs |= recovered
    return {name: graphs[name] for name in input.files if name in graphs}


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
            sections.append(GraphSection(graph, [diagram(graph, CAPTIONS[graph.kind])]))
        elif graph.side == "new" and before:
            found = next(comparisons)
            states = {"Changes": found.graph, "Before": before, "After": graph}
            diagrams = [diagram(state, caption) for caption, state in states.items() if state.nodes]
            sections.append(GraphSection(graph, diagrams, found, before))
    yield PageOutput(url, Call(render_loose, build.templates, page, sections))
    yield from plan_drawings(build, folder, shown, has_page=lambda _: False)


def _recover_together(outlines: list[MappedGraph]) -> list[Graph]:
    linked = link_subjects(outlines)
    graphs = recover(linked, GraphHints(), [])
    for graph in graphs:
        if (
            root := graph.subject
        ):  # The root's URL came from another map, and served only to identify the node there.
            root.url = None
    return graphs


def _recover_files(maps: dict[str, list[MappedGraph]]) -> dict[str, list[Graph]]:
    graphs = iter(_recover_together([outline for outlines in maps.values() for outline in outlines]))
    return {name: [next(graphs) for _ in outlines] for name, outlines in maps.items()}


def read_states(text: str) -> list[Graph]:
    """The old and then the new state of each map in a diff."""
    try:
        outlines = read_map_pairs(text)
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
    unpaired: list[tuple[Graph, Graph]] = []
    for old, new in pairs:
        is_one = subject_of(old) == subject_of(new) and absent.isdisjoint(map(id, (old, new)))
        (kept if len(pairs) == 1 or (is_one and new.kind != "hierarchy") else unpaired).append((old, new))
    olds, news = ([pair[side] for pair in unpaired if id(pair[side]) not in absent] for side in (0, 1))
    # Doxygen skips a graph that is too large, so an unpaired one counts only if its file is new or gone.
    before, after = (
        {basename(node.label or "") for graph in side if id(graph) not in absent for node in graph.nodes}
        for side in zip(*pairs, strict=True)
    )
    single = [
        (old, new)
        for old, new in unpaired
        if absent.intersection(map(id, (old, new)))
        and new.kind not in (*INWARD_GRAPHS, "directory")
        and basename(subject_of(new)) not in before & after
    ]
    return [*kept, *pair_graphs(olds, news), *single]
