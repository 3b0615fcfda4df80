"""Running text as Markdown, in which the input's text stays text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from msgspec import Struct
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.html_parser import classes, words
from mkdocs_reforge.model.urls import is_outside, relative, resolve
from mkdocs_reforge.rendering.markdown import code_span, escaped

_SPACE = re.compile(r"[ \t\r\n\f]+")
#: As plain text, its middle might be taken for the name of an emoji.
_SCOPED_NAME = re.compile(r"\b(\w++(?:::~?\w++){2,})")
_WORDS = re.compile(r"( ?)([^\W_](?:.*[^\W_])?)( ?)")
#: Where a formula is not taken for one, these would be a tag, a link or a list of attributes.
_TEX_MARKUP = re.compile(r"<|\](?=\()|[*_`~^=+:](?=\{[^}]*=)")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_KEPT_TAGS = {"sub", "sup", "del", "s", "u", "kbd", "mark"}
_LINES = {"p", "div", "li", "dt", "dd", "tr", "pre", "summary", "blockquote"}
_CONTROLS = {"input", "select", "button", "map", "noscript"}
_DECORATIONS = {"headerlink", "rf-controls", "rf-insight", "rf-bar", "rf-questions", "rf-chart"}
_ROWS_OF_LINKS = {"rf-trail": " / ", "rf-links": " · ", "rf-about": " · ", "rf-kicker": " · "}
_NOT_IN_ANCHOR = re.compile(r"[^\w.-]")
_LINE_ANCHOR = re.compile(r"[lL]?\d+")


class ExportPaths(Struct):
    #: Where each URL of the site is in the export.
    files: dict[str, str]
    #: The pages that are blocks of code there, in which lines have no anchors.
    listings: frozenset[str]


def anchor_tag(node: LexborNode) -> str:
    """Python-Markdown reads the inside of a tag too."""
    if not (name := node.id):
        return ""
    name = _NOT_IN_ANCHOR.sub(lambda found: f"&#{ord(found[0])};", name)
    return f'<a id="{name}"></a>'


def is_shown(node: LexborNode) -> bool:
    """The node is an element."""
    names = node.attrs.get("class")
    return node.tag not in _CONTROLS and (not names or _DECORATIONS.isdisjoint(names.split()))


@dataclass
class InlineMarkdown:
    #: The page's URL in the site.
    url: str
    places: ExportPaths

    def of(self, nodes: Iterable[LexborNode], spaced: LexborNode | None = None) -> str:
        """`spaced` is their parent, whose style sheet may keep them apart."""
        pieces = list(map(self._of, nodes))
        if spaced and (gap := next(filter(None, map(_ROWS_OF_LINKS.get, classes(spaced))), None)):
            return gap.join(filter(None, map(str.strip, pieces)))
        if len(pieces) == 1:
            return pieces[0]
        text = ""
        for piece in filter(None, pieces):
            touches = text[-1:] == piece[0] and piece[0] in "`*"
            text += "&#8203;" * touches + (piece.lstrip(" ") if text.endswith(" ") else piece)
        return text

    def strong(self, node: LexborNode) -> str:
        return _emphasised(self._inner(node).replace("**", ""), "**")

    def code(self, node: LexborNode) -> str:
        """One code span, unless it contains links or anchors."""
        if node.css_first("a, [id]") is None:
            return (text := words(node)) and code_span(text)
        return f"<code>{self._inner(node, in_code=True).strip()}</code>"

    def picture(self, address: str, description: str) -> str:
        href = self._href(address)
        return f"![{escaped(description)}]({href})" if href else escaped(description)

    def _inner(self, node: LexborNode, in_code: bool = False) -> str:
        children = node.iter(include_text=True)
        return "".join(self._of(child, True) for child in children) if in_code else self.of(children)

    def _of(self, node: LexborNode, in_code: bool = False) -> str:
        if node.is_text_node:
            return _text(node.text_content or "", in_code)
        if not node.is_element_node or not is_shown(node):
            return ""
        return anchor_tag(node) + self._element(node, in_code)

    def _element(self, node: LexborNode, in_code: bool) -> str:
        tag = node.tag or ""
        if tag == "br":
            return "<br>"
        if tag == "img":
            return self.picture(node.attrs.get("src") or "", " ".join((node.attrs.get("alt") or "").split()))
        if tag == "math" and (tex := node.css_first("annotation")):
            fence = "$$" if node.attrs.get("display") == "block" else "$"
            safe = _TEX_MARKUP.sub(lambda found: r"\lt " if found[0] == "<" else f"{found[0]} ", words(tex))
            return fence + safe.replace("|", r"\vert ") + fence
        if tag == "pre":
            return "<br>".join(code_span(line) for line in node.text().splitlines() if line.strip()) + "<br>"
        if tag in ("code", "tt") and not in_code:
            return self.code(node)
        inner = self._inner(node, in_code)
        if tag == "a" and inner.strip() and (href := self._href(node.attrs.get("href") or "")):
            is_name = "::" in (text := words(node)) and not in_code
            return f"[{code_span(text) if is_name else inner}]({href})"
        if tag in _EMPHASIS and not in_code:
            return _emphasised(inner, _EMPHASIS[tag])
        if inner.isdecimal() and "rf-badge" in classes(node):
            return f"({inner})"
        if tag in _KEPT_TAGS:
            return f"<{tag}>{inner}</{tag}>"
        if tag in _LINES:
            return inner.strip() and f"{inner.strip().removesuffix('<br>')}<br>"
        return f"{inner} " if tag in ("td", "th") else inner

    def _href(self, address: str) -> str:
        """Empty for what the export lacks."""
        if not address or is_outside(address):
            return quote(address, safe="%/:?#@&=+,;")
        page, _, anchor = resolve(self.url, address).partition("#")
        file = self.places.files.get(page, page if page.startswith("../") else "")
        if not file:
            return ""
        if anchor and not (page in self.places.listings and _LINE_ANCHOR.fullmatch(anchor)):
            file += f"#{anchor if anchor.isascii() and anchor.isalnum() else quote(anchor)}"
        return relative(self.places.files[self.url], file)


@lru_cache(maxsize=1 << 16)  # Names, types and punctuation come again and again.
def _text(text: str, in_code: bool) -> str:
    text = _SPACE.sub(" ", text)
    pieces = [text] if in_code else _SCOPED_NAME.split(text)
    return "".join(f"`{piece}`" if n % 2 else escaped(piece) for n, piece in enumerate(pieces))


def _emphasised(text: str, mark: str) -> str:
    """Markdown's marks work only around words."""
    if found := _WORDS.fullmatch(text):
        return f"{found[1]}{mark}{found[2]}{mark}{found[3]}"
    tag = "b" if mark == "**" else "i"
    return f"<{tag}>{text}</{tag}>" if text.strip() else text
