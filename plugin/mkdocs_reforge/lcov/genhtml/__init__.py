"""Reads the pages of a genhtml report, of any version."""
