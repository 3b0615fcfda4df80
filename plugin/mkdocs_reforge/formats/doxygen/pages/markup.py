"""Pieces of a page, made safe and made ours."""

import re
from functools import lru_cache
from html import unescape

from msgspec import Struct

from mkdocs_reforge.formats.doxygen.pages.code import FRAGMENT, fragment_text
from mkdocs_reforge.formats.doxygen.pages.formulas import Macro, mathml
from mkdocs_reforge.formats.doxygen.pages.tags import (
    code_tags,
    prose_tags,
    sanitise,
    start_tag,
    with_adaptable_colours,
)
from mkdocs_reforge.model.html import Html

_MATHJAX = re.compile(
    r"<(pre|code)\b.*?</\1>|(\\\((?:\\\([^<]*?\\\)|[^<])*?\\\)|\\\[[^<]*?\\\]|\\begin\{([a-zA-Z*]+)\}[^<]*?\\end\{\3\})",
    re.DOTALL,
)
#: Before 1.5 a section has no class, and only its English title tells what it is.
_UNMARKED = re.compile(
    r'<dl(?![^>]* class=)[^>]*+>(?=\s*<dt><b>(?:<a [^>]*?"(deprecated|todo|bug|test)\.|(Note|Warning'
    r"|Attention)))"
)
_UNMARKED_TABLE = re.compile(
    r'(?<=</dt><dd>)\s*<table(?=[^>]* border="0")(?=[^>]* cellspacing="2")(?=[^>]* cellpadding="0")[^>]*>'
)
_ADMONITION = re.compile("(" + start_tag("dl", 'class="admonition') + r")\s*<dt>")
_UNLINKED = re.compile(r"<a>([^<]*)</a>")
_EMPTY = re.compile(
    r"<(p|div)>\s*</\1>|<table><tbody><tr><td></td></tr></tbody></table>|<hr>\s*(?=<hr>)"
    r'|<a href="[^"]*"></a>'
)
_EDGES = re.compile(r"(?:\s|<[bh]r>)+")


class Markup(Struct, frozen=True):
    """How one page's markup is cleaned. Pages that are alike share their results."""

    #: How many folders lie between the page and its tree's root.
    depth: int
    mathjax: bool = False
    macros: tuple[Macro, ...] = ()

    @lru_cache(maxsize=1 << 15)  # noqa: B019 (a value, of which there are few)
    def line(self, html: str) -> Html:
        """Code on one line, with its links."""
        return one_line(self.code(html))

    def code(self, html: str) -> Html:
        return code_tags(self.depth)(html)

    @lru_cache(maxsize=1 << 12)  # noqa: B019
    def prose(self, html: str) -> Html:
        if 'class="fragment"' in html:
            html = FRAGMENT.sub(_code_block, html)
        if "<dl" in html:
            html = _UNMARKED.sub(lambda dl: f'<dl class="{(dl[1] or dl[2]).lower()}">', html)
            html = _UNMARKED_TABLE.sub('<table class="params">', html)
        html = prose_tags(self.depth)(html)
        if self.mathjax and "\\" in html:
            html = _MATHJAX.sub(self._formula, html)
        if "admonition" in html:
            html = _ADMONITION.sub(r'\1<dt class="admonition-title">', html)
        return trimmed(sanitise(html))

    def _formula(self, tex: re.Match[str]) -> str:
        if not tex[2]:
            return tex[0]
        math = mathml(unescape(tex[2]), self.macros)
        return with_adaptable_colours(math) if math else f'<span class="rf-tex">{tex[2]}</span>'


def one_line(code: Html) -> Html:
    if "<span>" in code and "<span " not in code:
        code = code.replace("<span>", "").replace("</span>", "")
    if "<a>" in code:
        code = _UNLINKED.sub(r"\1", code)
    return " ".join(code.replace("&nbsp;", " ").split())


def _code_block(fragment: re.Match[str]) -> str:
    return f'<div class="highlight"><pre><code>{fragment_text(fragment, numbered=True)}</code></pre></div>'


def trimmed(html: Html) -> Html:
    """Without the empty blocks and the rules that stood around what was taken out."""
    removed = 1
    while removed:
        html, removed = _EMPTY.subn("", html)
    html = (html[edge.end() :] if (edge := _EDGES.match(html)) else html).rstrip()
    while html.endswith(("<br>", "<hr>")):
        html = html[:-4].rstrip()
    return html
