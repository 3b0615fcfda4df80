"""A signature as one coloured, linked line that wraps by parameter."""

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

from mkdocs_reforge.model.html import TAG, Html, plain
from mkdocs_reforge.model.pages import Signature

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
_LOOSE_OPENING = re.compile(r"(?<![ ;])&lt; ")
_LOOSE_CLOSING = re.compile(r" &gt;(?!=)")
_LOOSE_POINTER = re.compile(r"(\*|&amp;) (?=[A-Za-z_]\w*$)")
_CLASSES = ("", "k", "kt", "s", "m")


@lru_cache(maxsize=1 << 15)
def coloured(code: Html) -> Markup:
    return Markup(_TOKEN.sub(_colour, _tightened(code)))


def _tightened(code: Html) -> Html:
    """Doxygen writes `Box< T > & box` for `Box<T> &box`."""
    if '"' in TAG.sub("", code):
        return code
    code, opened = _LOOSE_OPENING.subn("&lt;", code)
    if opened or code.startswith("template"):
        code = _LOOSE_CLOSING.sub("&gt;", code)
    declaration, equals, value = code.partition(" = ")
    return _LOOSE_POINTER.sub(r"\1", declaration) + equals + value if code[:1] not in " =" else code


def _colour(token: re.Match[str]) -> str:
    return f'<span class="{_CLASSES[token.lastindex]}">{token[0]}</span>' if token.lastindex else token[0]


@lru_cache(maxsize=1 << 14)
def signature_html(signature: Signature, href: Html | None) -> Markup:
    """`href` is where its name leads."""
    name = _tightened(escape(signature.name, quote=False))
    pieces = [f'<a class="rf-name" href="{href}">{name}</a>' if href and name else f"<b>{name}</b>"]
    if signature.type:
        pieces[:0] = coloured(signature.type), "" if signature.type.endswith(("*", "&amp;")) else " "
    if signature.template:
        pieces[:0] = '<span class="rf-template">', coloured(signature.template), " </span>"
    if signature.parameters is not None:
        pieces.append(_brackets(signature, signature.parameters))
    pieces.append(coloured(signature.tail))
    return Markup("".join(pieces))


def _brackets(signature: Signature, parameters: tuple[Html, ...]) -> str:
    if len(parameters) < 2:
        return f"({coloured(parameters[0])})" if parameters else "()"
    length = _width(signature.type) + len(signature.name) + sum(_width(code) + 2 for code in parameters)
    inside = ",</i> <i>".join(map(coloured, parameters))
    return f'(<span class="rf-long"><i>{inside}</i></span>)' if length > LINE_LENGTH else f"(<i>{inside}</i>)"


@lru_cache(maxsize=1 << 15)
def _width(code: Html) -> int:
    return len(plain(code))
