"""Plans the SVG files and scripts for a set of drawings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from xxhash import xxh32_intdigest

from mkdocs_reforge.diagrams.drawing.files import (
    FOLDER,
    LAYOUT_TIME_LIMIT,
    draw,
    list_instead,
    render_bundle,
    svg_of,
)
from mkdocs_reforge.diagrams.drawing.labels import rows_of
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import FileOutput
from mkdocs_reforge.model.graphs import Diagram, Graph
from mkdocs_reforge.model.urls import is_outside, join, page_of

#: Small graphs share a script, about so many to each. A large one might fail, and so has its own.
_BUNDLE = 24
_SMALL = 60


def diagram_of(graph: Graph, key: str, caption: str, count: int, *, as_file: bool = True) -> Diagram:
    """`count` is how many diagrams share the folder. A new one seldom moves the others to another script."""
    name = re.sub(r"[^\w.-]", "-", key)[:200]
    is_small = len(graph.nodes) + len(graph.edges) <= _SMALL
    bundle = (
        xxh32_intdigest(key.encode()) % (1 << (count // _BUNDLE).bit_length())
        if is_small and count > 1
        else name
    )
    drawing = f"{FOLDER}/{name}.svg" if as_file else None
    return Diagram(caption, drawing, f"{FOLDER}/{bundle}.js", key, rows_of(graph))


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
        drawing = Call(draw, graph, absent, build.settings.all_edges)
        drawn = result_of(drawing if diagram.drawing else drawing.uncached())
        listed = result_of(Call(list_instead, graph, absent).uncached())
        bundles[diagram.data or ""].append((diagram.key, drawn, listed))
        if diagram.drawing:
            content = Call(svg_of, drawn).uncached().with_time_limit(LAYOUT_TIME_LIMIT)
            yield FileOutput(join(mount, diagram.drawing), content, Call(svg_of, listed).uncached())
    for url, entries in bundles.items():
        keys, drawings, lists = map(list, zip(*entries, strict=True))
        content = Call(render_bundle, keys, drawings, has_rates).with_time_limit(LAYOUT_TIME_LIMIT)
        yield FileOutput(join(mount, url), content, Call(render_bundle, keys, lists, has_rates))
