"""What authors wrote on a page, as plain text: for search, for briefs, and for comparing versions."""

import re
from html import unescape

from xxhash import xxh32_hexdigest

from mkdocs_reforge.formats.doxygen.pages.signatures import split_value
from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Member, Page
from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.rendering.outline import OUTLINED_HEADING, is_labelled, with_outline

BRIEF_LENGTH = 200
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s")
_FIRST_PARAGRAPH = re.compile(
    r"(?:<div>\s*)?(?:<p>)?(.*?)(?:</p>|<(?:dl|div|ul|ol|table|h\d)\b|$)", re.DOTALL
)
#: Doxygen's own words, which differ between versions and languages, and a formula's second spelling.
_NOT_AUTHORED = re.compile(
    r"<(?:dl class=\"rf-facts rf-examples.*?</dl|dt\b.*?</dt|annotation.*?</annotation)>", re.DOTALL
)
_BLOCK_END = re.compile(r"<(?:/(?:p|td|th|dd|li|div|h\d)|br)>")


def passages(page: Page) -> list[Passage]:
    lead, *headed = OUTLINED_HEADING.split(with_outline(page.description)[0])
    found = [Passage("", "", _authored(f"<p>{page.brief}</p>{lead}"))]
    found += [
        Passage(unescape(anchor), plain(heading), _authored(text))
        for anchor, heading, text in zip(headed[1::4], headed[2::4], headed[3::4], strict=True)
    ]
    for member in page.members():
        description = value_and_words(member)[1]
        values = "".join(f"<p>{value.description}</p>" for value in member.values)
        found.append(Passage(member.anchor, member.signature.name, _authored(description + values)))
    return [passage for passage in found if passage.text]


def headings(page: Page) -> list[Link]:
    """In a member's description, only those that their author labelled have an anchor."""
    found = _headings(page.description)
    for member in page.members():
        found += [(anchor, title) for anchor, title in _headings(member.description) if is_labelled(anchor)]
    return [Link(plain(title), f"#{unescape(anchor)}") for anchor, title in found]


def _headings(html: Html) -> list[tuple[str, Html]]:
    found = OUTLINED_HEADING.findall(with_outline(html)[0]) if "<h" in html else []
    return [(anchor, title) for _, anchor, title in found]


def brief_of(brief: Html, description: Html) -> str:
    if not brief and (paragraph := description and _FIRST_PARAGRAPH.match(description)):
        text = _SENTENCE_END.split(_authored(paragraph[1]), 1)[0]
    else:
        text = _authored(brief)
    return text if len(text) <= BRIEF_LENGTH else text[:BRIEF_LENGTH].rpartition(" ")[0] + "…"


def value_and_words(member: Member) -> tuple[str, Html]:
    has_value = member.kind in ("macro", "variable")
    return split_value(member.description) if has_value else ("", member.description)


def wording_of(html: Html) -> str:
    text = html and plain(_NOT_AUTHORED.sub("", html)).replace(" ", "").replace(".", "")
    return text and xxh32_hexdigest(text.encode())


def _authored(html: Html) -> str:
    return plain(_BLOCK_END.sub(" ", _NOT_AUTHORED.sub(" ", html)) if "<" in html else html)
