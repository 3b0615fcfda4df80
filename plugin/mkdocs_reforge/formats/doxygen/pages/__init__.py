"""Reads one page of a tree into the model."""
