"""The one source view, for Doxygen's listings and for coverage.

It is written without a template, and with no tag that HTML can do without, since listings are most of
a large site. Line numbers are drawn by CSS, so they are never copied with the code.
"""

from functools import lru_cache
from itertools import repeat

from markupsafe import Markup

from mkdocs_reforge.model.pages import Listing

DOXYGEN_ANCHOR = "l%05d"
#: A browser lays out only the blocks that are in view, so a page of any length opens at once.
_BLOCK_LINES = 200
#: Chromium parses for up to half a second at a time, unless a script element gives it reason to pause.
_PAUSE, _LINES_BETWEEN_PAUSES = "<script></script>", 2000


def render_listing(
    listing: Listing, marks: dict[int, str] | None = None, anchor: str = DOXYGEN_ANCHOR
) -> Markup:
    """`anchor` is the format of a line's id. `marks` ends a line's start tag, and precedes its code."""
    numbers = listing.numbers
    blocks = []
    for first in range(0, len(numbers), _BLOCK_LINES):
        if first and first % _LINES_BETWEEN_PAUSES == 0:
            blocks.append(_PAUSE)
        block = slice(first, first + _BLOCK_LINES)
        starts = _starts(anchor, *numbers[block])
        pieces = ["", ">", "", "\n"] * len(starts)
        pieces[0::4], pieces[2::4] = starts, listing.lines[block]
        if marks:
            pieces[1::4] = map(marks.get, numbers[block], repeat(">"))
        blocks.append(f'<ol style="--n:{len(starts)}">{"".join(pieces)}</ol>')
    body = "".join(blocks)
    classes = "rf-listing highlight rf-counted" if marks else "rf-listing highlight"
    digits = len(str(max(numbers, default=0)))
    return Markup(
        f'<div class="{classes}" style="--digits:{digits}" tabindex="0" translate="no">{body}</div>'
    )


@lru_cache(maxsize=64)
def _starts(anchor: str, *numbers: int) -> list[str]:
    """Each line's start tag, left open. Most whole blocks are numbered like another file's."""
    return [
        f'<li id="{anchor % number}"' + ("" if number - 1 == previous else f' style="--l:{number}"')
        for previous, number in zip((None, *numbers), numbers, strict=False)
    ]
