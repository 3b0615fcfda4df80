"""Turns published Doxygen HTML and LCOV reports into one Material for MkDocs site."""
