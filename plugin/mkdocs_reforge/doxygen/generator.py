"""Which Doxygen made a page."""

import re

_GENERATOR = re.compile(r"doxygen (\d+\.\d[\d.]*)", re.IGNORECASE)


def read_generator(text: str) -> str:
    """Its version, or nothing if the page does not tell."""
    found = _GENERATOR.search(text)
    return found[1] if found else ""
