"""The one source view, for Doxygen's listings and for coverage.

It is written without a template, and with no tag that HTML can do without, since listings are most of
a large site. Line numbers are drawn by CSS, so they are never copied with the code.
"""

from markupsafe import Markup

from mkdocs_reforge.model.coverage import FileCoverage
from mkdocs_reforge.model.listings import Listing
from mkdocs_reforge.render.hits import line_marks

DOXYGEN_ANCHOR = "l%05d"
#: A browser lays out only the blocks that are in view, so a page of any length opens at once.
_BLOCK_LINES = 200


def render_listing(
    listing: Listing, coverage: FileCoverage | None = None, anchor: str = DOXYGEN_ANCHOR
) -> Markup:
    """`anchor` is the format of a line's id."""
    marks = line_marks(coverage) if coverage else {}
    start = f'<li id="{anchor}"'
    rows: list[str] = []
    previous = 0
    for number, code in zip(listing.numbers, listing.lines, strict=True):
        counted_on = number == previous + 1 and len(rows) % _BLOCK_LINES
        restart = "" if counted_on else f' style="--l:{number}"'
        rows.append(f"{start % number}{restart}{marks.get(number, '>')}{code}\n")
        previous = number
    blocks = (rows[first : first + _BLOCK_LINES] for first in range(0, len(rows), _BLOCK_LINES))
    body = "".join(f'<ol style="--n:{len(block)}">{"".join(block)}</ol>' for block in blocks)
    classes = "rf-listing highlight rf-counted" if marks else "rf-listing highlight"
    digits = len(str(previous))
    return Markup(
        f'<div class="{classes}" style="--digits:{digits}" tabindex="0" translate="no">{body}</div>'
    )
