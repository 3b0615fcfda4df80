"""Recovers the edges of graphs of which only an image map is left."""
