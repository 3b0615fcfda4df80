"""Readers of the files that hold or outline a graph."""
