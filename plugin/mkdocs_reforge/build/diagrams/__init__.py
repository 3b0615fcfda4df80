"""Reads the graphs of trees and loose files, and plans their drawings and pages."""

from mkdocs_reforge.build.diagrams.loose import plan_loose_graph, read_loose_graphs
from mkdocs_reforge.build.diagrams.showing import plan_diagrams, read_graphs

__all__ = ["plan_diagrams", "plan_loose_graph", "read_graphs", "read_loose_graphs"]
