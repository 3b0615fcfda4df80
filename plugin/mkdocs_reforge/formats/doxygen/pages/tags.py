"""Translates Doxygen's tags into ours, and sanitises prose.

Every tag that comes here is spelled as the parser serialises it, so names are lower case, values are in
double quotes, and angle brackets stand nowhere else. A tree repeats few distinct tags, so each is translated
once. In ours, an address is the first attribute.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape

import nh3

from mkdocs_reforge.formats.doxygen.pages.formulas import mathml
from mkdocs_reforge.formats.doxygen.pages.plain_prose import is_plain_prose
from mkdocs_reforge.model.html import TAG
from mkdocs_reforge.model.urls import SCHEMES, is_safe, published

_MATHML = {
    *("math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "ms", "mtext", "mspace", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"),
    *("mfrac", "msqrt", "mroot", "mpadded", "mphantom", "menclose", "merror", "mtable", "mtr", "mtd"),
}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "encoding", "form", "stretchy", "symmetric"),
    *("largeop", "movablelimits", "lspace", "rspace", "minsize", "maxsize", "accent", "accentunder"),
    *("linethickness", "width", "height", "depth", "voffset", "notation", "columnspan"),
}
_LAYOUT_PROPERTIES = {
    *("text-align", "vertical-align", "justify-items", "width", "math-depth", "math-style"),
    *("padding-left", "padding-right", "font-weight", "font-style", "text-decoration", "list-style-type"),
    *("border-top", "border-right", "border-bottom", "border-left", "--rf-colour", "--rf-background"),
    "--rf-place",
}

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATHML | {"tfoot", "section"},
    attributes={
        "*": {"id", "class", "lang", "dir", "style"},
        "a": {"href", "aria-label"},
        "abbr": {"title"},
        "area": {"href", "alt", "shape", "coords"},
        "col": {"span"},
        "details": {"open"},
        "img": {"src", "alt", "width", "height", "usemap", "loading"},
        "li": {"value"},
        "map": {"name"},
        "ol": {"start", "type"},
        "span": {"data-linenos"},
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

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_NAME = re.compile(r"(/?[a-z][a-z0-9]*)")
_ATTRIBUTE = re.compile(r' ([a-z-]++)="([^"]*+)"')
#: Nearly all distinct tags are like this. Its address has no scheme, and its other attributes are dropped.
_SYMBOL_LINK = re.compile(r'a class="[^"]*+" href="([\w./-]++)((?:#\w++)?)"(?: title="[^"]*+")?', re.ASCII)
#: An input that used one of these would break Material's scripts.
THEME_ID = re.compile(r"__(config|drawer|search|toc|consent|settings|nav_|palette|tabbed|code)")
_MEMO_SIZE = 100_000
_COLOUR = re.compile(
    r"(?<![\w-])(color|background(?:-color)?)\s*:\s*(#?\w+|(?:rgb|hsl)a?\([^()]*\))\s*(?=[;\"]|$)"
)
_STYLE = re.compile(r' style="[^"]*"')
_ALIGNMENT = re.compile(r"(?:markdownTable(?:Head|Body)|text-align:\s*)(right|center)", re.IGNORECASE)
_OLD_COLOURS = {"color": "color", "bgcolor": "background"}
_BOXES = {True: "☑ ", False: "☐ "}

_COLOURS = {
    "keyword": "k",
    "keywordflow": "k",
    "keywordtype": "kt",
    "comment": "c",
    "preprocessor": "cp",
    "stringliteral": "s",
    "charliteral": "sc",
    "vhdlkeyword": "k",
    "vhdlchar": "n",
    "vhdldigit": "m",
    "vhdllogic": "o",
}
_ADMONITIONS = {
    "note": "note",
    "remark": "note",
    "important": "tip",
    "attention": "warning",
    "warning": "warning",
    "deprecated": "warning rf-deprecated",
    "todo": "question",
    "bug": "bug",
    "test": "example",
}
#: By tag and Doxygen's class, with "" for a tag that has none of the others.
_CLASSES = {
    "span": _COLOURS | {"mlabel": "rf-badge", "tt": "rf-tt", "rf-graph": "rf-graph"},
    "dl": {name: f"admonition {kind}" for name, kind in _ADMONITIONS.items()}
    | {"examples": "rf-facts rf-examples", "user": "rf-facts rf-par"}
    | {"reflist": "rf-reflist", "citelist": "rf-reflist", "": "rf-facts"},
    "table": dict.fromkeys(("params", "tparams", "retval", "exception", "fieldtable"), "rf-params"),
    "td": {"paramname": "rf-param", "fieldname": "rf-param", "paramdir": "rf-direction"},
    "div": {
        "highlight": "highlight",
        "caption": "rf-caption",
        "image": "rf-picture",
        "dotgraph": "rf-picture",
    },
    "img": {"formulaInl": "rf-formula", "formulaDsp": "rf-formula"},
    "p": {"formulaDsp": "rf-display"},
    "li": {"checked": "rf-task", "unchecked": "rf-task"},
    "pre": {"mermaid": "mermaid"},
}


def sanitise(html: str) -> str:
    if "<" not in html or is_plain_prose(html):
        return html
    html = _CLEANER.clean(html)
    if not _SUSPECT.search(html):
        return html
    return TAG.sub(lambda tag: _VALUE.sub(lambda value: quoted(value[1]), tag[0]), html)


def with_adaptable_colours(html: str) -> str:
    """Authors chose colours for a white page. As variables, the style sheet can adapt them to a dark one."""
    return _STYLE.sub(lambda style: _COLOUR.sub(_colour_variable, style[0]), html)


def _colour_variable(colour: re.Match[str]) -> str:
    return f"--rf-{'colour' if colour[1] == 'color' else 'background'}:{colour[2]}"


def quoted(value: str) -> str:
    """An attribute's escaped value. Later passes find attributes by their `="`, so none may end that way."""
    return f'"{value[:-1]}&#61;"' if value.endswith("=") else f'"{value}"'


