"""The headings of prose."""

import re
from html import unescape

from mkdocs_reforge.model.documents import Heading
from mkdocs_reforge.model.html import Html, plain

#: A heading as `with_outline` writes it: its level, its anchor and its title.
OUTLINED_HEADING = re.compile(
    r'<h([2-6]) id="([^"]*)">(.*?)<a class="headerlink"[^>]*>¶</a></h[2-6]>', re.DOTALL
)

_ID = re.compile(r' id="([^"]*)"')
_HEADING = re.compile(r"<h([1-6])([^>]*)>(.*?)</h\1>", re.DOTALL)
_HEADING_ANCHOR = re.compile(r'<a id="([^"]*)">(.*?)</a>', re.DOTALL)


def is_labelled(anchor: str) -> bool:
    """The anchor that we give to a heading with no label changes when the text above it does."""
    return not re.fullmatch(r"section-\d+", anchor)


def with_outline(html: Html) -> tuple[Html, list[Heading]]:
    """Prose whose headings start at `h2`, have ids and skip no level; and their outline."""
    if "<h" not in html:
        return html, []
    outline: list[Heading] = []
    above: list[tuple[str, list[Heading]]] = [("0", outline)]

    def replace(heading: re.Match[str]) -> str:
        while above[-1][0] >= heading[1]:
            above.pop()
        own = _HEADING_ANCHOR.search(heading[3])
        given = own or _ID.search(heading[2])
        text = heading[3].replace(own[0], own[2], 1) if own else heading[3]
        label = plain(text)
        anchor = given[1] if given else f"section-{heading.start()}"
        if not label:
            return f'<span id="{anchor}"></span>{text}'
        entry = Heading(label, unescape(anchor), [])
        level = min(len(above) + 1, 6)
        above[-1][1].append(entry)
        above.append((heading[1], entry.children))
        permalink = f'<a class="headerlink" href="#{anchor}" title="Permanent link">¶</a>'
        return f'<h{level} id="{anchor}">{text.strip()}{permalink}</h{level}>'

    return _HEADING.sub(replace, html), outline
