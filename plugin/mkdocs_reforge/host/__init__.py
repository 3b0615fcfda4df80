"""The site generators that we plug into, and the files that start a project."""
