"""Finds inputs, tells their kind and gives safe access to their files."""
