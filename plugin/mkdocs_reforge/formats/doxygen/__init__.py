"""Doxygen's HTML output."""
