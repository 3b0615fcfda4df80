"""What a symbol's declaration means, whichever version of Doxygen wrote it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from mkdocs_reforge.model.symbols import CLASS_KINDS, SPECIFIERS, Symbol
from mkdocs_reforge.names.parser import (
    TOKEN,
    enclosing_scopes,
    normalised,
    split_list,
    split_scope,
    template_name,
    without_comments,
)

Tokens = tuple[str, ...]

#: These make no difference to a caller, or not every Doxygen shows them.
_IDLE = {"inline", "extern", "friend", "override", "struct", "class", "union", "enum", "typename", "typedef"}
_MOVED = _IDLE.union(SPECIFIERS)
FUNCTIONS = ("function", "friend")
_NOT_OF_THE_TYPE = re.compile(
    r"\b(?:typedef|static|inline|extern|virtual|explicit|constexpr|consteval|mutable|friend)\b|\[\[.*?\]\]"
)
#: As in `API_EXPORT int`.
_EXPORT_MACRO = re.compile(r"^\s*(?:[A-Z][A-Z_\d]+\s+(?=(?!const\s*[*&]|const\s*$)[A-Za-z_]))+")
_CONVERSION = re.compile(r"operator (?!new\b|delete\b|co_await\b)\w")
_BIT_FIELD = re.compile(r"(?<!:):(?!:)\s*\w+\s*$")
_BODY = re.compile(r"\s*=\s*(?:0|default|delete)\b")
_VALUE = re.compile(r"\s*(?:=|(?=\{))\s*")
_MACRO = re.compile(r"(#define \w+(?:\([^)]*\))?)\s*(.*)", re.DOTALL)
_ALIAS = re.compile(r"(.*?)\busing [\w:]+ ?= ?(?:typedef )?(.*)", re.DOTALL)
_OF_UNNAMED_TYPE = re.compile(r"\}|^(?:union|struct)(?: \w+)?\s*(?:\[|$)")
_DEPRECATION = re.compile(
    r"""(?<![=:])(?<!= )(?:\[\[deprecated|\b[A-Z_\d]*DEPRECATED[A-Z_\d]*)"""
    r"""(?:\((?:[^()"]|"[^"]*")*+\))?(?:]])?"""
)
_UNNAMED = re.compile(r"(?:@\d+|\[(?:union|struct|class)\]::\w+)::")


class Declaration(NamedTuple):
    #: What distinguishes it from its overloads.
    overload: tuple[Tokens, ...]
    #: All the rest that a user relies on.
    rest: tuple[Tokens, ...]
    names: Tokens = ()
    #: Empty if it is not shown, which Doxygen decides by its length.
    value: Tokens = ()


def declaration_of(symbol: Symbol, is_virtual: bool = False) -> Declaration:
    symbol = replace(symbol, signature=_unmarked(symbol))
    scopes = frozenset(re.findall(r"\w+", split_scope(symbol.qualified)[0]))

    def tokens(code: str) -> Tokens:
        return _tokens(code, scopes)

    def unnamed(code: str) -> Tokens:
        """Doxygens put the name of a pointer to a function inside its brackets, or after them."""
        return tuple(token for token in tokens(code) if token != symbol.name)

    template = tuple(map(tokens, symbol.template_parameters))
    if symbol.kind in CLASS_KINDS or symbol.kind == "concept":
        return Declaration((("",) * len(template),), template)
    specifiers = _specifiers(symbol, is_virtual)
    if macro := _MACRO.fullmatch(symbol.signature):
        names = tuple(TOKEN.findall(macro[1])[3:])
        shape = tuple("" if name.isidentifier() else name for name in names)
        return Declaration((), (("#",), shape), names, tokens(macro[2] or symbol.value))
    if symbol.kind == "typedef":
        alias = _ALIAS.fullmatch(symbol.signature)
        code = f"{alias[1]} {alias[2]} {symbol.name}" if alias else symbol.signature
        return Declaration((), (("typedef",), unnamed(code)))
    head, name, brackets = symbol.signature.partition(f"{symbol.name}(")
    if not name or symbol.kind not in FUNCTIONS:
        declared, *value = _VALUE.split(f"{symbol.signature} {symbol.value}", 1)
        if _OF_UNNAMED_TYPE.search(declared):
            return Declaration((), ())
        scoped = ("scoped",) * is_scoped(symbol)
        return Declaration((), (specifiers + scoped, unnamed(declared)), value=tokens("".join(value)))
    parameters = [p for p in symbol.parameters if (p.type, p.name) != ("void", "")]
    tail = tokens(_BODY.sub("", split_list(f"({brackets}")[1]))
    receiver = tuple(word for word in tail[:3] if word in ("const", "volatile", "&"))
    return Declaration(
        (*(tokens(parameter.type or parameter.name) for parameter in parameters), receiver),
        (specifiers, tokens(head), tail, *(tokens(parameter.default) for parameter in parameters)),
        tuple(parameter.name for parameter in parameters),
    )


def declared_type(symbol: Symbol) -> str:
    """What a function returns, what a variable is, or what an alias stands for."""
    signature = _unmarked(symbol).replace(symbol.qualified, symbol.name)
    if signature.startswith("template"):
        signature = split_list(signature[signature.find("<") :])[1]
    if symbol.kind in FUNCTIONS:
        head, _, rest = signature.partition(f"{symbol.name}(")
        code = split_list(f"({rest}")[1].partition("->")[2].partition("=")[0] or head
        # Some Doxygens print the name with its scope.
        code = re.sub(r"(?:\w+ ?(?:<[^<>]*>)?::)+$", "", code) if code.endswith("::") else code
    elif alias := _ALIAS.fullmatch(signature):
        code = alias[2]
    else:
        declaration = _BIT_FIELD.sub("", _VALUE.split(signature, 1)[0])
        code = re.sub(rf"(?s)(.*)(?<![\w:]){re.escape(symbol.name)}\b", r"\1", declaration, count=1)
    code = _EXPORT_MACRO.sub("", _NOT_OF_THE_TYPE.sub("", code)).strip()
    return "" if code.isupper() and _has_no_result(symbol) else code


def _has_no_result(symbol: Symbol) -> bool:
    """Only a macro can stand before the name of a constructor, a destructor or a conversion."""
    is_special = symbol.name.lstrip("~") == bare_name(next(scopes_of(symbol), ""))
    return symbol.kind == "function" and (is_special or bool(_CONVERSION.match(symbol.name)))


def parameter_types(function: Symbol) -> list[str]:
    return [code for each in function.parameters if (code := each.type or each.name) != "void"]


def required(function: Symbol) -> int:
    """How many arguments a call must have."""
    return sum(
        not each.default and each.type != "void" and "..." not in each.type for each in function.parameters
    )


def specifiers_of(symbol: Symbol) -> set[str]:
    """`virtual` is among them also if the function is pure."""
    found = set(_specifiers(symbol, False)) | ({"noexcept", "const"} & set(symbol.qualifiers))
    return found | {"virtual"} if "pure virtual" in found or "final" in found else found


def fields_among(members: Iterable[Symbol]) -> list[Symbol]:
    return [each for each in members if each.kind == "variable" and "static" not in specifiers_of(each)]


def is_scoped(enum: Symbol) -> bool:
    return "strong" in enum.qualifiers or enum.signature.startswith(("enum class", "enum struct"))


def is_deprecated(symbol: Symbol) -> bool:
    return symbol.deprecated or _unmarked(symbol) != symbol.signature


def _unmarked(symbol: Symbol) -> str:
    """Its signature without an attribute or macro that deprecates it."""
    if (
        "deprecated" not in symbol.signature.lower()
        or symbol.kind == "macro"
        or "DEPRECATED" in symbol.qualified
    ):
        return symbol.signature
    return _DEPRECATION.sub("", symbol.signature)


def _specifiers(symbol: Symbol, is_virtual: bool) -> Tokens:
    found = {*symbol.qualifiers, *re.findall(r"\w+", symbol.signature.partition("(")[0])}
    if is_virtual or "override" in found:
        found.add("virtual")
    if "virtual" in found and symbol.signature.replace(" ", "").endswith("=0"):
        found.add("pure virtual")
    if "pure virtual" in found:
        found.discard("virtual")
    return tuple(word for word in SPECIFIERS if word in found)


@lru_cache(maxsize=1 << 16)
def spelling(name: str) -> str:
    """A name without what Doxygens differ in: spaces, separators, and the scopes that have no name."""
    name = normalised(name)
    return _UNNAMED.sub("", name) if "@" in name or "[" in name else name


def bare_name(name: str) -> str:
    """Without its scope and its template arguments."""
    return spelling(template_name(split_scope(name)[1]))


def scopes_of(symbol: Symbol) -> Iterator[str]:
    """The spelling of each scope around it, from the nearest outwards."""
    name = "" if symbol.kind in ("file", "directory", "group") else symbol.qualified
    return map(spelling, enclosing_scopes(name))


@lru_cache(maxsize=1 << 16)
def _tokens(code: str, scopes: frozenset[str]) -> Tokens:
    """A name in one of the symbol's own scopes is the same with or without them."""
    kept: list[str] = []
    for token in TOKEN.findall(without_comments(code)):
        if token == "::" and kept and kept[-1] in scopes:
            kept.pop()
        elif token not in _MOVED:
            kept.append("@" if token[0] == "@" else token)
    return tuple(kept)
