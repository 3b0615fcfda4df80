"""Signatures as coloured HTML."""

import re
from functools import lru_cache
from html import escape

from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.pages import Signature
from mkdocs_reforge.names.parser import tightened

#: Past this many characters, each parameter gets a line.
LINE_LENGTH = 84

_KEYWORDS = (
    "alignas|class|const|consteval|constexpr|decltype|default|delete|enum|explicit|extern|false|final|friend"
    "|function|inline|interface|mutable|namespace|noexcept|nullptr|override|requires|static|struct|subroutine"
    "|template|throws?|true|typedef|typename|union|using|virtual|volatile|def|concept"
)
_TYPES = "auto|bool|boolean|char|double|float|int|integer|logical|long|real|short|signed|unsigned|void"
_TOKEN = re.compile(
    rf'<a .*?</a>|<[^>]*>|&\w+;|(#define|\b(?:{_KEYWORDS})\b)|\b({_TYPES})\b|("[^"<]*")|\b(\d[\w.]*)'
)
_CLASSES = ("", "k", "kt", "s", "m")


@lru_cache(maxsize=1 << 15)
def coloured(code: Html) -> Html:
    return _TOKEN.sub(_colour, tightened(code, html=True))


def _colour(token: re.Match[str]) -> str:
    return f'<span class="{_CLASSES[token.lastindex]}">{token[0]}</span>' if token.lastindex else token[0]


def signature_html(signature: Signature, href: Html | None) -> Html:
    """`href` is where its name leads."""
    name = escape(tightened(signature.name), quote=False)
    pieces = [f'<a class="rf-name" href="{href}">{name}</a>' if href and name else f"<b>{name}</b>"]
    if signature.type:
        pieces[:0] = coloured(signature.type), "" if signature.type.endswith(("*", "&amp;")) else " "
    if signature.template:
        pieces[:0] = '<span class="rf-template">', coloured(signature.template), " </span>"
    if signature.parameters is not None:
        pieces.append(_brackets(signature, signature.parameters))
    pieces.append(coloured(signature.tail))
    return "".join(pieces)


def _brackets(signature: Signature, parameters: tuple[Html, ...]) -> str:
    if len(parameters) < 2:
        return f"({coloured(parameters[0])})" if parameters else "()"
    length = _width(signature.type) + len(signature.name) + sum(_width(code) + 2 for code in parameters)
    inside = ",</i> <i>".join(map(coloured, parameters))
    return f'(<span class="rf-long"><i>{inside}</i></span>)' if length > LINE_LENGTH else f"(<i>{inside}</i>)"


@lru_cache(maxsize=1 << 15)
def _width(code: Html) -> int:
    return len(plain(code))
