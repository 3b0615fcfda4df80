"""Compares navtree arrays and graphs that came without their tree, on one side or both."""

from msgspec.structs import replace

from mkdocs_reforge.analysis.graphs.changes import pair_graphs
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.changes.states import compare_states
from mkdocs_reforge.build.changes.trees import graphs_of
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.loose import Loose
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.doxygen.navtree import read_navtree
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import NavEntry


def compare_loose(build: Build, old: Loose | Tree, new: Loose | Tree) -> Changes | None:
    """None if they have nothing in common. Of a tree, only what the loose files show is compared."""
    arrays = _arrays(build, old, new), _arrays(build, new, old)
    olds, news = _graphs(build, old), _graphs(build, new)
    graphs = list(pair_graphs(olds, news))
    if not graphs and len(olds) == len(news) == 1 and olds[0].kind == news[0].kind:
        graphs = [(olds[0], news[0])]
    if not graphs and not all(arrays):
        return None
    return compare_states(*(arrays if all(arrays) else ([], [])), graphs)


def _graphs(build: Build, side: Loose | Tree) -> list[Graph]:
    if isinstance(side, Tree):
        return graphs_of(build, side)
    return [graph for graphs in side.graphs.values() for graph in graphs if graph.side != "old"]


def _arrays(build: Build, side: Loose | Tree, other: Loose | Tree) -> list[NavEntry]:
    if isinstance(side, Loose):
        return list(side.arrays.values())
    names = {f"{array.label}.js" for array in other.arrays.values()} if isinstance(other, Loose) else set()
    files = (file for file in side.part.files.values() if file.path.name in names and file.kind == "navtree")
    arrays = list(build.read({file.name: Call(read_navtree, file) for file in files}).values())
    if side.filtering:
        return [replace(a, children=side.filtering.exclusions.without_hidden(a.children)) for a in arrays]
    return arrays
