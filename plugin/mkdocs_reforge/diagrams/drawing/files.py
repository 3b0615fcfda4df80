"""Plans and writes what is published of a graph: an SVG file, and its data for the viewer."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import msgspec
from xxhash import xxh32_intdigest

from mkdocs_reforge.diagrams.drawing.grouping import grouped, merged
from mkdocs_reforge.diagrams.drawing.labels import rows_of
from mkdocs_reforge.diagrams.drawing.legend import edge_words
from mkdocs_reforge.diagrams.drawing.scene import compose
from mkdocs_reforge.diagrams.drawing.svg import Linker, render_svg, render_text
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import FileOutput
from mkdocs_reforge.model.coverage import Tally, Thresholds
from mkdocs_reforge.model.graphs import FILE_GRAPHS, Diagram, Graph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import is_outside, join, page_of, relative
from mkdocs_reforge.rendering.assets import data_script

#: A cluster counts as five nodes.
MAX_NODES = 1000
#: The limit counts only the edges that are drawn.
MAX_EDGES = 2000
LAYOUT_TIME_LIMIT = 20.0

#: From the mount.
FOLDER = "reforge/diagrams"

#: Small graphs share a script, about so many to each. A large one might fail, and so has its own.
_BUNDLE = 24
_SMALL = 60


class Drawing(msgspec.Struct):
    svg: str
    #: JSON, as `GraphData` in the viewer's script describes it.
    data: bytes


def draw(graph: Graph, absent: list[str], all_edges: bool) -> Drawing:
    """`absent` has those of its URLs that the site lacks."""
    areas = _areas(graph, _linker(absent))
    graph = grouped(merged(graph))
    scene = compose(graph, all_edges) if len(graph.nodes) + 5 * len(graph.clusters) <= MAX_NODES else None
    if not scene or len(scene.edges) > MAX_EDGES:
        return list_instead(graph, absent)
    href = _linker(absent)
    svg = render_svg(graph, scene, href)
    return Drawing(svg, _data(graph, href, svg, scene.edges + scene.faint, areas))


def list_instead(graph: Graph, absent: list[str]) -> Drawing:
    href = _linker(absent)
    return Drawing(render_text(graph, href), _data(graph, href, None, [], []))


def svg_of(drawing: Drawing) -> str:
    return drawing.svg


def render_bundle(keys: list[str], drawings: list[Drawing], has_rates: bool) -> str:
    graphs = {key: msgspec.Raw(drawing.data) for key, drawing in zip(keys, drawings, strict=True)}
    return data_script({"graphs": graphs, "rates": has_rates}).decode()


def render_rates(lines: dict[str, Tally], thresholds: Thresholds) -> bytes:
    href = _linker([])
    return data_script({href(url): (each.rate, each.tone(thresholds)) for url, each in sorted(lines.items())})


def render_neighbours(relations: list[tuple[Link, list[int]]]) -> bytes:
    href = _linker([])
    return data_script({"files": [(link.label, href(link.url), targets) for link, targets in relations]})


def _linker(absent: list[str]) -> Linker:
    missing, base = set(absent), posixpath.join(FOLDER, "drawing.svg")
    return lambda url: relative(base, url) if url and url not in missing else None


def _areas(graph: Graph, href: Linker) -> list[object]:
    """The links of the original picture, the root's box first. The viewer needs them if it opens on that."""
    nodes = sorted(graph.nodes, key=lambda node: node.id != graph.root) if graph.has_unknowns else []
    return [(n.area, n.label, None if n.id == graph.root else href(n.url)) for n in nodes if n.area]


def _data(graph: Graph, href: Linker, svg: str | None, drawn: list[int], areas: list[object]) -> bytes:
    places = {node.id: place for place, node in enumerate(graph.nodes)}
    rest = sorted(set(range(len(graph.edges))).difference(drawn))
    edges = (graph.edges[place] for place in drawn + rest)
    return msgspec.json.encode(
        {
            "name": graph.name,
            "kind": graph.kind,
            "whole": graph.whole,
            "root": places.get(graph.root or ""),
            "nodes": [
                _trimmed(node.label, href(node.url), node.truncated, node.note) for node in graph.nodes
            ],
            "edges": [
                _trimmed(
                    places[edge.source],
                    places[edge.target],
                    edge.change or (edge.kind != "plain" and edge.kind),
                    edge.evidence != "exact" and edge.evidence,
                    edge.label,
                )
                for edge in edges
            ],
            "words": {kind: edge_words(graph, kind) for kind in ("plain", *(e.kind for e in graph.edges))},
            "groups": [
                (cluster.label, [n for n, node in enumerate(graph.nodes) if node.cluster == cluster.id])
                for cluster in graph.clusters
                if graph.kind in FILE_GRAPHS
            ],
            "drawn": len(drawn),
            "areas": areas,
            "svg": svg,
        }
    )


def _trimmed(*values: object) -> list[object]:
    """Without the empty values at its end, which most nodes and edges have."""
    kept = list(values)
    while len(kept) > 2 and not kept[-1]:
        kept.pop()
    return kept


def diagram_of(graph: Graph, key: str, caption: str, count: int) -> Diagram:
    """`count` is how many diagrams share the folder. A new one seldom moves the others to another script."""
    name = re.sub(r"[^\w.-]", "-", key)[:200]
    is_small = len(graph.nodes) + len(graph.edges) <= _SMALL
    bundle = (
        xxh32_intdigest(key.encode()) % (1 << (count // _BUNDLE).bit_length())
        if is_small and count > 1
        else name
    )
    return Diagram(caption, f"{FOLDER}/{name}.svg", f"{FOLDER}/{bundle}.js", key, rows_of(graph))


def plan_drawings(
    build: Build,
    mount: str,
    shown: list[tuple[Diagram, Graph]],
    has_page: Callable[[str], bool],
    has_rates: bool = False,
) -> Iterator[FileOutput]:
    """The SVG files come first, so that the scripts find their drawings in the cache."""
    bundles = defaultdict(list)
    for diagram, graph in shown:
        urls = {part.url for parts in (graph.nodes, graph.edges, graph.clusters) for part in parts}
        absent = sorted(url for url in urls if url and not is_outside(url) and not has_page(page_of(url)))
        drawn = result_of(Call(draw, graph, absent, build.settings.all_edges))
        listed = result_of(Call(list_instead, graph, absent).uncached())
        bundles[diagram.data or ""].append((diagram.key, drawn, listed))
        content = Call(svg_of, drawn).uncached().with_time_limit(LAYOUT_TIME_LIMIT)
        yield FileOutput(join(mount, diagram.drawing or ""), content, Call(svg_of, listed).uncached())
    for url, entries in bundles.items():
        keys, drawings, lists = map(list, zip(*entries, strict=True))
        content = Call(render_bundle, keys, drawings, has_rates).with_time_limit(LAYOUT_TIME_LIMIT)
        yield FileOutput(join(mount, url), content, Call(render_bundle, keys, lists, has_rates))
