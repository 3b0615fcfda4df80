"""Takes a declaration apart. It is one line of text and links, in any of Doxygen's languages."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.pages import Signature
from mkdocs_reforge.model.symbols import CLASS_KINDS, Parameter, SymbolKind

_TOKEN = re.compile(r"""<[^>]*>|"[^"<]*"|'[^'<]{1,2}'|-&gt;|&lt;&lt;|&[lg]t;|[][(){},=]""")
_PIECE = re.compile(r"<a [^>]*>.*?</a>|<[^>]*>|&\w+;|[\w~]+|.")
_NAME_END = re.compile(r"^#define \w+|\boperator\b.*|\w(?=\W*(?: =|\[|\)\(|$))")
#: "Value:" or "Initial value:". An author's own words would be in a paragraph, as these are in old versions.
_VALUE = re.compile(
    r'(?:<b>[^<]*</b>|<p>\s*<b>(?:Initial v|V)alue:</b></p>)\s*<div class="highlight">(.*?)</div>', re.DOTALL
)
_NOT_CODE = re.compile(r'<span class="c">.*?</span>|\\(?=\s|</)')
_OPENING = {"(", "[", "{"}
_CLOSING = {")", "]", "}"}
_DECLARED_NAME = re.compile(
    r"\(\s*[*&^]+\s*(\w+)\s*\)|(?<=[\w*&>] )(\w+) (?=\([*&]\))|(?<![\w:])(\w+)\s*(?:\[.*\])?$"
)
_TYPE_WORDS = {"int", "long", "short", "char", "double", "float", "bool", "void", "unsigned", "const"}
_TYPE_PREFIXES = {"const", "volatile", "struct", "enum", "union", "class", "typename"}
_SECTION_KINDS: dict[str, SymbolKind] = {
    "attribs": "variable",
    "var-members": "variable",
    "properties": "property",
    "events": "event",
    "friends": "friend",
}


@lru_cache(maxsize=1 << 14)
def split_list(code: Html, separator: str = ",") -> tuple[tuple[Html, ...], Html]:
    """The items inside the bracket that `code` starts with, and what follows that bracket."""
    return _split(code, separator, angles=True) or _split(code, separator, angles=False) or ((code[1:],), "")


def _split(code: Html, separator: str, angles: bool) -> tuple[tuple[Html, ...], Html] | None:
    """None if the brackets do not pair, as when an angle is a comparison."""
    items, start, depth, angle = [], 1, 0, 0
    for match in _TOKEN.finditer(code):
        token = match[0]
        if token in _OPENING:
            depth += 1
        elif token in _CLOSING:
            depth -= 1
            if not depth:
                items.append(code[start : match.start()].strip())
                return None if angle else (tuple(filter(None, items)), code[match.end() :])
        elif token == separator and depth == 1 and not angle:
            items.append(code[start : match.start()].strip())
            start = match.end()
        elif angles and depth == 1:
            angle += (token == "&lt;") - (token == "&gt;")
    return None


def split_declaration(code: Html, name: str) -> tuple[Html, str, Html]:
    """The type, the name with its scope, and the rest. `name` is the bare name, if that is known."""
    pieces = _PIECE.findall(code)
    texts = [" " if piece == " " else plain(piece) for piece in pieces]
    text = "".join(texts)
    known = name and re.search(rf"(?s:.*)(?<![\w~]){re.escape(name)}(?!\w)", text.partition(" = ")[0])
    found = known or _NAME_END.search(text)
    ends = list(accumulate(map(len, texts)))
    last = min(bisect_left(ends, found.end() if found else len(text)), len(pieces) - 1)
    # Spaces end the name, except in its template arguments and after `operator`.
    name_start = text.rfind("operator", 0, found.end() if found else None)
    first = bisect_right(ends, name_start) if name_start >= 0 and "operator" in (name or text) else last
    depth = 0
    while first > 0:
        depth += (texts[first] == ">") - (texts[first] == "<")
        if depth <= 0 and texts[first - 1] in (" ", "*", "&", "("):
            break
        first -= 1
    return "".join(pieces[:first]).rstrip(), "".join(texts[first : last + 1]), "".join(pieces[last + 1 :])


def signature_of(template: Html, type_: Html, name: str, rest: Html, callable_: bool) -> Signature:
    """`rest` is what follows the name."""
    if callable_:
        parameters, tail = split_list(rest.lstrip())
        return Signature(template, type_, name, parameters, tail)
    return Signature(template, type_, name, None, rest)


def kind_of(type_: Html, rest: Html, section: str) -> SymbolKind:
    first = plain(type_).partition(" ")[0] if "<" in type_ else type_.partition(" ")[0]
    if first == "#define":
        return "macro"
    if first in ("typedef", "using"):
        return "typedef"
    if told := _SECTION_KINDS.get(section) or _SECTION_KINDS.get(section.rpartition("-")[2]):
        return told
    if first == "friend":
        return "friend"
    if type_ in CLASS_KINDS and not rest:
        return type_
    if rest.lstrip().startswith("(") and not type_.endswith("*)"):
        return "function"
    is_enum = "enum" in (first, *type_.split()[-2:])
    return "enum" if is_enum and ("{" in rest or "<a" not in type_) else "variable"


def split_value(description: Html) -> tuple[str, Html]:
    """The value that Doxygen put before a member's description for its length, and the rest."""
    found = "</b>" in description and _VALUE.search(description)
    if not found or description.count("<p>", 0, found.start()) != description.count("</p>", 0, found.start()):
        return "", description
    value = plain(_NOT_CODE.sub(" ", found[1]))
    return value, description[: found.start()] + description[found.end() :].lstrip()


@lru_cache(maxsize=1 << 14)
def parameter_of(code: Html) -> Parameter:
    declaration, *default = map(plain, split_list(f"({code})", "=")[0] or ("",))
    name = _DECLARED_NAME.search(declaration)
    found = name.lastindex or 0 if name else 0
    type_ = declaration[: name.start(found)] + declaration[name.end(found) :] if name else ""
    if not name or name[found] in _TYPE_WORDS or type_.strip() in _TYPE_PREFIXES:
        return Parameter(declaration, "", "=".join(default))
    return Parameter(type_.strip(), name[found], "=".join(default))


@lru_cache(maxsize=1 << 12)
def template_parameters(template: Html) -> tuple[str, ...]:
    """`template<class T, int N>` has `class T` and `int N`."""
    # Here every angle is a bracket.
    bracketed = template.partition("&lt;")[2].replace("&lt;", "{").replace("&gt;", "}")
    parameters = split_list("{" + bracketed)[0]
    return tuple(plain(parameter).replace("{", "<").replace("}", ">") for parameter in parameters)
