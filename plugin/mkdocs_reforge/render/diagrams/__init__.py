"""Graphs in, drawings and their pages out."""
