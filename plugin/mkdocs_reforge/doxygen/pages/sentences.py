"""The sentences that Doxygen adds to what an author wrote."""

import re
from html import unescape

from mkdocs_reforge.model.html import cut
from mkdocs_reforge.model.symbols import Location
from mkdocs_reforge.model.urls import resolve

_LINK = r"<a [^>]*>[^<]*</a>"
_COMMA = r"\s*+(?:[^<\s]{1,4}+\s*+){0,2}+"  # or ", and"
#: "Definition at line 3 of file a.h", in any language and either order.
_DEFINITION = re.compile(
    r"<p[^>]*>[^<]*(?:<a [^>]*>(?P<before>[^<]*)</a>[^<]*)?<a"
    r' [^>]*?href="(?P<href>[^"#]*#l\d+)"[^>]*>\s*(?P<line>\d+)\s*</a>'
    r"[^<]*(?:<a [^>]*>(?P<after>[^<]*)</a>[^<]*)?</p>"
)
_REFERENCES = re.compile(r'<p class="reference">((?:[^<]++|<(?!/p>))*+)</p>')
#: Those that have no class are told by their English words, or by their length.
_OLD_REFERENCES = re.compile(
    r"<p>\s*((?:References|Referenced by|Implement(?:s|ed in)|Reimplemented (?:from|in))"
    rf"\s+(?:{_LINK}{_COMMA})+|[^<]{{1,30}}+(?:{_LINK}{_COMMA}){{8,}})</p>"
)
_LINKED_SENTENCE = re.compile(
    r'<p>([^<]{0,30}+<a class="el" href="(?P<page>[^"#.]++)\.\w+#[^>]*+>(?P<label>[^<(]++)</a>'
    rf"{_COMMA}(?:{_LINK}{_COMMA})*+[^<]{{0,30}}+)</p>"
)
_NOT_LETTERS = re.compile(r"&lt;.*|_1_1|[\W_]")


def take_definition(html: str, page: str) -> tuple[str, Location | None, str]:
    """The HTML before the sentence that says where something is defined, that place, and the HTML after."""
    found = _DEFINITION.search(html) if "#l" in html else None
    file = found and (found["after"] or found["before"])
    if not found or not file:
        return html, None, ""
    place = Location(unescape(file).strip(), int(found["line"]), resolve(page, unescape(found["href"])))
    return html[: found.start()], place, html[found.end() :]


def take_references(html: str) -> tuple[str, list[str]]:
    """The HTML without "Referenced by" and its like, and those sentences."""
    html, marked = cut(_REFERENCES, html)
    if "<a " not in html:
        return html, marked
    html, sentences = cut(_OLD_REFERENCES, html)
    # In any language, "Reimplemented from" calls a member by its class's name, as no author's link does.
    for found in _LINKED_SENTENCE.finditer(html):
        page, label = (_NOT_LETTERS.sub("", name).lower() for name in found.group("page", "label"))
        if label and page.endswith((f"class{label}", f"struct{label}", f"interface{label}")):
            html = html.replace(found[0], "", 1)
            sentences.append(found[1])
    return html, sentences + marked
