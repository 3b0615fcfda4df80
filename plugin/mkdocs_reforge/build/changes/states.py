"""Compares arrays and graphs whose two states are at hand, as they are in a unified diff."""

from mkdocs_reforge.analysis.changes.dependencies import of_graphs
from mkdocs_reforge.analysis.changes.names import compare_names
from mkdocs_reforge.analysis.graphs.changes import compare_all
from mkdocs_reforge.doxygen.listed import listed_symbols
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import NavEntry


def compare_states(old: list[NavEntry], new: list[NavEntry], graphs: list[tuple[Graph, Graph]]) -> Changes:
    return Changes(
        symbols=compare_names(listed_symbols(old), listed_symbols(new)),
        dependencies=of_graphs([found.graph for found in compare_all(graphs)]),
    )


def compare_diff(excerpts: list[tuple[NavEntry, NavEntry]], states: list[Graph]) -> Changes:
    """In `states`, each graph's old state is followed by its new one."""
    graphs = list(zip(states[::2], states[1::2], strict=True))
    return compare_states([old for old, _ in excerpts], [new for _, new in excerpts], graphs)
