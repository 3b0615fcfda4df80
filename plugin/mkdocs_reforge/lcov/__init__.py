"""Readers of LCOV's output: text in, model out."""
