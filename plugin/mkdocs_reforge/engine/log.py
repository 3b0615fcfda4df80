"""The logger. `mkdocs --verbose` and our own `--verbose` show its debug messages."""

import logging

log = logging.getLogger("mkdocs.plugins.reforge")
