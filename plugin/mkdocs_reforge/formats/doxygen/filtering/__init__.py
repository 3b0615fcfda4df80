"""Applies `include` and `exclude` to a tree."""
