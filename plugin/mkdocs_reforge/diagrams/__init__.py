"""Reads Doxygen's graphs, draws them again, and answers questions about includes."""