def start_tag(name: str, attribute: str) -> str:
    """A pattern for one of Doxygen's tags, whose attributes a later tool may have reordered or added to."""
    return f"<{name} (?:[^>]*? )??{attribute}[^>]*+>"


def plain_link(href: str) -> str:
    """A pattern for the start tag of a link that Doxygen wrote with no class, unlike those to symbols."""
    return start_tag('a(?![^>]* class="(?:el|code))', f'href="{href}"')


class Translation(dict[str, str]):
    def __init__(self, translate: Callable[[str, dict[str, str], int], str], depth: int) -> None:
        self._translate = translate
        self._depth = depth

    def __missing__(self, tag: str) -> str:
        if len(self) > _MEMO_SIZE:
            self.clear()
        if link := _SYMBOL_LINK.fullmatch(tag):
            new = f'<a href="{_moved(link[1], self._depth)}{link[2]}">'
        elif name := _NAME.match(tag):
            new = self._translate(name[1], dict(_ATTRIBUTE.findall(tag)), self._depth)
        else:
            new = ""
        self[tag] = new
        return new

    def __call__(self, html: str) -> str:
        if "<" not in html:
            return html
        # Outside comments, angle brackets only ever come in pairs, around a tag.
        pieces = (_COMMENT.sub("", html) if "<!--" in html else html).replace(">", "<").split("<")
        pieces[1::2] = map(self.__getitem__, pieces[1::2])
        return "".join(pieces)


@cache
def code_tags(depth: int) -> Translation:
    """Leaves text, colours and links, all of our own writing, so its result needs no sanitiser."""
    return Translation(_code_tag, depth)


@cache
def prose_tags(depth: int) -> Translation:
    """Its result still has to be sanitised."""
    return Translation(_prose_tag, depth)


def _code_tag(name: str, attributes: dict[str, str], depth: int) -> str:
    match name:
        case "a":
            return f"<a{_spelled(_link(attributes, depth))}>"
        case "span":
            colour = _COLOURS.get(attributes.get("class", ""))
            return f'<span class="{colour}">' if colour else "<span>"
        case "/a" | "/span":
            return f"<{name}>"
    return "\n" if name == "br" else ""


def _prose_tag(name: str, attributes: dict[str, str], depth: int) -> str:
    classes = attributes.pop("class", "").split()
    if name == "input":
        return _BOXES["checked" in attributes] if attributes.get("type") == "checkbox" else ""
    if name in ("td", "th") and (aligned := _ALIGNMENT.search(f"{classes} {attributes.get('style')}")):
        attributes["align"] = aligned[1].lower()
    name = name.replace("font", "span")
    style = _style(name, attributes)
    if name in ("a", "area"):
        kept = {key: attributes[key] for key in ("alt", "shape", "coords", "aria-label") if key in attributes}
        attributes = _link(attributes, depth) | kept
    elif name == "img":
        formula = "formulaInl" in classes or "formulaDsp" in classes
        if formula and (math := mathml(unescape(attributes.get("alt", "")))):
            return math
        attributes = {"src": "", "alt": ""} | attributes | {"loading": "lazy"}
    elif name in ("tt", "/tt"):
        name = name.replace("tt", "code")
    if THEME_ID.match(attributes.get("id", "")):
        del attributes["id"]
    known = _CLASSES.get(name, {})
    if ours := next((known[theirs] for theirs in (*classes, "") if theirs in known), None):
        attributes["class"] = ours
    tag = with_adaptable_colours(f"<{name}{_spelled(attributes | style)}>")
    return tag + _BOXES["checked" in classes] if ours == "rf-task" else tag


def _style(name: str, attributes: dict[str, str]) -> dict[str, str]:
    """Takes the style out of the attributes. Colours may mean something, but a block's layout is ours."""
    own = attributes.pop("style", "")
    kept = (
        [own]
        if name == "span" or own.startswith("--rf-place")
        else [colour[0] for colour in _COLOUR.finditer(own)]
    )
    kept += [f"{css}:{attributes[old]}" for old, css in _OLD_COLOURS.items() if old in attributes]
    return {"style": style} if (style := ";".join(filter(None, kept))) else {}


def _link(attributes: dict[str, str], depth: int) -> dict[str, str]:
    kept = {}
    href = attributes.get("href", "").strip()
    # Links outnumber their pages many times. An entity may have a `#` of its own.
    page, mark, fragment = (href, "", "") if "&" in href else href.partition("#")
    if (page or fragment) and (moved := _moved(page, depth)) is not None:
        kept["href"] = moved + mark + fragment
    anchor = attributes.get("id") or attributes.get("name")
    if anchor and not THEME_ID.match(anchor):
        kept["id"] = anchor
    return kept


@lru_cache(maxsize=1 << 15)
def _moved(href: str, depth: int) -> str | None:
    if not is_safe(unescape(href)):
        return None
    # What lies above the tree is another project's, and does not move with our pages.
    return href if href.startswith("../" * (depth + 1)) else published(href)


def _spelled(attributes: dict[str, str]) -> str:
    return "".join([f" {key}={quoted(value)}" for key, value in attributes.items()])
