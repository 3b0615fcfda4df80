"""Cobertura XML, as gcovr, coverage.py and Coverlet write it."""
