"""Takes a declaration apart. It is one line of text and links, in any of Doxygen's languages."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.pages import Signature
from mkdocs_reforge.model.symbols import CLASS_KINDS, SymbolKind
from mkdocs_reforge.names.parser import BLANK, mask, split_list

_PIECE = re.compile(r"<a [^>]*>.*?</a>|<[^>]*>|&\w+;|[\w~]+|.")
_NAME_END = re.compile(r"^#define \w+|\boperator\b.*|\w(?=\W*(?: =|\[|\)\(|$))")
#: "Value:" or "Initial value:". An author's own words would be in a paragraph, as these are in old versions.
_VALUE = re.compile(
    r'(?:<b>[^<]*</b>|<p>\s*<b>(?:Initial v|V)alue:</b></p>)\s*<div class="highlight">(.*?)</div>', re.DOTALL
)
_NOT_CODE = re.compile(r'<span class="c">.*?</span>|\\(?=\s|</)')
_FORTRAN_PROCEDURE = re.compile(r"(?<![\w:])(?:subroutine|function)(?:,| |$)")
_FORTRAN_TYPE = re.compile(r"(?i)(?:integer|real|logical|character|complex|double|type|class|procedure)\b")
_FORTRAN_ATTRIBUTE = re.compile(
    r"(?i)(?:allocatable|asynchronous|contiguous|(?:co)?dimension|external|intent|optional|pointer|target"
    r"|value|volatile)\b"
)
_SECTION_KINDS: dict[str, SymbolKind] = {
    "attribs": "variable",
    "var-members": "variable",
    "properties": "property",
    "events": "event",
    "friends": "friend",
}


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
    top = mask(text[: ends[first]], "<") if first > 0 else ""
    while first > 0 and (texts[first - 1] not in (" ", "*", "&", "(") or top[ends[first - 1] - 1] == BLANK):
        first -= 1
    return "".join(pieces[:first]).rstrip(), "".join(texts[first : last + 1]), "".join(pieces[last + 1 :])


def signature_of(template: Html, type_: Html, name: str, rest: Html, callable_: bool) -> Signature:
    """`rest` is what follows the name."""
    if callable_:
        parameters, tail = split_list(rest.lstrip(), html=True)
        return Signature(template, type_, name, parameters, tail)
    return Signature(template, type_, name, None, rest)


def typed_parameters(type_: Html, brackets: Html) -> tuple[Html, ...]:
    """The parameters of a definition. In Fortran, `real, intent(in) x` is one, although it has a comma."""
    items = split_list(brackets, html=True)[0]
    if not _FORTRAN_PROCEDURE.search(type_):
        return items
    parameters: list[Html] = []
    for item in items:
        if parameters and _FORTRAN_TYPE.match(plain(parameters[-1])) and _FORTRAN_ATTRIBUTE.match(item):
            parameters[-1] += f", {item}"
        else:
            parameters.append(item)
    return tuple(parameters)


def kind_of(type_: Html, rest: Html, section: str) -> SymbolKind:
    first = plain(type_).partition(" ")[0] if "<" in type_ else type_.partition(" ")[0]
    if first in ("def", "-", "+"):  # Python's and Objective-C's methods may be listed with no brackets.
        return "function"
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


@lru_cache(maxsize=1 << 12)
def template_parameters(template: Html) -> tuple[str, ...]:
    """`template<class T, int N>` has `class T` and `int N`."""
    return split_list("<" + plain(template).partition("<")[2])[0]
