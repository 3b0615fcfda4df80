"""Jinja templates, styles and browser scripts."""
