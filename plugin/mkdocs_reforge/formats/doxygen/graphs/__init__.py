"""Reads the DOT, SVG and map files of Doxygen's graphs."""
