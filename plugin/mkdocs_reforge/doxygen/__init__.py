"""Readers of Doxygen's output: text in, model out."""
