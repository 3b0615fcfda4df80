"""Lays a graph out with Graphviz, and writes it as SVG."""
