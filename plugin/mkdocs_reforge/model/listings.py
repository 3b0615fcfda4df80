"""Coloured source code."""

from msgspec import Struct


class Listing(Struct):
    """Parallel lists, since lines are most of a large tree's records."""

    #: May have gaps: Doxygen leaves documentation comments out.
    numbers: list[int]
    #: Safe HTML with no newline: text, `<span>`s with Pygments' short classes, and `<a href>`s.
    lines: list[str]
