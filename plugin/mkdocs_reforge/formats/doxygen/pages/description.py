"""A page's preamble, description and footer, and the sentences that Doxygen adds to descriptions."""

import re
from html import unescape

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.markup import Markup, trimmed
from mkdocs_reforge.formats.doxygen.pages.tags import plain_link, start_tag
from mkdocs_reforge.model.html import cut, plain
from mkdocs_reforge.model.pages import Page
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
_REFERENCES = re.compile(start_tag("p", 'class="reference"') + "((?:[^<]++|<(?!/p>))*+)</p>")
#: Those that have no class are told by their English words, or by their length.
_OLD_REFERENCES = re.compile(
    r"<p>\s*((?:References|Referenced by|Implement(?:s|ed in)|Reimplemented (?:from|in))"
    rf"\s+(?:{_LINK}{_COMMA})+|[^<]{{1,30}}+(?:{_LINK}{_COMMA}){{8,}})</p>"
)
_LINKED_SENTENCE = re.compile(
    r'<p>([^<]{0,30}+<a (?=[^>]*?class="el")[^>]*?href="(?P<page>[^"#.]++)\.\w+#[^>]*+>'
    r"(?P<label>[^<(]++)</a>"
    rf"{_COMMA}(?:{_LINK}{_COMMA})*+[^<]{{0,30}}+)</p>"
)
_NOT_LETTERS = re.compile(r"&lt;.*|_1_1|[\W_]")

_DETAILS = re.compile(
    r'<a [^>]*?(?:id|name)="_?details"[^>]*>\s*</a>\s*(?:</p>\s*)?(?:<h2[^>]*>.*?</h2>)?', re.DOTALL
)
_MORE = re.compile(plain_link('[^"]*#_?details') + "[^<]*</a>")
#: With no link to details, a brief has the space that would precede that link, or a doubled `<p>`.
_LONE_BRIEF = re.compile(r"\s*(<p></p>)?(<p>(?:[^<]++|<(?!/?p>))*+(?(1)|(?<=\s\s))</p>)")
_DECLARATION = re.compile(
    start_tag("div", 'class="compoundTemplParams"') + r"(.*?)</div>|<h3>\s*(template&lt;.*?)</h3>", re.DOTALL
)
_ORIGINS = re.compile(
    r"<hr[^>]*>[^<]+<ul>((?:(?!<ul>).)*?)</ul>(?:\s|</div>|<hr[^>]*>|<!--.*?-->)*$", re.DOTALL
)
_ITEM = re.compile(r"<li>(.*?)</li>", re.DOTALL)
#: "Go to the source code of this file" and "List of all members": links with no class, to no anchor.
_SIGNPOST = re.compile(plain_link('([^"#:]+)') + r"[^<]*</a>(?=\s*(?:</p>|<table|$))")
_TO_DETAILS = plain_link("#details")
_TO_LISTING = plain_link(r'[^"#:]+_source\.[^"]*')
_TEXT_BLOCK = start_tag("div", 'class="textblock"')
#: A file's page has, after any brief, its includes or the way to its listing.
_FILE_HEAD = re.compile(
    rf"(?:\s*+<p>(?:[^<]++|(?!</?p>|{_TO_DETAILS})<)*+{_TO_DETAILS}[^<]*</a></p>)?"
    rf"\s*(?:{_TEXT_BLOCK}\s*)?(?:<code>#\s*i|<p>\s*{_TO_LISTING})"
)
_FILE_DEFINITION = re.compile(start_tag("p", 'class="definition"') + "[^<]*<a [^>]*>[^<]*</a>[^<]*</p>")
_FIRST_PARAGRAPH = re.compile(r"(?:<div>\s*)?(<p>(.*?)</p>)", re.DOTALL)


def take_definition(html: str, page: str) -> tuple[str, Location | None, str]:
    """The HTML before the sentence that says where something is defined, that place, and the HTML after."""
    # The sentence has only links in it, so it cannot start before the paragraph of the first link to a line.
    line = html.find("#l")
    found = _DEFINITION.search(html, max(0, html.rfind("<p", 0, line))) if line >= 0 else None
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


def read_description(page: Page, content: LexborNode, markup: Markup) -> None:
    html = content.inner_html or ""
    details = _DETAILS.search(html)
    origins = _ORIGINS.search(html)
    if not (details or page.sections or origins or page.figures or _FILE_HEAD.match(html)):
        page.description = markup.prose(html)
        return
    if origins:
        page.origins = [markup.line(item) for item in _ITEM.findall(origins[1])]
        html = html[: origins.start()]
    preamble, description = (html[: details.start()], html[details.end() :]) if details else (html, "")
    _read_preamble(page, preamble, markup)

    if declaration := _DECLARATION.search(description):
        page.declaration = markup.line(declaration[1] or declaration[2])
        description = description.replace(declaration[0], "", 1)
    before, page.defined, after = take_definition(description, page.name)
    page.description = markup.prose(_FILE_DEFINITION.sub("", before + after))
    page.deprecated = "rf-deprecated" in page.description
    first = _FIRST_PARAGRAPH.match(page.description)
    if first and page.brief and plain(first[2]) == plain(page.brief):
        page.description = trimmed(page.description.replace(first[1], "", 1))


def _read_preamble(page: Page, html: str, markup: Markup) -> None:
    if more := _MORE.search(html) or _LONE_BRIEF.match(html):
        brief = more[2] if more.re is _LONE_BRIEF else html[: more.start()]
        page.brief = markup.prose(brief).removeprefix("<p>").removesuffix("</p>").strip()
        html = html[more.end() :]
    if signpost := _SIGNPOST.search(html):
        page.companion = resolve(page.name, signpost[1])
        html = html.replace(signpost[0], "", 1)
    page.preamble = markup.prose(html)
