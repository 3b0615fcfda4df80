"""Compares two versions of a project, and plans the pages that say what changed."""
