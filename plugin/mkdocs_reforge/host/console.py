"""Prints the log, for the commands that do not run under the `mkdocs` command."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.utils import CountHandler


@contextmanager
def printed_log() -> Iterator[CountHandler]:
    """Gives what counts the warnings."""
    printer, warnings = logging.StreamHandler(), CountHandler(level=logging.WARNING)
    printer.setFormatter(logging.Formatter("%(levelname)-7s -  %(message)s"))
    logger = logging.getLogger("mkdocs")
    logger.setLevel(logging.INFO)
    logger.addHandler(printer)
    logger.addHandler(warnings)
    try:
        yield warnings
    finally:
        logger.removeHandler(printer)
        logger.removeHandler(warnings)
