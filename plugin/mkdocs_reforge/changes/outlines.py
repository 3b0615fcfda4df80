"""What a header's listing declares, with what Doxygen leaves out: private members, and code under `#if`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.symbols import Access, Symbol, SymbolKind
from mkdocs_reforge.names.conditions import DIRECTIVE, Conditions
from mkdocs_reforge.names.parser import (
    DEEPEST_NESTING,
    mask,
    parse_parameter,
    split,
    split_list,
    without_comments,
)

_DIRECTIVE_LINES = re.compile(r"^#(?:.*\\\n)*.*", re.MULTILINE)
_END = re.compile(r";|\{\0*\}|\b(public|protected|private)(?: \w+)?\s*:(?!:)")
_ATTRIBUTE = re.compile(r"\[\[.*?\]\]|\b(?:__attribute__|__declspec|alignas)\s*\((?:[^()]|\([^()]*\))*\)")
_CALLING_CONVENTION = re.compile(r"\( ?(?:[A-Z][A-Z_\d]+|__\w+) (?=\* ?\w+ ?\) ?\()")
_PREFIX = re.compile(r"(?:template|([A-Z][A-Z_\d]+)(?= ?\()) ?([(<]\0*[)>]) ?(?=[\w~])")
_NAMESPACE = re.compile(r'(?:.* )?(?:\bnamespace ?([\w:]*)|\bextern "C(?:\+\+)?")')
_FINAL = r"(?:final|\w*FINAL)\b"
_TYPE = re.compile(
    r"(?:\w+ )*?(?P<kind>class|struct|union|enum)(?P<scoped> class| struct)?"
    rf"(?P<macros>(?: (?:\w+|[A-Z_\d]+ ?\(\0*\))(?= (?!{_FINAL})\w))*)"
    rf"(?: (?P<name>[\w:]+?(?: ?<\0*>)?))?(?P<final> {_FINAL})? ?(?::(?!:)(?P<bases>.*))?"
)
_FUNCTION = re.compile(r"[^(=]*?(\boperator\b ?[^(]*|~? ?\w+) ?(?=\(\0*\)(?! ?[(\[]))")
_QUALIFIER = re.compile(
    r"\b(?:static|virtual|explicit|constexpr|const|final|override|noexcept|delete|default)\b"
)
_AFTER_DECLARATOR = re.compile(r"(?<!:):(?!:) ?\w+$|(?<=\]) [A-Z][A-Z_\d]+\b")
_NOT_A_FIELD = re.compile(r"(?:friend|static_assert|using namespace)\b|(?:class|struct|union|enum) \w+$|\w+$")


class Base(Struct, frozen=True):
    name: str
    access: str = "public"
    is_virtual: bool = False


class Body(Struct):
    """That of a class or a namespace. Its symbols have bare names, and are in the order of the code."""

    members: list[Symbol] = []
    bases: list[Base] = []
    #: None for a namespace or an enum.
    class_: Symbol | None = None


#: By qualified name, as far as the file itself opens the scopes. The file's own scope is "".
Outline = dict[str, Body]


def code_text(listing: Listing) -> str:
    """Without comments, and without what stands under `#if 0`."""
    kept = []
    conditions, is_skipped = Conditions(), False
    for line in without_comments("\n".join(map(plain, listing.lines))).split("\n"):
        if line.startswith("#") and (found := DIRECTIVE.match(line)):
            conditions.follow(found[1], found[2])
            is_skipped = conditions.is_skipped
        if not is_skipped:
            kept.append(line)
    return "\n".join(kept)


def outline_of(listing: Listing) -> Outline:
    outline: Outline = {}
    code = " ".join(_ATTRIBUTE.sub(" ", _DIRECTIVE_LINES.sub("", code_text(listing))).split())
    code = _CALLING_CONVENTION.sub("(", code)
    _read_scope(outline, [], code, "public")
    return outline


def _read_scope(outline: Outline, path: list[str], code: str, access: Access) -> None:
    members = outline.setdefault("::".join(path), Body()).members
    start, carried = 0, ""
    for end in _END.finditer(mask(code, "{(") if len(path) < DEEPEST_NESTING else ""):
        text, body = code[start : end.start()].strip(), code[end.start() + 1 : end.end() - 1]
        if end[1] and _TYPE.fullmatch(mask(text.removesuffix(":").strip())):
            continue  # It is the access of a base.
        start = end.end()
        template, text = _without_prefixes(f"{carried} {text}".strip(), path[-1] if path else "")
        carried = ""
        if end[1]:
            access = end[1]  # type: ignore[assignment]
        elif end[0] == ";":
            members += _declared(text, template, access)
        elif namespace := _NAMESPACE.fullmatch(text):
            is_inline = "inline namespace" in text
            _read_scope(
                outline, path + ([namespace[1]] if namespace[1] and not is_inline else []), body, "public"
            )
        elif (head := _TYPE.fullmatch(mask(text))) and not _is_variable(head, body):
            # An unnamed type may get its name from the typedef that it is in.
            alias = re.match(r" ?(\w+)", code[start : start + 200]) if text.startswith("typedef") else None
            name = (
                text[slice(*head.span("name"))].replace(" ", "")
                if head["name"]
                else alias[1]
                if alias
                else ""
            )
            members += _read_type(outline, path, name, head, text, body, template, access)
            carried = f"{'typedef ' * bool(alias)}{head['kind']} {name or 'unnamed'}"
        elif _FUNCTION.match(mask(text)):
            members += _declared(text, template, access)
        else:
            carried = text if text.endswith("=") else f"{text} ="  # It has an initialiser in braces.
            carried += " {}"


def _is_variable(head: re.Match[str], body: str) -> bool:
    """`struct timeval start{}` has the form of `struct Net_API Socket {}`."""
    return bool(head["macros"]) and not (head["macros"].isupper() or head["bases"] or ";" in body)


def _read_type(
    outline: Outline,
    path: list[str],
    name: str,
    head: re.Match[str],
    text: str,
    body: str,
    template: tuple[str, ...],
    access: Access,
) -> Iterator[Symbol]:
    kind: SymbolKind = head["kind"]  # type: ignore[assignment]
    qualifiers = ("final",) * bool(head["final"])
    yield (
        symbol := Symbol(
            name, name, kind, "", text, template_parameters=template, qualifiers=qualifiers, access=access
        )
    )
    inner = "::".join([*path, name])
    if kind == "enum":
        names = (found[0] for item in split(body) if (found := re.match(r"\w+", item)))
        values = [Symbol(each, each, "enumerator", "", each, access=access) for each in names]
        outline.setdefault(inner, Body()).members += values
        yield from () if head["scoped"] else values
    elif inner not in outline or not name:  # Of two definitions under `#if` and `#else`, the first counts.
        default: Access = "private" if kind == "class" else "public"
        _read_scope(outline, [*path, name], body, default)
        outline[inner].class_ = symbol
        for base in split(text[slice(*head.span("bases"))]) if head["bases"] else ():
            words = re.findall(r"\b(?:public|protected|private|virtual)\b", base)
            given = next((word for word in words if word != "virtual"), default)
            outline[inner].bases.append(Base(base.split(" ", len(words))[-1], given, "virtual" in words))


def _without_prefixes(text: str, owner: str) -> tuple[tuple[str, ...], str]:
    """The parameters of its template, and the rest without the macros that stand before it."""
    top, start, template, type_ = mask(text), 0, None, ""
    while (prefix := _PREFIX.match(top, start)) and prefix[1] != owner:
        inside, start = text[prefix.start(2) : prefix.end(2)], prefix.end()
        template = split(inside[1:-1]) if template is None and not prefix[1] else template
        type_ = inside[1:-1] if prefix[1] else ""
    # In `API(int) f()`, the macro holds the function's type.
    call = re.match(r"(\w+) ?\(", text[start:])
    has_type = not call or call[1] == owner or call[1].isupper()
    return template or (), text[start:] if has_type else f"{type_} {text[start:]}".strip()


def _declared(text: str, template: tuple[str, ...], access: Access) -> Iterator[Symbol]:
    def symbol(name: str, kind: SymbolKind, signature: str, words: str) -> Symbol:
        qualifiers = tuple(_QUALIFIER.findall(words))
        return Symbol(name, name, kind, "", signature, "", (), template, qualifiers, access)

    top = mask(text)
    if alias := re.match(r"using (?:[\w:<>\0 ]*::)?(\w+)(?: ?=|$)", top):
        yield symbol(alias[1], "typedef" if "=" in top else "member", text, "")
    elif not text.startswith("typedef") and (call := _FUNCTION.match(top)):
        name = text[slice(*call.span(1))].strip().replace("~ ", "~")
        parameters, tail = split_list(text[call.end() :])
        tail = re.split(r"(?<!:):(?!:)", tail)[0]  # A constructor's initialisers.
        head = text[: call.start(1)]
        if head.rstrip().endswith("::") and "friend " not in head:
            return  # It defines what another scope declares.
        signature = f"{head} {name}({', '.join(parameters)}){tail}".strip()
        found = symbol(
            name,
            "friend" if "friend " in head else "function",
            signature,
            f"{head.replace('const ', '')} {tail}",
        )
        found.parameters = tuple(map(parse_parameter, parameters))
        found.qualifiers += ("pure virtual",) * tail.replace(" ", "").endswith("=0")
        yield found
    elif text and not _NOT_A_FIELD.match(text):
        first, *others = split(text) or [""]
        type_ = re.sub(r"[ *&]*(?:\[.*)?$", "", _declarator(first)[0])
        for declaration in (first, *(f"{type_} {other}" for other in others)):
            if name := _declarator(declaration)[1]:
                kind: SymbolKind = "typedef" if text.startswith("typedef") else "variable"
                yield symbol(name, kind, declaration, declaration.partition("=")[0].replace("const ", ""))


def _declarator(declaration: str) -> tuple[str, str]:
    """Its type and its name, without the width of a bit-field or an attribute's macro."""
    found = parse_parameter(_AFTER_DECLARATOR.sub("", declaration).strip())
    return found.type, found.name
