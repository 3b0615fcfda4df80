"""The markup that an input may bring to the site."""

import re

import nh3

from mkdocs_reforge.model.html import TAG
from mkdocs_reforge.model.urls import SCHEMES

_MATHML = {
    *("math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "ms", "mtext", "mspace", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"),
    *("mfrac", "msqrt", "mroot", "mpadded", "mphantom", "menclose", "merror", "mtable", "mtr", "mtd"),
}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "encoding", "form", "stretchy", "symmetric"),
    *("largeop", "movablelimits", "lspace", "rspace", "minsize", "maxsize", "accent", "accentunder"),
    *("linethickness", "width", "height", "depth", "voffset", "notation", "columnspan", "style"),
}
_LAYOUT_PROPERTIES = {
    *("text-align", "vertical-align", "justify-items", "width", "math-depth", "math-style"),
    *("padding-left", "padding-right", "font-weight", "font-style", "text-decoration", "list-style-type"),
}

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATHML | {"tfoot", "section"},
    attributes={
        "*": {"id", "class", "lang", "dir"},
        "a": {"href"},
        "abbr": {"title"},
        "area": {"href", "alt", "shape", "coords"},
        "col": {"span"},
        "details": {"open"},
        "img": {"src", "alt", "width", "height", "usemap", "loading"},
        "li": {"value"},
        "map": {"name"},
        "ol": {"start", "type"},
        "span": {"style"},
        "td": {"colspan", "rowspan", "align"},
        "th": {"colspan", "rowspan", "align", "scope"},
        **dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
    },
    filter_style_properties=_LAYOUT_PROPERTIES,
    # `data:` is for pictures. Links have lost theirs before they come here.
    url_schemes=SCHEMES | {"data"},
    link_rel=None,
)
_SUSPECT = re.compile(r'="[ >]')
_VALUE = re.compile(r'"([^"]*)"')


def sanitise(html: str) -> str:
    if "<" not in html:
        return html
    html = _CLEANER.clean(html)
    if not _SUSPECT.search(html):
        return html
    return TAG.sub(lambda tag: _VALUE.sub(lambda value: quoted(value[1]), tag[0]), html)


def quoted(value: str) -> str:
    """An attribute's escaped value. Later passes find attributes by their `="`, so none may end that way."""
    return f'"{value[:-1]}&#61;"' if value.endswith("=") else f'"{value}"'
